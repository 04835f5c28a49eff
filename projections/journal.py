"""The game action by action, each with its events and what became of it."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from ..domain.actions import Round
from ..domain.dice import Source
from ..domain.entry import Cause, Entry, replay
from ..domain.notation import writer
from ..domain.rulings.standing import Standing, Status
from .audit import RulingNote, ruling_on, verdict
from .narration import narrate, outcome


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


class Filter(Struct, frozen=True):
    """An empty set lets everything through."""

    meeples: frozenset[str] = frozenset()
    rounds: frozenset[int] = frozenset()
    verbs: frozenset[str] = frozenset()
    after: int = 0
    limit: int | None = None

    def passes(self, entry: Entry, round: int) -> bool:
        action = entry.taken.action
        return (
            entry.number > self.after
            and (not self.meeples or (action.actor or getattr(action, "name", "")) in self.meeples)
            and (not self.rounds or round in self.rounds)
            and (not self.verbs or action.verb in self.verbs)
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


def journal(entries: Iterable[Entry], wanted: Filter) -> Journal:
    standing = Standing()
    actions: list[LoggedAction] = []
    current, event = None, 1
    for entry, state in replay(entries):  # Even past the limit: a ruling may come at any time.
        standing.note(entry)
        if len(actions) != wanted.limit and wanted.passes(entry, state.round):
            turn = state.current if isinstance(entry.taken.action, Round) else current
            actions.append(logged(entry, state.round, turn, event))
        current, event = state.current, event + 1 + len(entry.events)
    for action in actions:
        action.status = standing.status.get(action.action)
        action.ruling = ruling_on(action.action, standing)
    return Journal(actions)
