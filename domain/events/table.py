"""The events of the game as a whole: rolls, rounds, Turns, the Royal Hand and the rules."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from ..board import Colour, Count, Size
from ..dice import Source
from ..hands import Hand
from ..state import HeldRoll, State, Turn
from .base import Event

Moment = Annotated[datetime, Meta(tz=True)]
Phase = Annotated[int, Meta(ge=1, le=6)]


class DiceRolled(Event, frozen=True, tag="dice.rolled.v1"):
    """Two numbers for a move or a draw; one, of 1-1000, for a place in a round."""

    meeple: str
    numbers: tuple[int, ...]
    source: Source


class ColourRolled(Event, frozen=True, tag="colour.rolled.v1"):
    meeple: str
    colour: Colour
    source: Source


class RoundChanged(Event, frozen=True, tag="round.changed.v1"):
    round: Count

    def apply(self, state: State) -> None:
        state.round = self.round

    def facts(self) -> tuple[str, ...]:
        return ("round",)


class OrderChanged(Event, frozen=True, tag="order.changed.v1"):
    order: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.order = self.order

    def facts(self) -> tuple[str, ...]:
        return ("order",)


class TurnBegan(Event, frozen=True, tag="turn.began.v1"):
    """With no Meeple, it is the wait for the next round that began."""

    meeple: str | None
    time: Moment | None

    def apply(self, state: State) -> None:
        state.turn = Turn(began=self.time)


class TurnAdvanced(Event, frozen=True, tag="turn.advanced.v1"):
    phase: Phase
    used: str
    last: Size | None

    def apply(self, state: State) -> None:
        turn = state.turn
        turn.phase = self.phase
        turn.used += (self.used,)
        turn.last = self.last


class TurnRestored(Event, frozen=True, tag="turn.restored.v1"):
    phase: Phase
    used: tuple[str, ...]
    last: Size | None
    began: Moment | None

    def apply(self, state: State) -> None:
        state.turn = Turn(self.phase, self.used, self.last, self.began)


class PenaltyClockSet(Event, frozen=True, tag="penalty-clock.set.v1"):
    time: Moment | None

    def apply(self, state: State) -> None:
        state.last_penalty = self.time


class RoyalHandCorrected(Event, frozen=True, tag="royal-hand.corrected.v1"):
    hand: Hand

    def apply(self, state: State) -> None:
        state.royal_hand = self.hand

    def facts(self) -> tuple[str, ...]:
        return ("royal-hand",)


class RoyalHandClaimed(RoyalHandCorrected, frozen=True, tag="royal-hand.claimed.v1"):
    meeple: str


class RuleAmended(Event, frozen=True, tag="rule.amended.v1"):
    setting: str
    value: str

    def apply(self, state: State) -> None:
        state.settings[self.setting] = self.value

    def facts(self) -> tuple[str, ...]:
        return (f"rule.{self.setting}",)


class RollHeld(Event, frozen=True, tag="roll.held.v1"):
    roll: HeldRoll

    def apply(self, state: State) -> None:
        state.held += (self.roll,)


class RollReleased(Event, frozen=True, tag="roll.released.v1"):
    roll: HeldRoll

    def apply(self, state: State) -> None:
        index = state.held.index(self.roll)
        state.held = state.held[:index] + state.held[index + 1 :]
