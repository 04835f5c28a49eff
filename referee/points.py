"""Moments of a game: an action, the end of a round, an event, or a time."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import islice

from ..domain.errors import MalformedError, quote, unknown
from ..domain.notation.arguments import number
from ..domain.notation.times import take_time
from ..domain.state import State, replay
from ..domain.words import abridged, counted, stamp
from ..projections.labels import EveryLabelProjection, LabelProjection
from .projecting import project
from .storage.log import Log
from .storage.records import Link

Point = int | str | datetime | None
"""An action's number, `@label`, `round:N`, `event:N` or a time. None is now."""


Warn = Callable[[str], None]


def state_at(log: Log, point: Point, warn: Warn) -> State:
    if _numbered(point, "event") is None:
        return log.state(action_at(log, point, warn))
    state = State()
    for link in links_to(log, point, warn):
        state.apply(link.record.data)
    return state


def links_to(log: Log, point: Point, warn: Warn) -> Iterator[Link]:
    if (event := _numbered(point, "event")) is None:
        return log.links_until(action_at(log, point, warn))
    check_reached("event", event, log.head().event)
    return islice(log.links(), event)


def action_at(log: Log, point: Point, warn: Warn) -> int:
    """The number of the last action taken by then."""
    if point is None:
        return len(log)
    if isinstance(point, datetime):
        return _by_time(log, point if point.tzinfo else point.replace(tzinfo=UTC), warn)
    text = str(point).strip()
    if text.isdigit():
        action = number(text, "an action")
        check_reached("action", action, len(log))
        return action
    if text.startswith("@"):
        return _by_label(log, text[1:])
    if (round := _numbered(text, "round")) is not None:
        return _end_of_round(log, round)
    if _numbered(text, "event") is not None:
        raise MalformedError("event:N is for looking only, as it may be inside an action")
    time, rest = take_time(text)
    if time is None or rest:
        raise MalformedError(
            f"can't read the point {quote(text)}: give an action's number, round:N, event:N "
            "or a time such as 2025-02-18T10:15Z"
        )
    return _by_time(log, time, warn)


def check_reached(kind: str, wanted: int, last: int) -> None:
    if wanted > last:
        raise MalformedError(f"there is no {kind} {wanted}: the game has {counted(last, kind)}")


def _numbered(point: Point, kind: str) -> int | None:
    prefix, colon, rest = str(point).strip().lower().partition(":")
    return number(rest.strip(), f"the {kind}") if colon and prefix == kind else None


def _by_label(log: Log, label: str) -> int:
    if action := project(log, LabelProjection(label)):
        return action
    raise MalformedError(unknown("label", f"@{label}", project(log, EveryLabelProjection())))


def _by_time(log: Log, time: datetime, warn: Warn) -> int:
    """Stamps can be wrong or out of order, so take the place that contradicts the fewest."""
    stamped = [(e.number, e.taken.time > time) for e in log.entries() if e.taken.time]
    places, wrong = [], 0  # Counted from the start, which ranks the places just as well.
    for action, later in stamped:
        if later:
            places.append((wrong, action - 1))
        wrong += 1 if later else -1
    _, place = min([*places, (wrong, len(log))])
    if strays := [action for action, later in stamped if later == (action <= place)]:
        warn(
            f"{stamp(time.astimezone(UTC))} is taken as just after action {place}, which puts "
            f"{counted(len(strays), 'action')} on the wrong side of it: {abridged(strays)}"
        )
    return place


def _end_of_round(log: Log, round: int) -> int:
    ended = None
    was, was_playing, last = 0, False, 0
    for entry, state in replay(log.entries()):
        last = entry.number
        if state.round == round and state.order:
            ended = None  # Under way, or again so after a ruling.
        elif was == round and state.round != round:
            ended = last - 1 if ended is None else ended
        elif was == round and was_playing:
            ended = last
        was, was_playing = state.round, bool(state.order)
    if ended is None and was > round:
        raise MalformedError(f"this game's log doesn't hold round {round}")
    return last if ended is None else ended
