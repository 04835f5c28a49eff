"""The events of the Island aggregate."""

from ..board import Colour, IslandName, Square
from .base import Event


class IslandEvent(Event, frozen=True):
    island: IslandName

    of = "island"


class SquareRecoloured(IslandEvent, frozen=True, tag="square.recoloured.v1"):
    square: Square
    was: Colour
    colour: Colour

    def facts(self) -> tuple[str, ...]:
        return (f"square.{self.square}",)


class GateSet(IslandEvent, frozen=True, tag="gate.set.v1"):
    open: bool

    def facts(self) -> tuple[str, ...]:
        return (f"gate.{self.island}",)


class RoyalChanged(IslandEvent, frozen=True, tag="royal.changed.v1"):
    royal: str | None

    def facts(self) -> tuple[str, ...]:
        return (f"royal.{self.island}",)
