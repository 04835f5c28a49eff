"""The rules after an amendment: its parts, laid over what was in force."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...action import RESERVED_UP_TO
from ...board import ISLANDS, IslandName
from ...errors import quote, unknown
from ...limits import MAX_AT_ONCE, MAX_PARTS
from ...unicode import casefold
from ..articles import Condition
from ..tracked import Tracked
from ..verb import Verb
from . import verbs
from .action_parts import Prepare, amended_verb, argument, every_verb_conditions, existing
from .document import FORMAT_3_KEYS, Document
from .enacted import FORMAT_2_TYPES
from .names import is_title, one_of
from .periods import PERIODS
from .programs import Procedure, Program, Test
from .syntax import Mistake
from .triggers import FORMAT_3_EVENTS, SCOPES, Trigger
from .value_parts import tracked_value
from .victory import WINNERS, Victory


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
        if not is_title(parts.name):
            raise Mistake("an amendment's name is 1-64 letters, digits, spaces, - and _")
        if casefold(parts.name) in map(casefold, before.enactments):
            raise Mistake(f"an amendment named {parts.name} is already in force")
    values, table, basis = dict(before.values), dict(before.verbs), f"E:{action}"
    for name, value in parts.values.items():
        own = tracked_value(document, name, value, values)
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
                table[name] = verbs.repealed(existing(name, table), basis, action)
    with at("restore"):
        for name in parts.restore:
            if name in parts.repeal:
                raise Mistake(f"{quote(name)} is both repealed and restored; choose one")
            table[name] = verbs.restored(_repealed(name, table))
    every = every_verb_conditions(document, before.every, values, action, prepare)
    for name, part in parts.actions.items():
        if part.takes is not None and name in table and table[name].format > RESERVED_UP_TO:
            del table[name]  # So that the game's own comes last, as it did before there was one.
        table[name] = amended_verb(document, name, part, table, values, every, action, prepare)
    worthy = dict(before.worthy)
    for island, source in parts.worthy.items():
        with at("worthy", island):
            test = prepare(Test(source, {"me": "meeple"}, values))
            worthy[one_of("Island", island, ISLANDS)] = test
    for place, when in enumerate(parts.when):
        with at("when", place, "event"):
            names = SCOPES[one_of("event", when.event, SCOPES)]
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
