"""The Island aggregate: one Major Island's colours, Gate and Royal."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct, field

from .board import Colour, IslandName, Square
from .events.base import Event
from .events.island import IslandEvent


class Island(Struct):
    name: IslandName
    colours: dict[Square, Colour] = field(default_factory=dict)  # White Squares are left out.
    gate_open: bool = False
    royal: str | None = None

    @classmethod
    def replay(cls, name: IslandName, events: Iterable[Event]) -> Self:
        """Rebuild this Island alone from a game's stream."""
        island = cls(name)
        for event in events:
            if isinstance(event, IslandEvent) and event.island == name:
                event.change(island)
        return island
