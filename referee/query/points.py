"""Points in a game: which action a number, label, round, Turn or time stands for."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice

from ...domain.entry import Entry
from ...domain.errors import MalformedError, quote, unknown
from ...domain.identity import NameHistory
from ...domain.notation.arguments import number
from ...domain.notation.names import Roster
from ...domain.notation.times import take_time
from ...domain.state import State, replay
from ...domain.words import abridged, counted, stamp
from ...projections.labels import EveryLabelProjection, LabelProjection
from ..storage.log import Log
from ..storage.records import Link
from .projecting import project

Point = int | str | datetime | None
"""An action's number, `@label`, `round:N`, `turn:ROUND:NAME`, `event:N` or a time. None is now."""


Warn = Callable[[str], None]
_TURN = re.compile(r'(?i)turn\s*:([^:]*):\s*(?:"(.+)"|(.+))')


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
    if time := _time(point):
        return _by_time(log, time, warn)
    text = str(point).strip()
    if text.isdigit():
        action = number(text, "an action")
        check_reached("action", action, len(log))
        return action
    if text.startswith("@"):
        return _by_label(log, text[1:])
    if (round := _numbered(text, "round")) is not None:
        return _end_of_round(log, round)
    if (turn := _turn(log, text)) is not None:
        return turn.stop - 1
    if _numbered(text, "event") is not None:
        raise MalformedError("event:N is for looking only, as it may be inside an action")
    raise MalformedError(
        f"can't read the point {quote(text)}: give an action's number, round:N, "
        "turn:ROUND:NAME, event:N or a time such as 2025-02-18T10:15Z"
    )


def clock_at(point: Point, state: State) -> datetime | None:
    """The time of day at a point: the one that it names, or else that of its latest action."""
    if point is None:
        return datetime.now(UTC)
    return _time(point) or state.time


def _time(point: int | str | datetime) -> datetime | None:
    if isinstance(point, datetime):
        return point.astimezone(UTC) if point.tzinfo else point.replace(tzinfo=UTC)
    text = str(point).strip()
    time, rest = (None, "") if text.isdigit() else take_time(text)
    return None if rest else time


def span(log: Log, start: Point, end: Point, warn: Warn) -> tuple[int, int | None]:
    """The last action before a range and the last in it. Both of its ends are included."""
    before = 0 if start is None else _before(log, start, warn)
    last = None if end is None else action_at(log, end, warn)
    if last is not None and last < before:
        raise MalformedError(f"the range from {start} to {end} runs backwards")
    return before, last


def _before(log: Log, point: int | str | datetime, warn: Warn) -> int:
    """Just before what the point names: an action, a whole round or Turn, or a time."""
    text = str(point).strip()
    if (turn := _turn(log, text)) is not None:
        return turn.start - 1
    if (round := _numbered(text, "round")) is not None:
        begun = (entry.number - 1 for entry, state in replay(log.entries()) if state.round >= round)
        return next(begun, len(log))
    if time := _time(point):
        return _by_time(log, time, warn, before=True)
    return max(0, action_at(log, point, warn) - 1)


def _turn(log: Log, text: str) -> range | None:
    if (found := _TURN.fullmatch(text)) is None:
        return None
    round = number(found[1].strip(), "the round of turn:ROUND:NAME")
    return turn_of(log.entries(), round, found[3] or found[2].replace('""', '"'))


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


def _by_time(log: Log, time: datetime, warn: Warn, before: bool = False) -> int:
    """Stamps can be wrong or out of order, so take the place that contradicts the fewest."""
    is_later = time.__le__ if before else time.__lt__
    stamped = [(e.number, is_later(e.taken.time)) for e in log.entries() if e.taken.time]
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


def turn_of(entries: Iterable[Entry], round: int, name: str) -> range:
    """The actions taken during that Turn, up to the one that ended it, or so far.

    The name is one of today, or failing that, one that was in use in that round.
    """
    names = NameHistory()
    then: dict[str, str] = {}
    turns: dict[str, range] = {}
    playing, state = None, State()
    for entry, _ in replay(entries, state):
        names.follow(entry)
        if playing is not None and state.round <= round:
            turns[playing] = range(turns[playing].start, entry.number + 1)
        playing = None
        if state.round < round:
            turns.clear()  # A ruling may have undone the round.
        elif state.round == round:
            then |= names.today()
            if state.current is not None:
                playing = names.key(state.current)
                start = turns[playing].start if playing in turns else entry.number + 1
                turns[playing] = range(start, entry.number + 1)
    known = then | names.today()
    name = Roster(known).name(name)
    if known[name] not in turns or (state.round == round and name in state.order[1:]):
        raise MalformedError(f"{name} has had no Turn in round {round}")
    return turns[known[name]]
