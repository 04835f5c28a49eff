"""How facts changed: between two moments (diff), and action by action (blame)."""

from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain import facts
from ..domain.action import Cause
from ..domain.entry import Entry
from ..domain.events.base import Value
from ..domain.notation import writer
from ..domain.state import State
from .audit import RulingNote
from .projection import Note, Past, Projection
from .rulings import Rulings, ruling_notes


class Change(Struct, frozen=True):
    fact: str
    was: Value = field(name="from")
    to: Value


class Diff(Struct, frozen=True):
    changes: list[Change]


def diff(before: State, after: State) -> Diff:
    return Diff([Change(*change) for change in facts.differences(before, after)])


class Touch(Struct, frozen=True):
    action: int
    was: Value = field(name="from")
    to: Value
    text: str
    cause: Cause
    foul: bool
    ruling: RulingNote | None = None


class Blame(Struct, frozen=True):
    fact: str
    changes: list[Touch]


def assigned(entry: Entry, state: State) -> dict[str, Value]:
    """The facts that an action assigned, with their values in the state just after it."""
    names = (fact for event in entry.events for fact in state.facts_of(event))
    return {fact: facts.read(state, fact) if facts.exists(state, fact) else None for fact in names}


class Known(Struct):
    values: dict[str, Value]


class BlameProjection(Projection[Known, Blame]):
    """Every action that changed a fact, oldest first. A Meeple's starting values are no change."""

    name = "boardgamia.blame"

    def __init__(self, fact: str = "") -> None:
        self._fact = fact

    def start(self) -> Known:
        return Known(facts.every_fact(State()))

    def step(self, memo: Known, entry: Entry, state: State) -> Iterator[Note]:
        yield from ruling_notes(entry)
        taken, text = entry.taken, ""
        for fact, value in assigned(entry, state).items():
            if (was := memo.values.get(fact, value)) != value:
                text = text or writer.line(taken)
                touch = Touch(entry.number, was, value, text, taken.cause, bool(entry.foul))
                yield f"fact:{fact}", touch
            memo.values[fact] = value
            if value is None and not facts.exists(state, fact):
                del memo.values[fact]  # If it is enacted again, its start is no change.

    def result(self, memo: Known, past: Past) -> Blame:
        rulings, touches = Rulings(past), past.notes(f"fact:{self._fact}", Touch)
        return Blame(self._fact, [replace(t, ruling=rulings.on(t.action)) for t in touches])
