"""How facts changed: between two moments (diff), and action by action (blame)."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain import facts
from ..domain.action import Cause
from ..domain.board import SIZES
from ..domain.entry import Entry
from ..domain.errors import MalformedError
from ..domain.events.base import Value
from ..domain.events.meeple import MeepleLeft
from ..domain.facts import fact_named
from ..domain.identity import NameHistory, renaming
from ..domain.notation.names import Roster
from ..domain.state import State
from ..domain.transcript import writer
from .audit import RulingNote
from .projection import Note, Past, Projection
from .rulings import Late, Rulings, ruling_notes


class Change(Struct, frozen=True):
    fact: str
    was: Value = field(name="from")
    to: Value


class Diff(Struct, frozen=True):
    changes: list[Change]


def diff(before: State, after: State) -> Diff:
    return Diff([Change(*change) for change in facts.differences(before, after)])


class FactChange(Struct, frozen=True):
    action: int
    was: Value = field(name="from")
    to: Value
    text: str
    cause: Cause
    foul: bool
    ruling: RulingNote | None = None
    late: Late | None = None
    fact: str = ""


class Blame(Struct, frozen=True):
    fact: str
    changes: list[FactChange]


def assigned(entry: Entry, state: State) -> dict[str, Value]:
    """The facts that an action assigned, with their values in the state just after it."""
    names = (fact for event in entry.events for fact in state.facts_of(event))
    return {fact: facts.read(state, fact) if facts.exists(state, fact) else None for fact in names}


def facts_meant(text: str, state: State) -> tuple[str, list[str]]:
    """The canonical name of a fact, a Meeple or a Token, and the facts that it covers."""
    roster = Roster(state.meeples)
    try:
        fact = fact_named(text, roster, state.rules)
    except MalformedError:
        owner, _, size = text.rpartition(".")
        if name := roster.find(text):
            whole = name
        elif owner and size.lower() in SIZES:
            whole = f"{(name := roster.name(owner))}.{size.lower()}"
        else:
            raise
        return whole, [fact for fact in state.facts_about(name) if fact.startswith(f"{whole}.")]
    return fact, [fact]


class BlameMemo(Struct):
    values: dict[str, Value]
    names: NameHistory = field(default_factory=NameHistory)  # Of facts, which go by their Meeple's.


class BlameProjection(Projection[BlameMemo, Blame]):
    """Every action that changed a fact, or any `within` a Meeple or Token, oldest first.

    A Meeple's starting values are no change, and nor is a new name.
    """

    name = "boardgamia.blame"
    version = 4

    def __init__(self, fact: str = "", within: Sequence[str] = ()) -> None:
        self._fact, self._facts = fact, within or [fact]

    def start(self) -> BlameMemo:
        return BlameMemo(facts.every_fact(State()))

    def step(self, memo: BlameMemo, entry: Entry, state: State) -> Iterator[Note]:
        yield from ruling_notes(entry)
        taken, text = entry.taken, ""
        if renamed := renaming(entry):
            for old, new in zip(*map(state.facts_about, (renamed.meeple, renamed.to)), strict=True):
                memo.names.rename(entry.number, old, new)
        for fact, value in assigned(entry, state).items():
            was = memo.values.get(fact, value)
            follows = renamed and (was or fact != "winners")  # Any line may bring a win.
            if was != value and not (follows or (value is None and _has_left(fact, entry, state))):
                text = text or writer.line(taken)
                change = FactChange(entry.number, was, value, text, taken.cause, bool(entry.foul))
                yield f"fact:{memo.names.key(fact)}", change
            memo.values[fact] = value
            if value is None and not facts.exists(state, fact):
                del memo.values[fact]  # If it is enacted again, its start is no change.

    def result(self, memo: BlameMemo, past: Past) -> Blame:
        rulings = Rulings(past)
        changes = (
            replace(t, fact=fact, ruling=rulings.on(t.action), late=rulings.late.get(t.action))
            for fact in self._facts
            for t in past.notes(f"fact:{memo.names.key(fact)}", FactChange)
        )
        return Blame(self._fact, sorted(changes, key=attrgetter("action")))


def _has_left(fact: str, entry: Entry, state: State) -> bool:
    left = (event.meeple for event in entry.events if type(event) is MeepleLeft)
    return any(name not in state.meeples and fact in state.facts_about(name) for name in left)
