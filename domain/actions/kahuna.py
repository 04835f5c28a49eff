"""The actions that build a Hand and claim the Royal Hand."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self

from ..dice import Chance, Roll
from ..events.base import Event
from ..events.island import RoyalChanged
from ..events.meeple import HandDrawn, HandReset, WorthinessChanged
from ..events.table import DiceRolled, RoyalHandClaimed
from ..events.verdicts import Breach
from ..hands import FULL_HAND, describe, rank
from ..meeple import Meeple
from ..rules.gates import barring_crowns
from ..rules.reach import Reach
from ..settings import other_choice
from ..state import HeldRoll, State
from ..words import commas, counted
from .base import TurnAction
from .common import impossible_roll, roll_for

if TYPE_CHECKING:
    from ..entry import ActionTaken


def original(state: State) -> bool:
    return state.settings["kahuna"] == "original"


def has_room(meeple: Meeple) -> bool:
    return len(meeple.hand) + 2 <= FULL_HAND


def is_higher(hand: Sequence[int], state: State, other_number: str) -> bool:
    return rank(hand, other_number).beats(rank(state.royal_hand, other_number))


class HandAction(TurnAction, frozen=True):
    """Drawing and discarding share one limit."""

    phase = 2
    needs = "kahuna"
    reaches = (Reach("hand", "own"),)

    def over_limit(self, state: State) -> Breach | None:
        meeple, record = state.meeples[self.meeple], state.turn.used
        used = record.count("draw") + record.count("discard")
        tokens = len(meeple.tokens_on("kahuna"))
        if used < (1 if original(state) else tokens):
            return None
        if original(state):
            return Breach("turn.once", "this Turn has had its one draw or discard", "kahuna")
        reason = (
            f"that is draw or discard number {used + 1} of the Turn, "
            f"with {counted(tokens, 'Token')} on Kahuna"
        )
        return Breach("turn.once", reason, "hand-limit")


class Draw(HandAction, frozen=True):
    dice: Roll | None = None

    def deed(self) -> str:
        return f"{self.meeple} drew" + (f" {self.dice[0]} and {self.dice[1]}" if self.dice else "")

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return super().candidates(state, meeple) if has_room(meeple) else []

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        meeple = state.meeples[self.meeple]
        breaches = impossible_roll(state, meeple, self.dice) if self.dice else []
        if not has_room(meeple):
            reason = f"their Hand already has {len(meeple.hand)} numbers, {commas(meeple.hand)}"
            breaches.append(Breach("hand.full", reason))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        assert self.dice is not None
        events: list[Event] = [DiceRolled(self.meeple, self.dice, taken.source)]
        if has_room(meeple := state.meeples[self.meeple]):
            events.append(HandDrawn(self.meeple, meeple.hand + self.dice))
        return events

    @property
    def unrolled(self) -> bool:
        return self.dice is None

    def rolled(self, state: State, chance: Chance) -> Self:
        return type(self)(self.meeple, roll_for(state, self.meeple, self.verb, chance))

    def rolls(self) -> Sequence[HeldRoll]:
        return [HeldRoll(self.meeple, self.verb, self.dice)] if self.dice else ()


class Discard(HandAction, frozen=True):
    def deed(self) -> str:
        return f"{self.meeple} discarded their Hand"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if original(state) and not state.meeples[self.meeple].hand:
            return [Breach("hand.empty", "it is already empty", "kahuna")]
        return ()

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [HandReset(self.meeple)]


class Claim(TurnAction, frozen=True):
    phase = 5
    needs = "kahuna"
    freed_by = ("kahuna", "original")
    reaches = (Reach("royal-hand"), Reach("claimed", "own"), Reach("royal"))

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        higher = meeple.hand and is_higher(meeple.hand, state, state.settings["other-number"])
        return [cls(meeple.name)] if higher else []

    def deed(self) -> str:
        return f"{self.meeple} claimed the Royal Hand"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        hand, royal = state.meeples[self.meeple].hand, state.royal_hand
        reading = state.settings["other-number"]
        if is_higher(hand, state, reading):
            return ()
        other = other_choice("other-number", reading)
        rests_on = None
        if len(hand) < FULL_HAND:
            rests_on = "unranked"
        elif is_higher(hand, state, other):
            rests_on = "other-number"
        reason = (
            f"their Hand, {describe(hand, reading)}, "
            f"is not above the Royal Hand, {describe(royal, reading)}"
        )
        return [Breach("claim.rank", reason, rests_on)]

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        meeple = state.meeples[self.meeple]
        events: list[Event] = [RoyalHandClaimed(meeple.hand, self.meeple)]
        if not meeple.claimed:
            events.append(WorthinessChanged(self.meeple, True))
        if original(state) and not barring_crowns(state, self.meeple, "kahuna"):
            events.append(RoyalChanged("kahuna", self.meeple))
        return events
