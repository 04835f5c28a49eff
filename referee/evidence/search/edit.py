"""One edit, as the search is asked about it."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from ....domain import facts
from ....domain.action import Action
from ....domain.events.base import Value
from ....domain.events.taken import ActionTaken
from ....domain.rules.clerical import Assignment
from ....domain.rules.decide import judge
from ....domain.rules.verbs.outside import PATIENCE
from ....domain.state import State
from ..dice.rolls import Roll
from .goal import Goal
from .readings import Reading, Step

PAUSE = timedelta(minutes=30)  # The longest between two revisions of one sitting.


class Edit(Struct, frozen=True):
    """What is known of one edit. `rolls` is None if no log of rolls covers it."""

    place: int
    time: datetime | None
    editor: str | None
    goal: Goal
    clerical: list[Action]  # The rows that came and went.
    rolls: list[Roll] | None
    founders: tuple[str, ...] = ()  # The Meeples of the opening, whose past is unknown.
    since: datetime | None = None  # After a gap in the history, the earliest time for its play.

    def binds(self, roll: Roll) -> bool:
        """Whether an action that this roll could serve may not be explained without a roll.

        With no times, it may be for a later edit. With no comment, it may be for anything,
        unless its roller never says.
        """
        theirs = (other for other in self.rolls or () if other.name == roll.name)
        return bool(self.time and (roll.purpose.verb or not any(r.purpose.verb for r in theirs)))

    def is_out_of_reach(self, state: State) -> bool:
        """Whether some fact alone proves, with no search, that no legal play gives the page."""
        days = (self.time.date() - (self.since or self.time).date()).days + 1 if self.time else None
        return not self.clerical and self.goal.is_beyond(state, days)

    def time_of(
        self, reading: Reading, action: Action, roll: Roll | None = None
    ) -> datetime | None:
        """The edit's time. In a gap, the earliest at which the action could come next."""
        if not (self.since and self.time):
            return self.time
        state, latest = reading.state, reading.trail.step.taken.time if reading.trail else None
        start = max(self.since, latest or self.since, roll.time if roll else self.since)
        verb = state.rules.verbs.get(action.verb)
        times = [start]
        if verb and verb.clocks:
            days = 7 - start.weekday() if verb.limit == "week" else 1
            times.append(start.replace(hour=0, minute=0, second=0) + timedelta(days))
            times += [t + PATIENCE for t in (state.turn.began, state.last_penalty) if t]
            times = [t for t in times if t >= start and not judge(state, action, t)]
        return min([*times, self.time])

    def steps(self, actions: Iterable[Action]) -> list[Step]:
        return [Step(self.place, ActionTaken(action, self.time)) for action in actions]

    def assigned(
        self, verb: type[Assignment], state: State, wanted: Mapping[str, Value]
    ) -> list[Step]:
        """A `set` or `seen` for each of those facts that the state has otherwise."""
        wrong = (n for n in wanted if not facts.agree(n, facts.read(state, n), wanted[n]))
        return self.steps(verb.of(name, wanted[name], state.rules) for name in wrong)

    def forced(self, reading: Reading, verb: type[Assignment], rows_done: int = 0) -> Reading:
        """The reading brought to the page by `set` or `seen`. Its Turn's record is then a guess."""
        current = reading.state.current
        reading = reading.then(self.steps(self.clerical[rows_done:]))
        reading = reading.then(self.assigned(verb, reading.state, self.goal.wanted))
        excused = reading.excused and reading.state.current == current
        return replace(reading, unseen=True, excused=excused)

    def showing(self, wanted: dict[str, Value], start: State) -> "Edit":
        """The same edit, to a page with those facts, to be reached from that state."""
        return replace(self, goal=Goal(wanted, start, self.goal.leaving))
