"""Moments of a game: an action, the end of a round, an event, or a time."""

from datetime import UTC, datetime
from itertools import islice

from ..domain.entry import replay
from ..domain.errors import MalformedError, quote
from ..domain.history import History
from ..domain.state import State
from ..domain.words import counted
from ..notation.arguments import number
from ..notation.times import take_time
from ..store.log import Log

Point = int | str | datetime | None
"""An action's number, `round:N`, `event:N` or a time. None is now."""


def state_at(log: Log, point: Point) -> State:
    if (event := _numbered(point, "event")) is None:
        return log.state(action_at(log, point))
    check_reached("event", event, log.head().event)
    state = State()
    for link in islice(log.links(), event):
        link.record.data.apply(state)
    return state


def action_at(log: Log, point: Point) -> int:
    """The number of the last action taken by then."""
    if point is None:
        return len(log)
    if isinstance(point, datetime):
        return _by_time(log, point if point.tzinfo else point.replace(tzinfo=UTC))
    text = str(point).strip()
    if text.isdigit():
        action = number(text, "an action")
        check_reached("action", action, len(log))
        return action
    if text.startswith("@"):
        return History(log.entries()).number(text[1:])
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
    return _by_time(log, time)


def check_reached(kind: str, wanted: int, last: int) -> None:
    if wanted > last:
        raise MalformedError(f"there is no {kind} {wanted}: the game has {counted(last, kind)}")


def _numbered(point: Point, kind: str) -> int | None:
    prefix, colon, rest = str(point).strip().lower().partition(":")
    return number(rest.strip(), f"the {kind}") if colon and prefix == kind else None


def _by_time(log: Log, time: datetime) -> int:
    later = (e.number - 1 for e in log.entries() if e.taken.time and e.taken.time > time)
    return next(later, len(log))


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
