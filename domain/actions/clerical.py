"""The referee's own lines: who plays, what the rules are, and what the tracker says."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from .. import facts
from ..dice import DiceType
from ..errors import MalformedError
from ..events.base import Event
from ..events.meeple import IdlenessChanged, MeepleJoined
from ..events.table import RuleAmended
from ..events.verdicts import Breach
from ..limits import MAX_MEEPLES
from ..state import State
from .base import Action
from .common import begin_turn, leave_order

if TYPE_CHECKING:
    from ..entry import ActionTaken


class Join(Action, frozen=True):
    name: str
    dice: DiceType = "blue-white"

    def deed(self) -> str:
        return f"{self.name} joined"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if self.name in state.meeples:
            raise MalformedError(f"{self.name} has already joined")
        if len(state.meeples) >= MAX_MEEPLES:
            raise MalformedError(f"a game holds at most {MAX_MEEPLES} Meeples")
        return ()

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [MeepleJoined(self.name, self.dice)]


class Idle(Action, frozen=True):
    name: str

    def deed(self) -> str:
        return f"{self.name} went idle"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if state.meeples[self.name].idle:
            raise MalformedError(f"{self.name} is already idle")
        return ()

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [IdlenessChanged(self.name, True), *leave_order(state, self.name, taken.time)]


class Unidle(Action, frozen=True):
    name: str

    def deed(self) -> str:
        return f"{self.name} came back"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if not state.meeples[self.name].idle:
            raise MalformedError(f"{self.name} is not idle")
        return ()

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [IdlenessChanged(self.name, False)]


class Rule(Action, frozen=True):
    setting: str
    value: str

    def deed(self) -> str:
        return f"The rule {self.setting} became {self.value}"

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [RuleAmended(self.setting, self.value)]


class Set(Action, frozen=True):
    fact: str
    value: facts.Value

    def deed(self) -> str:
        return f"The referee set {self.fact} to {facts.spoken(self.value)}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if self.fact == "order":
            for name in facts.names(self.value):
                if state.meeples[name].idle:
                    raise MalformedError(f"{name} is idle, and can't be in the order")
        return ()

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        if facts.read(state, self.fact) == self.value:
            return []
        if self.fact == "order":
            return begin_turn(facts.names(self.value), taken.time)
        return [facts.correction(state, self.fact, self.value)]


class Seen(Set, frozen=True):
    def deed(self) -> str:
        return f"The tracker showed {self.fact} as {facts.spoken(self.value)}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        super().conditions(state, time)
        logged = facts.read(state, self.fact)
        if facts.agree(self.fact, logged, self.value):
            return ()
        return [Breach("tracker.mismatch", f"the log makes it {facts.spoken(logged)}")]

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return super().effects(state, taken) if self.conditions(state, taken.time) else []
