"""The Turn actions of Royals: taking a crown and setting a Gate."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self

from ..board import ISLANDS, IslandName
from ..events.base import Event
from ..events.island import GateSet, RoyalChanged
from ..events.verdicts import Breach
from ..meeple import Meeple
from ..rules.gates import barring_crowns, worthy
from ..rules.reach import Reach, to
from ..state import State
from ..words import listed
from .base import TurnAction
from .common import put

if TYPE_CHECKING:
    from ..entry import ActionTaken

GATE_ROUNDS = 3
GATES = {shore.gate: island for island, shore in ISLANDS.items()}


class Crown(TurnAction, frozen=True):
    island: IslandName

    phase = 5
    reaches = (
        Reach("royal"),
        *(Reach("position", "own", to(s.lowest), f"royal.{name}") for name, s in ISLANDS.items()),
    )

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        reached = sorted(GATES.keys() & meeple.positions.values())
        return [cls(meeple.name, GATES[gate]) for gate in reached] if reached else []

    def deed(self) -> str:
        return f"{self.meeple} took the crown of {ISLANDS[self.island].title}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        meeple, gate = state.meeples[self.meeple], ISLANDS[self.island].gate
        breaches = []
        if not meeple.tokens_at(gate):
            breaches.append(Breach("crown.gate", f"they have no Token on its Gate at {gate}"))
        elif state.islands[self.island].gate_open:
            breaches.append(Breach("crown.gate", f"its Gate at {gate} is open"))
        if crowns := barring_crowns(state, self.meeple, self.island):
            reason = f"they are already Royal of {listed(ISLANDS[name].title for name in crowns)}"
            breaches.append(Breach("crown.single", reason, "one-crown"))
        if state.settings["crown-needs-worthy"] == "on" and not worthy(meeple, self.island):
            reason = f"they are not Worthy of its Gate at {gate}"
            breaches.append(Breach("crown.worthy", reason, "crown-needs-worthy"))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        meeple, lowest = state.meeples[self.meeple], ISLANDS[self.island].lowest
        sent_back = [put(meeple, token, lowest) for token in meeple.tokens_on(self.island)]
        return [RoyalChanged(self.island, self.meeple), *sent_back]


class Gate(TurnAction, frozen=True):
    island: IslandName
    open: bool

    phase = 5
    reaches = (Reach("gate"),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        crowns = state.crowns(meeple.name)
        return [cls(meeple.name, island, opens) for island in crowns for opens in (True, False)]

    def deed(self) -> str:
        did = "opened" if self.open else "closed"
        return f"{self.meeple} {did} the Gate of {ISLANDS[self.island].title}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        breaches = []
        if state.round % GATE_ROUNDS:
            reason = f"round {state.round} is not divisible by {GATE_ROUNDS}"
            breaches.append(Breach("gate.round", reason))
        if (royal := state.islands[self.island].royal) != self.meeple:
            reason = f"its Royal is {royal}" if royal else "it has no Royal"
            breaches.append(Breach("gate.royal", reason))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [GateSet(self.island, self.open)]
