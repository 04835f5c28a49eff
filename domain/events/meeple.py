"""The events of the Meeple aggregate."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from ..board import SIZES, Count, Position, Size
from ..dice import DiceType
from ..hands import Hand
from .base import Event

if TYPE_CHECKING:
    from ..meeple import Meeple
    from ..state import State


class MeepleJoined(Event, frozen=True, tag="meeple.joined.v1"):
    meeple: str
    dice: DiceType

    def apply(self, state: State) -> None:
        state.seat(self.meeple, self.dice)

    def facts(self) -> tuple[str, ...]:
        of_tokens = (f"{size}.{part}" for size in SIZES for part in ("position", "kittens"))
        parts = ("sprint", "hand", "dice", "claimed", "idle", *of_tokens)
        return tuple(f"{self.meeple}.{part}" for part in parts)


class MeepleEvent(Event, frozen=True):
    meeple: str

    def apply(self, state: State) -> None:
        self.change(state.meeples[self.meeple])

    def change(self, meeple: Meeple) -> None:
        raise NotImplementedError


class TokenMoved(MeepleEvent, frozen=True, tag="token.moved.v1"):
    token: Size
    origin: Position
    to: Position

    def change(self, meeple: Meeple) -> None:
        meeple.positions[self.token] = self.to

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.token}.position",)


class SprintChanged(MeepleEvent, frozen=True, tag="sprint.changed.v1"):
    sprint: Count

    def change(self, meeple: Meeple) -> None:
        meeple.sprint = self.sprint

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.sprint",)


class KittensCorrected(MeepleEvent, frozen=True, tag="kittens.corrected.v1"):
    token: Size
    holds: Count

    def change(self, meeple: Meeple) -> None:
        meeple.kittens[self.token] = self.holds

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.token}.kittens",)


class KittenAdopted(KittensCorrected, frozen=True, tag="kitten.adopted.v1"):
    pass


class KittenSpent(KittensCorrected, frozen=True, tag="kitten.spent.v1"):
    pass


class KittensTransferred(MeepleEvent, frozen=True, tag="kittens.transferred.v1"):
    count: Count
    giver: Size
    giver_holds: Count
    receiver: Size
    receiver_holds: Count

    def change(self, meeple: Meeple) -> None:
        meeple.kittens[self.giver] = self.giver_holds
        meeple.kittens[self.receiver] = self.receiver_holds

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.{self.giver}.kittens", f"{self.meeple}.{self.receiver}.kittens")


class HandCorrected(MeepleEvent, frozen=True, tag="hand.corrected.v1"):
    hand: Hand

    def change(self, meeple: Meeple) -> None:
        meeple.hand = self.hand

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.hand",)


class HandDrawn(HandCorrected, frozen=True, tag="hand.drawn.v1"):
    pass


class HandReset(MeepleEvent, frozen=True, tag="hand.reset.v1"):
    def change(self, meeple: Meeple) -> None:
        meeple.hand = ()

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.hand",)


class WorthinessChanged(MeepleEvent, frozen=True, tag="worthiness.changed.v1"):
    """Whether they have ever claimed the Royal Hand."""

    claimed: bool

    def change(self, meeple: Meeple) -> None:
        meeple.claimed = self.claimed

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.claimed",)


class DiceTypeChanged(MeepleEvent, frozen=True, tag="dice-type.changed.v1"):
    dice: DiceType

    def change(self, meeple: Meeple) -> None:
        meeple.dice = self.dice

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.dice",)


class IdlenessChanged(MeepleEvent, frozen=True, tag="idleness.changed.v1"):
    idle: bool

    def change(self, meeple: Meeple) -> None:
        meeple.idle = self.idle

    def facts(self) -> tuple[str, ...]:
        return (f"{self.meeple}.idle",)


class ColourDayUsed(MeepleEvent, frozen=True, tag="colour-day.used.v1"):
    day: date

    def change(self, meeple: Meeple) -> None:
        meeple.coloured_on.add(self.day)


class ColourDayFreed(MeepleEvent, frozen=True, tag="colour-day.freed.v1"):
    day: date

    def change(self, meeple: Meeple) -> None:
        meeple.coloured_on.discard(self.day)
