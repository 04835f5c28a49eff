"""How facts changed: between two moments (diff), and action by action (blame)."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain import facts
from ..domain.entry import Cause, Entry, replay
from ..domain.notation import writer
from ..domain.rulings.standing import Standing
from ..domain.state import State
from .audit import RulingNote, ruling_on


class Change(Struct, frozen=True):
    fact: str
    was: facts.Value = field(name="from")
    to: facts.Value


class Diff(Struct, frozen=True):
    changes: list[Change]


def diff(before: State, after: State) -> Diff:
    return Diff([Change(*change) for change in facts.differences(before, after)])


class Touch(Struct, frozen=True):
    action: int
    was: facts.Value = field(name="from")
    to: facts.Value
    text: str
    cause: Cause
    foul: bool
    ruling: RulingNote | None = None


class Blame(Struct, frozen=True):
    fact: str
    changes: list[Touch]


def blame(entries: Iterable[Entry], fact: str) -> Blame:
    """Every action that changed a fact, oldest first. A Meeple's starting values are no change."""
    standing = Standing()
    known = {fact: facts.read(State(), fact)} if fact in facts.OF_THE_GAME else {}
    changes = []
    for entry, state in replay(entries):
        standing.note(entry)
        if not any(fact in state.facts_of(event) for event in entry.events):
            continue
        value = facts.read(state, fact)
        if (was := known.get(fact, value)) != value:
            text, cause = writer.line(entry.taken), entry.taken.cause
            changes.append(Touch(entry.number, was, value, text, cause, bool(entry.foul)))
        known[fact] = value
    return Blame(fact, [replace(c, ruling=ruling_on(c.action, standing)) for c in changes])
