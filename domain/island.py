"""The Island aggregate: one Major Island's colours, Gate and Royal."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from .board import ISLANDS, Colour, IslandName, Square
from .errors import NotFoundError, unknown
from .events.base import Event, only_events
from .events.island import GateSet, IslandEvent, RoyalChanged, SquareRecoloured
from .events.meeple import MeepleRenamed


class Island(Struct):
    name: IslandName
    colours: dict[Square, Colour] = field(default_factory=dict)  # White Squares are left out.
    gate_open: bool = False
    royal: str | None = None

    @classmethod
    def replay(cls, name: IslandName, stream: Iterable[Event]) -> Self:
        """Rebuild this Island alone from a game's events."""
        if name not in ISLANDS:
            raise NotFoundError(unknown("Island", name, ISLANDS))
        island = cls(name)
        for event in only_events(stream):
            if isinstance(event, IslandEvent) and event.island == name:
                island.apply(event)
            elif isinstance(event, MeepleRenamed):
                island = island.renamed(event)
        return island

    def apply(self, event: IslandEvent) -> None:
        match event:
            case SquareRecoloured(colour="white"):
                self.colours.pop(event.square, None)
            case SquareRecoloured():
                self.colours[event.square] = event.colour
            case GateSet():
                self.gate_open = event.open
            case RoyalChanged():
                self.royal = event.royal
            case _:
                raise TypeError(f"{event.topic} is no event of an Island's")

    def renamed(self, event: MeepleRenamed) -> Self:
        return replace(self, royal=self.royal and event.new_name(self.royal))

    def copy(self) -> Self:
        return type(self)(self.name, self.colours.copy(), self.gate_open, self.royal)
