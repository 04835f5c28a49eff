"""A game written out: for another referee, a wiki, a spreadsheet or a browser."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, get_args

from ...domain import facts
from ...domain.action import Action
from ...domain.entry import Entry
from ...domain.errors import MalformedError, unknown
from ...domain.events.taken import ActionTaken
from ...domain.rules.clerical import Idle, Join, Rule, Set
from ...domain.rules.decide import effects
from ...domain.rules.enact import Enact
from ...domain.rules.rounds import Round
from ...domain.state import State
from ...domain.transcript import writer
from ..query.points import Point, Warn, action_at, state_at
from ..review.rehearing import first_corrected
from ..storage.log import Log
from . import spreadsheet, wiki

Format = Literal["transcript", "jsonl", "position", "html", "wiki", "csv"]
FORMATS: tuple[str, ...] = get_args(Format)


def export(log: Log, name: str, format: str, at: Point, warn: Warn) -> Iterator[str]:
    """The game in that format: its history up to that point, or its board there."""
    if format not in FORMATS:
        raise MalformedError(unknown("format", format, FORMATS))
    if format in ("position", "wiki"):
        state = state_at(log, at, warn)
        return _position(state) if format == "position" else wiki.tables(state)
    last = action_at(log, at, warn)
    if format == "transcript":
        if ruling := first_corrected(log, last):
            warn(
                f"ruling {ruling} was made under an earlier edition of the rules, and this "
                "transcript will be judged otherwise from there on; jsonl keeps it as it was made"
            )
        return _transcript(islice(log.entries(), last))
    links = log.links_until(last)
    if format == "html":
        from .pages.page import viewer

        return iter([viewer(name, links)])
    if format == "csv":
        return spreadsheet.table(link.record for link in links)
    return (link.line.decode() + "\n" for link in links)


def _transcript(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.number > 1 and isinstance(entry.taken.action, Round):
            yield "\n"
        yield writer.transcribed(entry.taken) + "\n"


def _position(state: State) -> Iterator[str]:
    yield f"# The facts after action {state.action}. A Turn under way starts again from Phase 1.\n"
    time = state.now if state.rules.reads_now else None
    for action in _setting_up(state):
        yield writer.transcribed(ActionTaken(action, time)) + "\n"


def _setting_up(state: State) -> Iterator[Action]:
    """The fewest actions that give a new game these facts."""
    fresh = State(now=state.now)

    def taken(action: Action) -> Action:
        nonlocal fresh
        fresh = fresh.after(effects(fresh, ActionTaken(action)))
        return action

    yield from (taken(Enact(each.name, each.text)) for each in state.rules.enactments)
    yield from (taken(Join(meeple.name, meeple.dice)) for meeple in state.meeples.values())
    for name, _, value in facts.differences(fresh, state):
        fact = state.rules.fact(name)
        if fact.kind == "rule":
            yield taken(Rule(fact.owner, str(value)))
        elif fact.kind == "idle":
            yield taken(Idle(fact.owner))
        else:
            yield taken(Set.of(name, value, state.rules))
    if fresh.winners != state.winners:  # A line on the way has passed the test of victory.
        yield Set.of("winners", state.winners, state.rules)
