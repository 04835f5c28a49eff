"""A whole game at one moment: its aggregates, and what belongs to none of them."""

from collections.abc import Container
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field

from .board import ISLAND_OF, ISLANDS, Colour, IslandName, Size
from .dice import DiceType
from .island import Island
from .meeple import Meeple
from .settings import DEFAULTS, DICE_SETTING


class Turn(Struct):
    """The record of the Turn under way."""

    phase: int = 1
    used: tuple[str, ...] = ()
    last: Size | None = None
    began: datetime | None = None


class HeldRoll(Struct, frozen=True):
    """What was rolled for a reverted action, kept for when that action is retaken."""

    meeple: str
    purpose: str
    numbers: tuple[int, ...]


class State(Struct):
    """Only events change a State."""

    action: int = 0
    time: datetime | None = None  # Of the latest action that gave one.
    round: int = 0
    order: tuple[str, ...] = ()
    turn: Turn = field(default_factory=Turn)
    royal_hand: tuple[int, ...] = ()
    last_penalty: datetime | None = None
    held: tuple[HeldRoll, ...] = ()
    settings: dict[str, str] = field(default_factory=DEFAULTS.copy)
    meeples: dict[str, Meeple] = field(default_factory=dict)
    islands: dict[IslandName, Island] = field(
        default_factory=lambda: {name: Island(name) for name in ISLANDS}
    )

    @property
    def current(self) -> str | None:
        return self.order[0] if self.order else None

    @property
    def all_crowned(self) -> bool:
        """Every Major Island has a Royal, which began the real game's endgame."""
        return None not in [island.royal for island in self.islands.values()]

    def colour(self, position: int) -> Colour | None:
        """None on Spirit Island."""
        if not position:
            return None
        return self.islands[ISLAND_OF[position]].colours.get(position, "white")

    def tokens_over(self, meeple: Meeple, colours: Container[Colour | None]) -> list[Size]:
        """The Meeple's Tokens that stand on one of those colours, white not among them."""
        tokens = []
        for token, at in meeple.positions.items():
            if at and self.islands[ISLAND_OF[at]].colours.get(at) in colours:
                tokens.append(token)
        return tokens

    def active(self) -> list[Meeple]:
        return [meeple for meeple in self.meeples.values() if not meeple.idle]

    def occupied(self) -> set[int]:
        """The Positions that hold a Token. Those of idle Meeples are in nobody's way."""
        occupied: set[int] = set()
        for meeple in self.meeples.values():
            if not meeple.idle:
                occupied.update(meeple.positions.values())
        return occupied

    def crowns(self, meeple: str) -> list[IslandName]:
        return [name for name, island in self.islands.items() if island.royal == meeple]

    def last(self, meeple: str) -> Size | None:
        """Only the Current Meeple has a Last."""
        return self.turn.last if self.order and self.order[0] == meeple else None

    def dice(self, meeple: Meeple) -> str:
        return self.settings[DICE_SETTING[meeple.dice]]

    def apply(self, event: Any) -> None:
        event.apply(self)

    def advance(self, entry: Any) -> None:
        entry.apply(self)

    def facts_of(self, event: Any) -> tuple[str, ...]:
        """The names of the facts that an event, just applied, has assigned."""
        return tuple(event.facts())

    def seat(self, name: str, dice: DiceType) -> None:
        self.meeples[name] = Meeple(name, dice)

    def copy(self) -> "State":
        return msgspec.json.decode(msgspec.json.encode(self), type=State)
