"""A reading: one way in which the game may have gone, as far as the evidence has been followed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....domain.events.taken import ActionTaken
from ....domain.rules.clerical import Seen
from ....domain.rules.decide import decide
from ....domain.state import State
from ..dice.rolls import Roll


class Step(Struct, frozen=True):
    """One line to be written, and what it rests on."""

    revision: int | None  # Its place in the history; None for one of the referee's own lines.
    taken: ActionTaken
    roll: Roll | None = None
    assumed: str | None = None  # What the evidence doesn't fix: `dice`, `choice`, ...
    excused: bool = False  # It seems to skip a debt, which may have been paid out of sight.
    actors: tuple[str, ...] = ()  # Who may have taken it, if the evidence doesn't say.
    foul: bool = False
    late: bool = False  # Its roll was made before one that an earlier step used.
    excuses: bool = False  # It is the `uphold` of an excused step.
    own: str | None = None  # Where it stands among the referee's own lines, if it is their ruling.


class Trail(Struct, frozen=True):
    """Steps, latest first. Readings that part late share all that came before."""

    step: Step
    before: "Trail | None"


class Cost(NamedTuple):
    """Less is better, and earlier fields weigh more."""

    broken: int = 0  # Rules, by the one foul.
    assumptions: int = 0
    missing: int = 0  # Rolls.
    unused: int = 0  # Falls by one for each roll that is used.
    actions: int = 0
    disorder: int = 0  # Rolls passed over or used out of order.
    proxies: int = 0  # Dice guessed for a Meeple who isn't the editor.

    @property
    def doubts(self) -> tuple[int, int]:
        return self.assumptions, self.missing

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*map(int.__add__, self, other))


class Reading(Struct, frozen=True):
    """`state` is shared between readings, and never changed in place."""

    state: State
    trail: Trail | None = None
    cost: Cost = Cost()
    spent: frozenset[str] = frozenset()  # The ids of rolls.
    unseen: bool = False  # Some of the Turn under way may have been played out of sight.
    skips: bool = False  # The latest edit's play passes over a roll, which is spent but not used.
    excused: bool = False  # The Turn under way has had its one excuse for that.

    @property
    def may_be_excused(self) -> bool:
        return self.unseen and not self.excused

    def then(self, steps: Iterable[Step], cost: Cost | None = None) -> "Reading":
        """This reading with those steps taken, legal or not."""
        state, trail = self.state, self.trail
        for step in steps:
            state, trail = state.after(decide(state, step.taken)), Trail(step, trail)
        return replace(self, state=state, trail=trail, cost=self.cost.plus(cost or Cost()))

    def guesses(self, revision: int) -> int:
        """How many steps of the latest revision rest on something that is assumed."""
        return sum(bool(step.assumed) for step in self.steps_of(revision))

    def asides(self, revision: int) -> int:
        """How many steps of the latest revision lie outside the Turn, with no roll to show them."""
        return sum(bool(step.actors) for step in self.steps_of(revision))

    def seen(self, revision: int) -> list[Seen]:
        """The `seen` lines of the latest revision, in order."""
        actions = (step.taken.action for step in self.steps_of(revision))
        return [action for action in actions if isinstance(action, Seen)][::-1]

    def steps_of(self, revision: int) -> Iterator[Step]:
        """Those of the latest revision, latest first."""
        trail = self.trail
        while trail and trail.step.revision == revision:
            yield trail.step
            trail = trail.before
