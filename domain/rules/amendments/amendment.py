"""The rules after an amendment: each of its parts checked, and laid over what was in force."""

import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, get_args
from unicodedata import normalize

from ...board import ISLANDS, SIZES, IslandName
from ...errors import quote, unknown
from ...events.base import Value
from ..play import Limit
from ..tracked import Owner, Tracked
from ..verb import TURN_ARTICLES, Verb
from . import verbs
from .document import ActionPart, Document, ValuePart
from .enacted import PARAMETERS, Type, key_of
from .limits import MAX_AT_ONCE, MAX_ITEMS, MAX_NUMBER, MAX_PARTS
from .operations import FUNCTIONS
from .programs import Script, Test
from .syntax import Mistake
from .things import attributes, is_item
from .triggers import SCOPES, Trigger

Choice = TypeVar("Choice", bound=str)
MOST_ARGUMENTS = 4
OWNERS: tuple[Owner, ...] = ("meeple", "token", "game")
LINES = (  # The referee's own verbs, and other words that a line gives a meaning.
    "round", "join", "idle", "unidle", "rename", "note", "rule", "set", "seen", "enact", "enacted",
    "uphold", "settle", "revert", "amend", "insert", "overturn", "color", "by",
)  # fmt: skip
_VIEWS = ("phase", "endgame", "rank", *SIZES)  # The viewer has facts of its own by these names.


@dataclass(frozen=True, eq=False)
class InForce:
    """`enactments` holds each amendment's `do`, by its name."""

    verbs: Mapping[str, Verb]
    values: Mapping[str, Tracked]
    worthy: Mapping[IslandName, Test] = field(default_factory=dict)
    triggers: tuple[Trigger, ...] = ()
    enactments: Mapping[str, Script | None] = field(default_factory=dict)


def amended(before: InForce, text: str, action: int) -> InForce:
    """Raises AmendmentError for any mistake, so none is left to be found in play."""
    document = Document(text)
    parts, at = document.parts, document.at
    with at("name"):
        if not re.fullmatch(r"\w[\w .'()-]{0,63}", normalize("NFC", parts.name)):
            raise Mistake("an amendment's name is 1-64 letters, digits, spaces, - and _")
        if parts.name.casefold() in map(str.casefold, before.enactments):
            raise Mistake(f"an amendment named {parts.name} is already in force")
    values = dict(before.values)
    for name, value in parts.values.items():
        values[name] = _value(document, name, value, values)
    table, basis = dict(before.verbs), f"E:{action}"
    with at("repeal"):
        for name in parts.repeal:
            table[name] = verbs.repealed(_existing(name, table), basis, action)
    for name, part in parts.actions.items():
        table[name] = _verb(document, name, part, table, values, action)
    worthy = dict(before.worthy)
    for island, source in parts.worthy.items():
        with at("worthy", island):
            worthy[_one_of("Island", island, ISLANDS)] = Test(source, {"me": "meeple"}, values)
    triggers = list(before.triggers)
    for place, when in enumerate(parts.when):
        with at("when", place, "event"):
            names = SCOPES[_one_of("event", when.event, SCOPES)]
        with at("when", place, "do"):
            triggers.append(Trigger(when.event, Script(when.do, names, values), action))
    with at("do"):
        once = None if parts.do is None else Script(parts.do, {}, values)
    with at():
        if max(len(values), len(table), len(triggers)) > MAX_PARTS:
            raise Mistake(f"a game holds at most {MAX_PARTS} values, verbs or triggers")
        if sum(verb.mandatory and not verb.repealed for verb in table.values()) > MAX_AT_ONCE:
            raise Mistake(f"a game holds at most {MAX_AT_ONCE} mandatory verbs")
    return InForce(table, values, worthy, tuple(triggers), {**before.enactments, parts.name: once})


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
    with document.at("values", name, "start"):
        tracked = Tracked(name, owner, _start(part.start), name.replace("_", " ").capitalize())
    with document.at("values", name):
        _check_name("a value", name)
        taken = {*values, *_VIEWS, *(a for table in attributes(values).values() for a in table)}
        if name in taken and not (part.shared and values.get(name) == tracked):
            raise Mistake(f"the name {quote(name)} is in use; a value needs a new one")
    return tracked


def _start(start: Any) -> Value:
    if type(start) is bool or (type(start) is int and 0 <= start <= MAX_NUMBER):
        return start
    if type(start) is list and len(start) <= MAX_ITEMS and all(map(is_item, start)):
        return tuple(start)
    raise Mistake(
        "`start` is a whole number from 0, true or false, or a list of such numbers "
        "and single words in small letters"
    )


def _existing(name: str, table: Mapping[str, Verb]) -> Verb:
    if name == "end":
        raise Mistake("end can't be changed or repealed, or no Turn could be finished")
    if name not in table:
        raise Mistake(
            f"{unknown('verb', name, table)} (a new verb needs `takes`, even if it is [])"
        )
    return table[name]


def _verb(
    document: Document, name: str, part: ActionPart, table: Mapping[str, Verb],
    values: Mapping[str, Tracked], action: int,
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
    with at("phase"):
        if part.phase is not None:
            if not 1 <= part.phase <= 5:
                raise Mistake("a Phase is 1, 2, 3, 4 or 5")
            verb = replace(verb, phase=part.phase, listed=True)
    with at("mandatory"):
        if part.mandatory and verb.phase is None:
            raise Mistake("only a verb with a `phase` can be mandatory")
        verb = verb if part.mandatory is None else replace(verb, mandatory=part.mandatory)
    takes = verbs.takes_of(verb)
    unseen = [argument for argument, type in takes.items() if type == "dice"]
    for id, source in part.require.items():
        with at("require", id):
            _check_name("a condition", id)
            test = Test(source, verbs.scope(takes), values)
            if seen := test.uses.intersection(unseen):
                raise Mistake(f"`require` can't read {min(seen)}: it is judged before the roll")
            verb = verbs.requiring(verb, id, test, f"E:{action}", action)
            if len(verb.declared) > MAX_AT_ONCE + verb.repealed:
                raise Mistake(f"a verb has at most {MAX_AT_ONCE} conditions")
    with at("waive"):
        known = (*TURN_ARTICLES, *(c.rule for c in verb.declared if c.rule != "rule.repealed"))
        if part.waive:
            verb = verbs.waiving(verb, [_one_of("rule id", rule, known) for rule in part.waive])
    with at("do"):
        if part.do is not None:
            own = (argument for argument, type in takes.items() if type == "token")
            verb = verbs.doing(verb, Script(part.do, verbs.scope(takes), values, own), action)
    return verb


def _new(at: Any, name: str, part: ActionPart, table: Mapping[str, Verb]) -> Verb:
    with at():
        _check_name("a verb", name)
        if name in LINES or (name in table and table[name].takes is None):
            raise Mistake(
                f"{name} is one of the game's own words, and can't be redefined; "
                "to change a verb, leave out `takes`"
            )
    with at("takes"):
        takes = _takes(part.takes or [])
    tokens = [argument for argument, type in takes.items() if type == "token"]
    for key in ("island", "limit"):
        with at(key):
            if part.phase is None and getattr(part, key) not in (None, "none"):
                raise Mistake(f"a verb with no `phase` is outside the Turn, and has no `{key}`")
    with at("island"):
        island = None if part.island is None else _one_of("Island", part.island, ISLANDS)
    with at("limit"):
        limit: Limit = _one_of("limit", part.limit or "turn", get_args(Limit))
        if limit == "token" and not tokens:
            raise Mistake("a limit of `token` needs a `token` among its `takes`")
    with at("moves"):
        moves = None if part.moves is None else _one_of("`token` argument", part.moves, tokens)
    return verbs.new_verb(name, takes, island, limit, moves)


def _takes(given: list[str]) -> dict[str, Type]:
    if len(given) > MOST_ARGUMENTS:
        raise Mistake(f"a verb takes at most {MOST_ARGUMENTS} arguments")
    takes: dict[str, Type] = {}
    for argument in given:
        name, _, type = (part.strip() for part in argument.rpartition(":"))
        known = _one_of("type", type, PARAMETERS)
        _check_name("an argument", name := name or type.replace("-", "_"))
        if key_of(name) in (*map(key_of, takes), *FUNCTIONS, "me", "last", "game", "board"):
            raise Mistake(f'{quote(name)} is taken; give this argument a name, as "other: {type}"')
        takes[name] = known
    if list(takes.values()).count("square") > 1:
        raise Mistake("a verb takes one `square` at most")
    return takes
