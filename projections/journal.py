"""The game action by action, each with its events and what became of it."""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from itertools import islice
from operator import attrgetter

from msgspec import Struct

from ..domain.action import Cause
from ..domain.dice import Source
from ..domain.entry import Entry
from ..domain.events.verdicts import Status
from ..domain.notation import writer
from ..domain.rules.enact import Enact
from ..domain.rules.rounds import Round
from ..domain.state import State
from .audit import RulingNote, verdict
from .narration import narrate, outcome
from .projection import Note, Past, Projection
from .rulings import Rulings, ruling_notes


class LoggedEvent(Struct, frozen=True):
    event: int
    type: str
    text: str


class LoggedAction(Struct):
    """`source` says who made its roll, if it has one. `status` is None if it was never in doubt."""

    action: int
    text: str
    round: int
    turn: str | None  # Whose Turn it was taken in; for a `round`, whose it begins.
    meeple: str | None
    verb: str
    label: str | None
    time: datetime | None
    by: str | None
    keyholder: str | None
    note: str | None
    cause: Cause
    source: Source | None
    outcome: list[str]
    foul: str | None
    events: list[LoggedEvent]
    status: Status | None = None
    ruling: RulingNote | None = None


class Journal(Struct, frozen=True):
    actions: list[LoggedAction]


class Place(Struct, frozen=True, array_like=True):
    """Where an action stands in the game, and what it can be found by."""

    action: int
    event: int
    round: int
    turn: str | None
    meeple: str
    verb: str


class Filter(Struct, frozen=True):
    """An empty set lets everything through."""

    meeples: frozenset[str] = frozenset()
    rounds: frozenset[int] = frozenset()
    verbs: frozenset[str] = frozenset()
    after: int = 0
    limit: int | None = None

    def narrowest(self) -> list[str]:
        """The keys of the index that is likely to hold the fewest actions besides those wanted."""
        return (
            [f"round:{round}" for round in self.rounds]
            or [f"verb:{verb}" for verb in self.verbs]
            or [f"meeple:{meeple}" for meeple in self.meeples]
            or ["actions"]
        )

    def passes(self, place: Place) -> bool:
        return (
            (not self.meeples or place.meeple in self.meeples)
            and (not self.rounds or place.round in self.rounds)
            and (not self.verbs or place.verb in self.verbs)
        )


def logged(entry: Entry, round: int, turn: str | None, first_event: int) -> LoggedAction:
    taken, foul = entry.taken, entry.foul
    events = enumerate((taken, *entry.events), first_event)
    return LoggedAction(
        action=entry.number,
        text=writer.line(taken),
        round=round,
        turn=turn,
        meeple=taken.action.actor,
        verb=taken.action.verb,
        label=taken.label,
        time=taken.time,
        by=taken.by,
        keyholder=taken.keyholder,
        note=taken.note,
        cause=taken.cause,
        source=taken.source if taken.action.rolls() else None,
        outcome=outcome(entry),
        foul=verdict(foul) if foul else None,
        events=[LoggedEvent(number, event.topic, narrate(event)) for number, event in events],
        status="open" if foul else None,
    )


class Reached(Struct):
    event: int = 1  # The next action's first.
    current: str | None = None


class JournalProjection(Projection[Reached, Journal]):
    """An index of the actions. A page's own words are made afresh, from the log."""

    name = "boardgamia.journal"
    version = 2

    def __init__(self, wanted: Filter | None = None) -> None:
        self._wanted = wanted or Filter()

    def start(self) -> Reached:
        return Reached()

    def step(self, memo: Reached, entry: Entry, state: State) -> Iterator[Note]:
        yield from ruling_notes(entry)
        action = entry.taken.action
        turn = state.current if isinstance(action, Round) else memo.current
        meeple = "" if isinstance(action, Enact) else action.actor or getattr(action, "name", "")
        place = Place(entry.number, memo.event, state.round, turn, meeple, action.verb)
        memo.event, memo.current = memo.event + 1 + len(entry.events), state.current
        for key in ("actions", f"round:{place.round}", f"verb:{place.verb}", f"meeple:{meeple}"):
            yield key, place

    def result(self, memo: Reached, past: Past) -> Journal:
        wanted, rulings = self._wanted, Rulings(past)
        indexes = (past.notes(key, Place, wanted.after) for key in wanted.narrowest())
        passing = filter(wanted.passes, merge(*indexes, key=attrgetter("action")))
        places = list(islice(passing, wanted.limit))
        actions = []
        for place, entry in zip(places, past.entries(p.action for p in places), strict=False):
            action = logged(entry, place.round, place.turn, place.event)
            if ruling := rulings.on(entry.number):
                action.status, action.ruling = ruling.status, ruling
            actions.append(action)
        return Journal(actions)
