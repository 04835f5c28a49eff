"""The events of the Island aggregate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..board import Colour, IslandName, Square
from .base import Event

if TYPE_CHECKING:
    from ..island import Island
    from ..state import State


class IslandEvent(Event, frozen=True):
    island: IslandName

    def apply(self, state: State) -> None:
        self.change(state.islands[self.island])

    def change(self, island: Island) -> None:
        raise NotImplementedError


class SquareRecoloured(IslandEvent, frozen=True, tag="square.recoloured.v1"):
    square: Square
    was: Colour
    colour: Colour

    def change(self, island: Island) -> None:
        if self.colour == "white":
            island.colours.pop(self.square, None)
        else:
            island.colours[self.square] = self.colour

    def facts(self) -> tuple[str, ...]:
        return (f"square.{self.square}",)


class GateSet(IslandEvent, frozen=True, tag="gate.set.v1"):
    open: bool

    def change(self, island: Island) -> None:
        island.gate_open = self.open

    def facts(self) -> tuple[str, ...]:
        return (f"gate.{self.island}",)


class RoyalChanged(IslandEvent, frozen=True, tag="royal.changed.v1"):
    royal: str | None

    def change(self, island: Island) -> None:
        island.royal = self.royal

    def facts(self) -> tuple[str, ...]:
        return (f"royal.{self.island}",)
