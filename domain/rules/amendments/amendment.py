"""The rules after an amendment: each of its parts checked, and laid over what was in force."""

import keyword
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, TypeVar, get_args

from ...action import RESERVED_UP_TO
from ...board import ISLANDS, SIZES, IslandName
from ...errors import quote, unknown
from ...events.base import Value
from ...limits import MAX_AT_ONCE, MAX_ITEMS, MAX_NUMBER, MAX_PARTS
from ...notation.arguments import meeple_value, meeples_value
from ...unicode import casefold, is_printable, normalize, with_stand_ins
from ..articles import Condition
from ..meeple_action import Limit
from ..tracked import Owner, Tracked
from ..verb import TURN_ARTICLES, Verb
from . import verbs, wording
from .document import FORMAT_3_KEYS, ActionPart, Document, ValuePart
from .enacted import DIE, FORMAT_2_TYPES, PARAMETERS, Type, is_rolled, key_of
from .expressions import RESERVED
from .periods import PERIODS, limited
from .programs import Procedure, Program, Test
from .references import attributes, is_item, is_text
from .syntax import Mistake
from .triggers import FORMAT_3_EVENTS, SCOPES, Trigger
from .victory import WINNERS, Victory

Choice = TypeVar("Choice", bound=str)
Prepare = Callable[[Any], Any]
"""What is done with each Test and Procedure as it is made: checking it, or nothing."""
MOST_ARGUMENTS = 4
MAX_SAYS = 500
OWNERS: tuple[Owner, ...] = ("meeple", "token", "game")
HOLDS: tuple[Literal["meeple"], ...] = ("meeple",)
_TITLE = re.compile(r"\w[\w .'()-]{0,63}")  # An amendment's name, or a value's label.
LINE_WORDS = (  # The referee's own words up to format 2. No verb may have one, so never add one.
    "round", "join", "idle", "unidle", "rename", "note", "rule", "set", "seen", "enact", "enacted",
    "uphold", "settle", "revert", "amend", "insert", "overturn", "color", "by",
)  # fmt: skip
_VIEWS = ("phase", "endgame", "rank", *SIZES)  # The viewer has facts of its own by these names.


@dataclass(frozen=True, eq=False)
class InForce:
    """The verbs, values, Worthy tests and triggers in force, and each amendment's `do`."""

    verbs: Mapping[str, Verb]
    values: Mapping[str, Tracked]
    worthy: Mapping[IslandName, Test] = field(default_factory=dict)
    triggers: tuple[Trigger, ...] = ()
    enactments: Mapping[str, Procedure | None] = field(default_factory=dict)
    victory: Victory | None = None
    every: Mapping[str, Condition] = field(default_factory=dict)  # By rule id.


def check(before: InForce, text: str) -> int:
    """The newest format whose words a text uses. Raises AmendmentError for any mistake in it."""
    formats = {3 if _needs_format_3(Document(text)) else 2}

    def checked(program: Program[Any]) -> Program[Any]:
        formats.update(program.checked().formats)
        return program

    after = _laid_over(before, text, 0, checked).verbs
    return max(formats | {v.format for name, v in after.items() if v is not before.verbs.get(name)})


def _needs_format_3(document: Document) -> bool:
    """Whether it has a key, or a kind of limit, argument, trigger or value, that came with it."""
    parts = document.parts
    types = (argument(each)[1] for part in parts.actions.values() for each in part.takes or ())
    return (
        not document.keys.isdisjoint(FORMAT_3_KEYS)
        or any(map(_names_a_trigger, parts.repeal))
        or any(part.limit in PERIODS for part in parts.actions.values())
        or any(each not in FORMAT_2_TYPES for each in types)
        or any(when.event in FORMAT_3_EVENTS for when in parts.when)
        or any(type(value.start) is str for value in parts.values.values())
    )


def amended(before: InForce, text: str, action: int) -> InForce:
    """The rules after a text that has passed `check`. Expressions are compiled when used."""
    return _laid_over(before, text, action, lambda program: program)


def _laid_over(before: InForce, text: str, action: int, prepare: Prepare) -> InForce:
    document = Document(text)
    parts, at = document.parts, document.at
    with at("name"):
        if not _TITLE.fullmatch(with_stand_ins(normalize("NFC", parts.name))):
            raise Mistake("an amendment's name is 1-64 letters, digits, spaces, - and _")
        if casefold(parts.name) in map(casefold, before.enactments):
            raise Mistake(f"an amendment named {parts.name} is already in force")
    values, table, basis = dict(before.values), dict(before.verbs), f"E:{action}"
    for name, value in parts.values.items():
        own = _value(document, name, value, values)
        if (old := values.get(name)) and old.format > RESERVED_UP_TO:
            del values[name]  # It gives way, and so do the verbs that came with it or after.
            table = {word: verb for word, verb in table.items() if verb.format < old.format}
        values[name] = own
    triggers = list(before.triggers)
    victory = before.victory
    with at("victory"):
        if parts.victory is not None:
            if values.setdefault("winners", WINNERS) is not WINNERS:
                raise Mistake("this game has a value of its own named winners, so no `victory`")
            victory = Victory(prepare(Test(parts.victory, {"me": "meeple"}, values)), action)
    with at("repeal"):
        for name in parts.repeal:
            if _names_a_trigger(name):
                triggers.remove(_trigger(name, triggers))
            else:
                table[name] = verbs.repealed(_existing(name, table), basis, action)
    with at("restore"):
        for name in parts.restore:
            if name in parts.repeal:
                raise Mistake(f"{quote(name)} is both repealed and restored; choose one")
            table[name] = verbs.restored(_repealed(name, table))
    every = _every(document, before.every, values, action, prepare)
    for name, part in parts.actions.items():
        if part.takes is not None and name in table and table[name].format > RESERVED_UP_TO:
            del table[name]  # So that the game's own comes last, as it did before there was one.
        table[name] = _verb(document, name, part, table, values, every, action, prepare)
    worthy = dict(before.worthy)
    for island, source in parts.worthy.items():
        with at("worthy", island):
            test = prepare(Test(source, {"me": "meeple"}, values))
            worthy[_one_of("Island", island, ISLANDS)] = test
    for place, when in enumerate(parts.when):
        with at("when", place, "event"):
            names = SCOPES[_one_of("event", when.event, SCOPES)]
        with at("when", place, "do"):
            script = prepare(Procedure(when.do, names, values))
            triggers.append(Trigger(when.event, script, action, f"{parts.name}.when.{place + 1}"))
    with at("do"):
        once = None if parts.do is None else prepare(Procedure(parts.do, {}, values))
    with at():
        counted = (sum(p.format <= RESERVED_UP_TO for p in t.values()) for t in (values, table))
        if max(*counted, len(triggers)) > MAX_PARTS:
            raise Mistake(f"a game holds at most {MAX_PARTS} values, verbs or triggers")
        if sum(verb.mandatory and not verb.repealed for verb in table.values()) > MAX_AT_ONCE:
            raise Mistake(f"a game holds at most {MAX_AT_ONCE} mandatory verbs")
    enactments = {**before.enactments, parts.name: once}
    return InForce(table, values, worthy, tuple(triggers), enactments, victory, every)


def _one_of(kind: str, word: str, known: Collection[Choice]) -> Choice:
    for choice in known:
        if choice == word:
            return choice
    raise Mistake(unknown(kind, word, known))


def _check_name(kind: str, name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]{0,31}", name):
        raise Mistake(
            f"the name of {kind} is up to 32 of a-z, digits and _, starting with a letter, "
            f"unlike {quote(name)}"
        )
    if kind in ("a value", "an argument") and keyword.iskeyword(name):
        raise Mistake(f"{quote(name)} has a meaning of its own in expressions; choose another name")


def _value(
    document: Document, name: str, part: ValuePart, values: Mapping[str, Tracked]
) -> Tracked:
    with document.at("values", name, "of"):
        owner = _one_of("owner", part.of, OWNERS)
    with document.at("values", name, "holds"):
        holds = None if part.holds is None else _one_of("`holds`", part.holds, HOLDS)
    with document.at("values", name, "start"):
        if part.start is None and not holds:
            raise Mistake(f"values.{name} needs its `start`")
        start = _no_meeples(part.start) if holds else _start(part.start)
        parse = (meeple_value if start is None else meeples_value) if holds else None
    old = values.get(name) if part.shared else None
    with document.at("values", name, "label"):
        label = old.label if old else wording.label(name)
        label = label if part.label is None else _label(part.label)
    hidden = bool(old and old.hidden) if part.hidden is None else part.hidden
    tracked = Tracked(
        name, owner, start, label, parse, column=not hidden, holds=holds, hidden=hidden, format=2
    )
    with document.at("values", name):
        _check_name("a value", name)
        tables: list[Mapping[str, Any]] = [values, *attributes(values).values()]
        taken = name in _VIEWS or any(t[name].format <= RESERVED_UP_TO for t in tables if name in t)
        if taken and not (
            old and replace(old, label=label, column=not hidden, hidden=hidden) == tracked
        ):
            raise Mistake(f"the name {quote(name)} is in use; a value needs a new one")
    return tracked


def _label(label: str) -> str:
    if not _TITLE.fullmatch(with_stand_ins(normalize("NFC", label))):
        raise Mistake("a label is 1-64 letters, digits, spaces, - and _")
    return " ".join(label.split())


def _no_meeples(start: Any) -> Value:
    if start not in (None, []):
        raise Mistake("a value that holds one Meeple has no `start`; a list of them starts as []")
    return None if start is None else ()


def _start(start: Any) -> Value:
    if type(start) is str and is_text(start):
        return start
    if type(start) is bool or (type(start) is int and 0 <= start <= MAX_NUMBER):
        return start
    if type(start) is list and len(start) <= MAX_ITEMS and all(map(is_item, start)):
        return tuple(start)
    raise Mistake(
        "`start` is a whole number from 0, true or false, a single word in small letters, "
        "or a list of such numbers and words"
    )


def _existing(name: str, table: Mapping[str, Verb]) -> Verb:
    if name == "end":
        raise Mistake("end can't be changed or repealed, or no Turn could be finished")
    if name not in table:
        raise Mistake(
            f"{unknown('verb', name, table)} (a new verb needs `takes`, even if it is [])"
        )
    return table[name]


def _repealed(name: str, table: Mapping[str, Verb]) -> Verb:
    if _names_a_trigger(name):
        raise Mistake("only a verb can be restored; write the trigger again under [[when]]")
    if name not in table:
        raise Mistake(unknown("verb", name, table))
    if not table[name].repealed:
        raise Mistake(f"{name} is not repealed, so there is nothing to restore")
    return table[name]


def _names_a_trigger(name: str) -> bool:
    return "." in name  # As no verb's name does.


def _trigger(id: str, triggers: list[Trigger]) -> Trigger:
    for trigger in triggers:
        if casefold(trigger.id) == casefold(id):
            return trigger
    ids = [trigger.id for trigger in triggers]
    cause = unknown("trigger", id, ids) if ids else f"no trigger is in force, so not {quote(id)}"
    raise Mistake(f"{cause} (a trigger is named AMENDMENT.when.N, counting from 1)")


def _every(
    document: Document, before: Mapping[str, Condition], values: Mapping[str, Tracked],
    action: int, prepare: Prepare,
) -> Mapping[str, Condition]:  # fmt: skip
    if not (part := document.parts.every):
        return before
    every, at = dict(before), partial(document.at, "every")
    for id, source in part.require.items():
        with at("require", id):
            _check_name("a condition", id)
            test = prepare(Test(source, verbs.scope({}), values))
            condition = verbs.of_every_verb(id, test, action, part.says.get(id))
            every[condition.rule] = condition
            if len(every) > MAX_AT_ONCE:
                raise Mistake(f"[every] has at most {MAX_AT_ONCE} conditions")
    _check_says(at, part.says, part.require)
    return every


def _verb(
    document: Document, name: str, part: ActionPart, table: Mapping[str, Verb],
    values: Mapping[str, Tracked], every: Collection[str], action: int, prepare: Prepare,
) -> Verb:  # fmt: skip
    def at(*keys: str) -> Any:
        return document.at("actions", name, *keys)

    if part.takes is None:
        with at():
            verb = _existing(name, table)
        for key in ("island", "limit", "moves"):
            with at(key):
                if getattr(part, key) is not None:
                    raise Mistake(f"`{key}` is only for a new verb, which has `takes`")
    else:
        verb = _new(at, name, part, table)
        verb = limited(verb, action) if verb.limit in PERIODS else verb
    with at("phase"):
        if part.phase is not None:
            if not 1 <= part.phase <= 5:
                raise Mistake("a Phase is 1, 2, 3, 4 or 5")
            verb = replace(verb, phase=part.phase, listed=True)
    with at("mandatory"):
        if part.mandatory and verb.phase is None:
            raise Mistake("only a verb with a `phase` can be mandatory")
        if part.mandatory and verb.words:
            raise Mistake("a verb that takes a `word` can't be mandatory")
        verb = verb if part.mandatory is None else replace(verb, mandatory=part.mandatory)
    takes = verbs.takes_of(verb)
    unseen = [argument for argument, type in (verb.takes or {}).items() if is_rolled(type)]
    for id, source in part.require.items():
        with at("require", id):
            _check_name("a condition", id)
            if id == "limit" and part.limit in PERIODS:
                raise Mistake(f"{name}.limit is the rule of its `limit`; choose another ID")
            test = prepare(Test(source, verbs.scope(takes), values))
            if seen := [argument for argument in unseen if test.reads(argument)]:
                raise Mistake(f"`require` can't read {min(seen)}: it is judged before the roll")
            verb = verbs.requiring(verb, id, test, f"E:{action}", action, part.says.get(id))
            if len(verb.declared) > MAX_AT_ONCE + verb.repealed:
                raise Mistake(f"a verb has at most {MAX_AT_ONCE} conditions")
    _check_says(at, part.says, part.require)
    with at("waive"):
        own_rules = (c.rule for c in verb.declared if c.rule != "rule.repealed")
        known = (*TURN_ARTICLES, *own_rules, *every)
        if part.waive:
            verb = verbs.waiving(verb, [_one_of("rule id", rule, known) for rule in part.waive])
    with at("do"):
        if part.do is not None:
            own = (argument for argument, type in takes.items() if type == "token")
            script = prepare(Procedure(part.do, verbs.scope(takes), values, own))
            verb = verbs.doing(verb, script, action)
    return verb


def _check_says(at: Any, says: Mapping[str, str], require: Collection[str]) -> None:
    for id, words in says.items():
        with at("says", id):
            if id not in require:
                raise Mistake(
                    f"says.{id} needs a require.{id}: {unknown('condition', id, require)}"
                )
            if not (words.strip() and len(words) <= MAX_SAYS and is_printable(words)):
                raise Mistake(f"`says` is one line of 1-{MAX_SAYS} characters")


def _new(at: Any, name: str, part: ActionPart, table: Mapping[str, Verb]) -> Verb:
    with at():
        _check_name("a verb", name)
        if name in LINE_WORDS or (name in table and table[name].is_original):
            raise Mistake(
                f"{name} is one of the game's own words, and can't be redefined; "
                "to change a verb, leave out `takes`"
            )
    with at("takes"):
        takes = _takes(part.takes or [])
    tokens = [argument for argument, type in takes.items() if type == "token"]
    for key, allowed, but in (
        ("island", (), "; ask for the Island in a `require`, or give the verb a `phase`"),
        ("limit", PERIODS, ' but "day" or "week"'),
    ):
        with at(key):
            if part.phase is None and getattr(part, key) not in (None, "none", *allowed):
                raise Mistake(
                    f"a verb with no `phase` is outside the Turn, and has no `{key}`{but}"
                )
    with at("island"):
        island = None if part.island is None else _one_of("Island", part.island, ISLANDS)
    with at("limit"):
        limit: Limit = _one_of("limit", part.limit or "turn", get_args(Limit))
        if limit == "token" and not tokens:
            raise Mistake("a limit of `token` needs a `token` among its `takes`")
    with at("moves"):
        moves = None if part.moves is None else _one_of("`token` argument", part.moves, tokens)
    return verbs.new_verb(name, takes, island, limit, moves)


def argument(written: str) -> tuple[str, str]:
    """The name and type in `TYPE` or `name: TYPE`."""
    name, _, type = (part.strip() for part in written.rpartition(":"))
    return name or type.partition(" ")[0].removeprefix("rolled-").replace("-", "_"), type


def _takes(given: list[str]) -> dict[str, Type]:
    if len(given) > MOST_ARGUMENTS:
        raise Mistake(f"a verb takes at most {MOST_ARGUMENTS} arguments")
    takes: dict[str, Type] = {}
    for written in given:
        name, type = argument(written)
        if not re.fullmatch(DIE, type):
            if re.fullmatch(r"d(?:ie|ice)? *\d+|die\b.*", type):
                raise Mistake(f'a die has 2-1000 sides, and is written "die 6", not {quote(type)}')
            _one_of("type", type, [*PARAMETERS, "die N"])
        _check_name("an argument", name)
        if key_of(name) in (*map(key_of, takes), *RESERVED):
            raise Mistake(f'{quote(name)} is taken; give this argument a name, as "other: {type}"')
        takes[name] = type
    if list(takes.values()).count("square") > 1:
        raise Mistake("a verb takes one `square` at most")
    return takes
