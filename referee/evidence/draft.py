"""The transcript as it is written: the steps that are decided, and the readings still open."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...domain.events.taken import ActionTaken
from ...domain.rules.decide import decide
from ...domain.rules.verbs import Colour
from ...domain.rulings.actions import Uphold
from ...domain.rulings.history import History
from ...domain.state import State
from .readings import Cost, Reading, Step, Trail
from .search import Search

WIDENING = 40_000  # Steps for finding the other readings of one earlier edit.
MOST_READINGS = 200


class Draft:
    """`readings` all give the latest page, best first, and differ in what it doesn't show.

    Finding them all is dear and seldom needed. So the searches of the Turn under way are kept,
    and `widen` goes on with them when an edit fits none of the readings found so far.
    """

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.history = History()
        self.readings = [Reading(State())]
        self._searches: list[Search] = []

    @property
    def state(self) -> State:
        return self.readings[0].state

    def adopt(self, search: Search, new_turn: bool) -> None:
        self._searches = [search] if new_turn else [*self._searches, search]
        self._keep(search.readings())

    def widen(self) -> bool:
        """Find the readings that were passed by. False if there may still be others."""
        readings: list[Reading] = []
        complete = True
        for search in self._searches:
            for reading in readings:
                search.add(reading)
            search.run(WIDENING, thorough=True)
            readings = search.readings()
            complete &= search.exhausted and len(readings) <= MOST_READINGS
        if readings:
            self._keep(readings)
        return complete

    def restart(self, reading: Reading) -> None:
        """Go on from this reading alone."""
        self._searches = []
        self._keep([reading])

    def write(self, steps: Sequence[Step]) -> None:
        """Add lines that hold under every reading."""
        if steps:
            unseen = not self.widen()
            self._searches = []
            extended = (with_steps(reading, steps) for reading in self.readings)
            self.readings = [replace(r, unseen=r.unseen or unseen) for r in extended]

    def settle(self) -> None:
        """Decide on the best reading, so that its actions have their numbers."""
        best = self.readings[0]
        for step in best.steps():
            self.record(step)
            if step.excused:
                upheld = Uphold((len(self.steps),))
                self.record(Step(step.revision, ActionTaken(upheld, step.taken.time), None, "debt"))
        self.restart(replace(best, trail=None))

    def record(self, step: Step) -> None:
        taken = step.taken
        if step.actors and isinstance(taken.action, Colour):
            taken = replace(taken, time=None)  # Whose day it uses is decided at the end.
        self.history.add(self.history.decide(taken))
        self.steps.append(step)

    def _keep(self, readings: Iterable[Reading]) -> None:
        self.readings = list(readings)[:MOST_READINGS]


def with_steps(reading: Reading, steps: Iterable[Step], cost: Cost | None = None) -> Reading:
    state, trail = reading.state, reading.trail
    for step in steps:
        state, trail = state.after(decide(state, step.taken)), Trail(step, trail)
    return replace(reading, state=state, trail=trail, cost=reading.cost.plus(cost or Cost()))
