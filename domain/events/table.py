"""The events of the game as a whole: rolls, rounds, Turns, the Royal Hand and the rules."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from ..board import Colour, Count, Size
from ..dice import HeldRoll, Source
from ..hands import Hand
from .base import Event, NewerEvent, Value, Witness

Moment = Annotated[datetime, Meta(tz=True)]
Phase = Annotated[int, Meta(ge=1, le=6)]


class DiceRolled(Witness, frozen=True, tag="dice.rolled.v1"):
    """Two numbers for a move or a draw; one, of 1-1000, for a place in a round."""

    meeple: str
    numbers: tuple[int, ...]
    source: Source


class ColourRolled(Witness, frozen=True, tag="colour.rolled.v1"):
    meeple: str
    colour: Colour
    source: Source


class RoundChanged(Event, frozen=True, tag="round.changed.v1"):
    round: Count

    def facts(self) -> tuple[str, ...]:
        return ("round",)


class OrderChanged(Event, frozen=True, tag="order.changed.v1"):
    order: tuple[str, ...]

    def facts(self) -> tuple[str, ...]:
        return ("order",)


class TurnBegan(Event, frozen=True, tag="turn.began.v1"):
    """With no Meeple, it is the wait for the next round that began."""

    meeple: str | None
    time: Moment | None


class TurnAdvanced(Event, frozen=True, tag="turn.advanced.v1"):
    phase: Phase
    used: str
    last: Size | None


class TurnRestored(Event, frozen=True, tag="turn.restored.v1"):
    phase: Phase
    used: tuple[str, ...]
    last: Size | None
    began: Moment | None


class PenaltyClockSet(Event, frozen=True, tag="penalty-clock.set.v1"):
    time: Moment | None


class RoyalHandChanged(Event, frozen=True):
    hand: Hand

    def facts(self) -> tuple[str, ...]:
        return ("royal-hand",)


class RoyalHandCorrected(RoyalHandChanged, frozen=True, tag="royal-hand.corrected.v1"):
    pass


class RoyalHandClaimed(RoyalHandChanged, frozen=True, tag="royal-hand.claimed.v1"):
    meeple: str


class RuleAmended(Event, frozen=True, tag="rule.amended.v1"):
    setting: str
    value: str

    def facts(self) -> tuple[str, ...]:
        return (f"rule.{self.setting}",)


class HoldingChanged(Event, frozen=True):
    roll: HeldRoll

    @property
    def format(self) -> int:
        return 1 if self.roll.round is None else 2


class RollHeld(HoldingChanged, frozen=True, tag="roll.held.v1"):
    pass


class RollReleased(HoldingChanged, frozen=True, tag="roll.released.v1"):
    pass


class GameValueChanged(NewerEvent, frozen=True, tag="game-value.changed.v1"):
    name: str
    value: Value

    def facts(self) -> tuple[str, ...]:
        return (self.name,)


class AmendmentEnacted(NewerEvent, frozen=True, tag="amendment.enacted.v1"):
    """`action` is the one that enacted it, which a ruling that brings it back leaves as it was."""

    name: str
    text: str
    action: int


class AmendmentWithdrawn(NewerEvent, frozen=True, tag="amendment.withdrawn.v1"):
    """A ruling took it out of force."""

    name: str
