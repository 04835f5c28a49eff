"""The Meeple aggregate: one player's Tokens, Sprint and Hand."""

from collections.abc import Iterable
from datetime import date
from typing import Self

from msgspec import Struct, field

from .board import SIZES, SQUARES, IslandName, Position, Size
from .dice import DiceType
from .errors import NotFoundError
from .events.base import Event
from .events.meeple import MeepleEvent, MeepleJoined

FULL_SPRINT = 6


class Meeple(Struct):
    name: str
    dice: DiceType = "blue-white"
    sprint: int = FULL_SPRINT
    hand: tuple[int, ...] = ()
    claimed: bool = False
    idle: bool = False
    positions: dict[Size, Position] = field(default_factory=lambda: dict.fromkeys(SIZES, 1))
    kittens: dict[Size, int] = field(default_factory=lambda: dict.fromkeys(SIZES, 0))
    coloured_on: set[date] = field(default_factory=set)

    @classmethod
    def replay(cls, name: str, events: Iterable[Event]) -> Self:
        """Rebuild this Meeple alone from a game's stream."""
        meeple = None
        for event in events:
            if isinstance(event, MeepleJoined) and event.meeple == name:
                meeple = cls(name, event.dice)
            elif meeple and isinstance(event, MeepleEvent) and event.meeple == name:
                event.change(meeple)
        if meeple is None:
            raise NotFoundError(f"no Meeple named {name} has joined")
        return meeple

    def tokens_at(self, position: int) -> list[Size]:
        if position not in self.positions.values():
            return []
        return [token for token, at in self.positions.items() if at == position]

    def is_on(self, island: IslandName) -> bool:
        return not SQUARES[island].isdisjoint(self.positions.values())

    def tokens_on(self, island: IslandName) -> list[Size]:
        return [token for token, at in self.positions.items() if at in SQUARES[island]]
