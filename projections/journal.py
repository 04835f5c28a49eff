"""The game action by action, each with its events and what became of it."""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from itertools import islice, tee
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain.action import Action, Cause
from ..domain.dice import Source
from ..domain.entry import Entry
from ..domain.events.table import AmendmentEnacted
from ..domain.events.taken import ActionTaken
from ..domain.events.verdicts import Status
from ..domain.identity import NameHistory
from ..domain.notation.names import fold
from ..domain.rules.clerical import Rename
from ..domain.rules.enact import Enact
from ..domain.rules.rounds import Round
from ..domain.rulings.actions import Insert
from ..domain.state import State
from ..domain.transcript import writer
from .audit import RulingNote, verdict
from .board import Labels, labels
from .narration import narrate, outcome, winners
from .projection import Note, Past, Projection
from .rulings import Late, Rulings, ruling_notes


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
    late: Late | None = None  # If so, `round`, `turn` and `meeple` are the inserted action's.
    winners: tuple[str, ...] = ()  # If it ended the game.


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
    until: int | None = None
    by: frozenset[str] = frozenset()  # Folded, as are the words that a note must all hold.
    words: tuple[str, ...] = ()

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
            and (self.until is None or place.action <= self.until)
        )

    def admits(self, taken: ActionTaken) -> bool:
        """Whether it passes on what no index holds: who entered the line, and its note."""
        entered = (fold(name) for name in (taken.by, taken.keyholder) if name)
        return (not self.by or not self.by.isdisjoint(entered)) and all(
            word in fold(taken.note or "") for word in self.words
        )


def performed(action: Action) -> Action:
    """The action itself, or the one that it inserts."""
    return action.line if isinstance(action, Insert) else action


def logged(
    entry: Entry, round: int, turn: str | None, first_event: int, labels: Labels
) -> LoggedAction:
    taken, foul = entry.taken, entry.foul
    events = enumerate((taken, *entry.events), first_event)
    return LoggedAction(
        action=entry.number,
        text=writer.line(taken),
        round=round,
        turn=turn,
        meeple=performed(taken.action).actor,
        verb=taken.action.verb,
        label=taken.label,
        time=taken.time,
        by=taken.by,
        keyholder=taken.keyholder,
        note=taken.note,
        cause=taken.cause,
        source=taken.source if taken.action.rolls() else None,
        outcome=outcome(entry, labels),
        foul=verdict(foul) if foul else None,
        events=[LoggedEvent(number, event.topic, narrate(event)) for number, event in events],
        status="open" if foul else None,
        winners=winners(entry, labels) or (),
    )


class JournalMemo(Struct):
    event: int = 1  # The next action's first.
    current: str | None = None
    names: NameHistory = field(default_factory=NameHistory)
    labels: Labels = field(default_factory=Labels)  # Of every value that was ever in force.


class JournalProjection(Projection[JournalMemo, Journal]):
    """An index of the actions. A page's own words are made afresh, from the log."""

    name = "boardgamia.journal"
    version = 5

    def __init__(self, wanted: Filter | None = None) -> None:
        self._wanted = wanted or Filter()

    def start(self) -> JournalMemo:
        return JournalMemo()

    def step(self, memo: JournalMemo, entry: Entry, state: State) -> Iterator[Note]:
        yield from ruling_notes(entry)
        action = entry.taken.action
        turn = state.current if isinstance(action, Round) else memo.current
        memo.names.follow(entry)
        if any(type(event) is AmendmentEnacted for event in entry.events):
            now = labels(state.rules)
            memo.labels = Labels(memo.labels.of | now.of, memo.labels.victory or now.victory)
        meeple = memo.names.key(_whose(performed(action)))
        place = Place(entry.number, memo.event, state.round, turn, meeple, action.verb)
        memo.event, memo.current = memo.event + 1 + len(entry.events), state.current
        if isinstance(action, Insert):
            yield "late", (replace(place, turn=_turn_of(action.line, state)), action.line.verb)
            return
        for key in ("actions", f"round:{place.round}", f"verb:{place.verb}", f"meeple:{meeple}"):
            yield key, place

    def result(self, memo: JournalMemo, past: Past) -> Journal:
        wanted, rulings = self._wanted, Rulings(past)
        wanted = replace(wanted, meeples=frozenset(map(memo.names.key, wanted.meeples)))
        indexes = (past.notes(key, Place, wanted.after) for key in wanted.narrowest())
        indexed = merge(*indexes, _late(past, rulings, wanted), key=attrgetter("action"))
        passing = filter(wanted.passes, indexed)
        places, sought = tee(passing)
        found = zip(places, past.entries(place.action for place in sought), strict=False)
        admitted = ((place, entry) for place, entry in found if wanted.admits(entry.taken))
        actions = []
        for place, entry in islice(admitted, wanted.limit):
            action = logged(entry, place.round, place.turn, place.event, memo.labels)
            action.late = rulings.late.get(entry.number)
            if ruling := rulings.on(entry.number):
                action.status, action.ruling = ruling.status, ruling
            actions.append(action)
        return Journal(actions)


def _whose(action: Action) -> str:
    if isinstance(action, Rename):
        return action.new
    return "" if isinstance(action, Enact) else action.actor or getattr(action, "name", "")


def _turn_of(inserted: Action, state: State) -> str | None:
    """Whose Turn an inserted action shows it to be, having been legal in its place."""
    if isinstance(inserted, Round):
        rolls = dict(inserted.pairs()) if inserted.numbers else {}
        return min(inserted.meeples, key=lambda name: rolls.get(name, 0), default=None)
    verb = state.rules.verbs.get(inserted.verb)
    return inserted.actor if verb and verb.of_the_turn else None


def _late(past: Past, rulings: Rulings, wanted: Filter) -> Iterator[Place]:
    """Inserted actions, each in the round of the action that it follows, and under either verb."""
    placed: dict[int, Place] = {}
    for place, verb in past.notes("late", tuple[Place, str]):
        after = rulings.late[place.action].after
        before = placed.get(after) or next(past.notes("actions", Place, after - 1))
        found = placed[place.action] = replace(
            place,
            round=before.round + (verb == Round.verb),
            turn=place.turn or before.turn,
            verb=verb if verb in wanted.verbs else place.verb,
        )
        if found.action > wanted.after:
            yield found
