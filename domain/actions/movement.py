"""The Turn actions that move one of the actor's Tokens, and so set Last."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from ..board import ISLAND_OF, ISLANDS, SIZES, SPIRIT, Count, Size
from ..dice import Chance, Roll
from ..events.base import Event
from ..events.meeple import SprintChanged, TokenMoved
from ..events.table import DiceRolled
from ..events.verdicts import Breach
from ..meeple import Meeple
from ..rules.gates import landing
from ..rules.reach import Reach, to
from ..state import HeldRoll, State
from .base import TokenAction, TurnAction
from .common import impossible_roll, put, roll_for, whereabouts

if TYPE_CHECKING:
    from ..entry import ActionTaken

KITTENS_GATE = ISLANDS["kittens"].gate
RETREAT_TO = 90
FURTHEST_TELEPORT = 300
MOVE_OF = {token: f"move {token}" for token in SIZES}


class Retreat(TokenAction, frozen=True):
    phase = 1
    needs = "kittens"
    sets_last = True
    reaches = (Reach("position", "token", to(RETREAT_TO)),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return cls.for_each(meeple, meeple.tokens_at(KITTENS_GATE))

    def deed(self) -> str:
        return f"{self.meeple} retreated {self.token} to {RETREAT_TO}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        at = state.meeples[self.meeple].positions[self.token]
        if at == KITTENS_GATE:
            return ()
        return [Breach("retreat.gate", f"{self.token} is on {at}, not the Gate at {KITTENS_GATE}")]

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [put(state.meeples[self.meeple], self.token, RETREAT_TO)]


class Move(TokenAction, frozen=True):
    dice: Roll | None = None
    sprint: Count = 0
    halt: bool = False

    phase = 2
    mandatory = True
    sets_last = True
    reaches = (Reach("position", "token"), Reach("sprint", "own", range))

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return [*cls._unmoved(meeple.name, state.turn.used)]

    @classmethod
    @lru_cache(maxsize=1024)
    def _unmoved(cls, meeple: str, used: tuple[str, ...]) -> Sequence[Self]:
        return [cls(meeple, token) for token, use in MOVE_OF.items() if use not in used]

    def latitude(self, state: State) -> dict[str, object]:
        meeple = state.meeples[self.meeple]
        at = meeple.positions[self.token]
        far = ISLANDS["hellapagos"].gate
        can_halt = landing(state, meeple, at, far, True) != landing(state, meeple, at, far, False)
        return {"max_sprint": meeple.sprint, "can_halt": can_halt}

    @classmethod
    def compulsory(cls, state: State) -> bool:
        every_token = state.settings["must-move"] == "all"
        return every_token or set(state.turn.used).isdisjoint(MOVE_OF.values())

    def use(self) -> str:
        return MOVE_OF[self.token]

    def deed(self) -> str:
        roll = f" by {self.dice[0]}+{self.dice[1]}" if self.dice else ""
        sprint = f" with {self.sprint} Sprint" if self.sprint else ""
        return f"{self.meeple} moved {self.token}{roll}{sprint}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        meeple = state.meeples[self.meeple]
        breaches = impossible_roll(state, meeple, self.dice) if self.dice else []
        if self.sprint > meeple.sprint:
            breaches.append(Breach("move.sprint", f"their Sprint is only {meeple.sprint}"))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        assert self.dice is not None
        meeple = state.meeples[self.meeple]
        at = meeple.positions[self.token]
        to = landing(state, meeple, at, at + self.dice[0] + self.dice[1] + self.sprint, self.halt)
        events = [
            DiceRolled(self.meeple, self.dice, taken.source),
            TokenMoved(self.meeple, self.token, at, to),
        ]
        if self.sprint and meeple.sprint:
            events.append(SprintChanged(self.meeple, max(0, meeple.sprint - self.sprint)))
        return events

    @property
    def unrolled(self) -> bool:
        return self.dice is None

    def rolled(self, state: State, chance: Chance) -> Self:
        dice = roll_for(state, self.meeple, MOVE_OF[self.token], chance)
        return type(self)(self.meeple, self.token, dice, self.sprint, self.halt)

    def rolls(self) -> Sequence[HeldRoll]:
        return [HeldRoll(self.meeple, self.use(), self.dice)] if self.dice else ()


def last_on(state: State, meeple: str, colour: str) -> Size | None:
    """Last, if it stands on a Square of the Island of Kittens with that colour."""
    last = state.last(meeple)
    if last is None:
        return None
    at = state.meeples[meeple].positions[last]
    return last if state.islands["kittens"].colours.get(at) == colour else None


def last_is_off(state: State, name: str, colour: str, rule: str) -> list[Breach]:
    if last_on(state, name, colour):
        return []
    last = state.last(name)
    if last is None:
        return [Breach(rule, f"{name} has moved no Token in this Turn")]
    meeple = state.meeples[name]
    at = meeple.positions[last]
    reason = f"the Token last moved must be on a {colour} Square of the Island of Kittens, and "
    maybe_held = at != SPIRIT and at == ISLANDS[ISLAND_OF[at]].gate
    return [Breach(rule, reason + whereabouts(state, meeple, last), "last" if maybe_held else None)]


class Hop(TurnAction, frozen=True):
    phase = 3
    needs = "kittens"
    mandatory = True
    reaches = (Reach("position", "last", only_if=lambda s, name, _: last_on(s, name, "green")),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return [cls(meeple.name)] if last_on(state, meeple.name, "green") else []

    def deed(self) -> str:
        return f"{self.meeple} hopped"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        return last_is_off(state, self.meeple, "green", "hop.green")

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        last = last_on(state, self.meeple, "green")
        if last is None:
            return []
        meeple = state.meeples[self.meeple]
        colours = state.islands["kittens"].colours
        ahead = [s for s, c in colours.items() if c == "green" and s > meeple.positions[last]]
        return [put(meeple, last, min(ahead, default=SPIRIT))]


class Teleport(TurnAction, frozen=True):
    to: Size
    halt: bool = False

    phase = 3
    needs = "kittens"
    reaches = (Reach("position", "last", only_if=lambda s, name, _: last_on(s, name, "turquoise")),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        if not last_on(state, meeple.name, "turquoise"):
            return []
        return [cls(meeple.name, token) for token in SIZES]

    def latitude(self, state: State) -> dict[str, object]:
        return {"can_halt": self.landing(state, True) != self.landing(state, False)}

    def landing(self, state: State, halt: bool) -> int | None:
        """Where Last comes to rest, if there is a Last."""
        last = state.last(self.meeple)
        if last is None:
            return None
        meeple = state.meeples[self.meeple]
        return landing(state, meeple, meeple.positions[last], meeple.positions[self.to], halt)

    def deed(self) -> str:
        return f"{self.meeple} teleported to {self.to}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        breaches = last_is_off(state, self.meeple, "turquoise", "teleport.turquoise")
        at = state.meeples[self.meeple].positions[self.to]
        if self.to == state.last(self.meeple):
            breaches.append(Breach("teleport.target", f"{self.to} is itself the Token last moved"))
        elif at > FURTHEST_TELEPORT:
            reason = f"{self.to} is on {at}, beyond {FURTHEST_TELEPORT}"
            breaches.append(Breach("teleport.target", reason))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        last, to = state.last(self.meeple), self.landing(state, self.halt)
        return [] if last is None or to is None else [put(state.meeples[self.meeple], last, to)]
