"""The actions that keep the game moving: ending a Turn, beginning a round, calling a penalty."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Self

from ..dice import Chance
from ..errors import MalformedError
from ..events.base import Event
from ..events.meeple import SprintChanged
from ..events.table import DiceRolled, PenaltyClockSet, RoundChanged
from ..events.verdicts import Breach
from ..meeple import FULL_SPRINT
from ..rules.reach import Reach, to
from ..state import HeldRoll, State
from ..words import listed, stamp
from .base import Action, MeepleAction, TurnAction
from .common import begin_turn, leave_order

if TYPE_CHECKING:
    from ..entry import ActionTaken

ORDER_DIE = 1000
PATIENCE = timedelta(hours=24)


class End(TurnAction, frozen=True):
    phase = 6
    reaches = (Reach("order"),)

    def deed(self) -> str:
        return f"{self.meeple} ended their Turn"

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return leave_order(state, self.meeple, taken.time)


class Round(Action, frozen=True):
    """`numbers` are the Meeples' rolls for their places; without them the order is as listed."""

    meeples: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    reaches = (Reach("round"), Reach("order"), Reach("sprint", step=to(FULL_SPRINT)))

    def deed(self) -> str:
        return "A round began" + (f" with {listed(self.meeples)}" if self.meeples else "")

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        breaches = []
        if state.order:
            reason = f"the turn order still holds {listed(state.order)}"
            breaches.append(Breach("round.early", reason))
        active = [name for name, meeple in state.meeples.items() if not meeple.idle]
        if self.unrolled:
            if not active:
                raise MalformedError("a round needs a Meeple who has joined and is not idle")
            return breaches
        if set(active) != set(self.meeples):
            faults = [f"{name} is missing" for name in active if name not in self.meeples]
            faults += [f"{name} is idle" for name in self.meeples if name not in active]
            breaches.append(Breach("round.roster", listed(faults)))
        if len(set(self.numbers)) < len(self.numbers):
            ties = [f"{name} rolled {n}" for name, n in self.pairs() if self.numbers.count(n) > 1]
            breaches.append(Breach("round.tie", listed(ties)))
        return breaches

    def pairs(self) -> Iterable[tuple[str, int]]:
        return zip(self.meeples, self.numbers, strict=False)

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        names = self.meeples
        if self.numbers:
            names = tuple(sorted(names, key=dict(self.pairs()).__getitem__))
        events: list[Event] = [DiceRolled(name, (n,), taken.source) for name, n in self.pairs()]
        events.append(RoundChanged(state.round + 1))
        order = []
        for name in names:
            if not (meeple := state.meeples[name]).idle:
                order.append(name)
                if meeple.sprint != FULL_SPRINT:
                    events.append(SprintChanged(name, FULL_SPRINT))
        return events + begin_turn(tuple(order), taken.time)

    @property
    def unrolled(self) -> bool:
        return not self.meeples

    def rolled(self, state: State, chance: Chance) -> Self:
        names = tuple(meeple.name for meeple in state.active())
        held = (roll for roll in state.held if roll.purpose == self.verb)
        numbers = {roll.meeple: roll.numbers[0] for roll in held}
        for name in names:
            while name not in numbers:  # A tie is rolled again.
                if (number := chance(ORDER_DIE) + 1) not in numbers.values():
                    numbers[name] = number
        return type(self)(names, tuple(numbers[name] for name in names))

    def rolls(self) -> Sequence[HeldRoll]:
        return [HeldRoll(name, self.verb, (number,)) for name, number in self.pairs()]


class Penalty(MeepleAction, frozen=True):
    reaches = (Reach("sprint", "current", range),)

    def deed(self) -> str:
        return f"{self.meeple} called a penalty"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if state.current is None:
            return [Breach("penalty.early", "nobody is Current")]
        clocks = (
            (f"{state.current}'s Turn began", state.turn.began),
            ("the last penalty was", state.last_penalty),
        )
        running = [
            f"{what} at {stamp(since)}"
            for what, since in clocks
            if time and since and time - since < PATIENCE
        ]
        if not (time and running):
            return ()
        reason = f"{listed(running)}, less than 24 hours before {stamp(time)}"
        return [Breach("penalty.early", reason)]

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        events: list[Event] = [PenaltyClockSet(taken.time)]
        if state.current is not None and (sprint := state.meeples[state.current].sprint):
            events.append(SprintChanged(state.current, sprint - 1))
        return events
