"""Phase 2: moving, rusting, and building a Hand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Self

from ... import board
from ...board import SIZES, Count
from ...dice import Roll
from ...events.base import Event
from ...events.meeple import HandDrawn, HandReset, SprintChanged, TokenMoved
from ...events.taken import ActionTaken
from ...hands import FULL_HAND
from ...meeple import Meeple
from ...table import Table
from ...words import commas, counted
from ..articles import Why, rule
from ..gates import landing
from ..meeple_action import Format1Action
from ..parameters import Amount, Dice, Flag
from ..reach import Reach
from .common import OwnToken, original, recolour, whereabouts

MOVES = {token: f"move {token}" for token in SIZES}  # As the Turn's record notes them.
RUSTS: dict[board.Colour | None, board.Colour] = {
    "yellow": "orange",
    "orange": "silver",
    "silver": "black",
}


def _could_pass_a_gate(move: "Move", state: Table, me: Meeple) -> bool:
    at, far = me.positions[move.token], board.LAST_SQUARE
    return landing(state, me, at, far, True) != landing(state, me, at, far, False)


SPRINT = Amount("Sprint", "the Sprint to spend", lambda _, __, me: me.sprint, keyword="sprint")


class Move(Format1Action, frozen=True):
    token: OwnToken
    dice: Annotated[Roll | None, Dice()] = None
    sprint: Annotated[Count, SPRINT] = 0
    halt: Annotated[bool, Flag("halt", _could_pass_a_gate)] = False

    phase = 2
    limit = "token"
    mandatory = True
    moves = "token"
    reaches = (Reach("position", "token"), Reach("sprint", "own", range))

    @rule("move.sprint", "A move spends no more Sprint than the Meeple has.")
    def has_the_sprint(self, state: Table, me: Meeple) -> Why:
        return f"their Sprint is only {me.sprint}" if self.sprint > me.sprint else None

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        assert self.dice is not None
        at = me.positions[self.token]
        to = landing(state, me, at, at + self.dice[0] + self.dice[1] + self.sprint, self.halt)
        events: list[Event] = [TokenMoved(me.name, self.token, at, to)]
        if self.sprint and me.sprint:
            events.append(SprintChanged(me.name, max(0, me.sprint - self.sprint)))
        return events

    def deed(self) -> str:
        roll = f" by {self.dice[0]}+{self.dice[1]}" if self.dice else ""
        sprint = f" with {self.sprint} Sprint" if self.sprint else ""
        return f"{self.meeple} moved {self.token}{roll}{sprint}"

    @classmethod
    def is_compulsory(cls, state: Table) -> bool:
        every_token = state.rules.settings["must-move"] == "all"
        return every_token or set(state.turn.used).isdisjoint(MOVES.values())

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return cls._unmoved(me.name, state.turn.used)

    @classmethod
    @lru_cache(maxsize=1024)
    def _unmoved(cls, meeple: str, used: tuple[str, ...]) -> Sequence[Self]:
        return tuple(cls(meeple, token) for token, use in MOVES.items() if use not in used)


class Rust(Format1Action, frozen=True):
    token: OwnToken

    phase = 2
    mandatory = True
    reaches = (Reach("square", step=lambda was: [RUSTS.get(was, was)], most=1),)

    @rule("rust.colour", "Only yellow, orange and silver Squares rust.")
    def can_rust(self, state: Table, me: Meeple) -> Why:
        if state.colour(me.positions[self.token]) in RUSTS:
            return None
        return f"{whereabouts(state, me, self.token)}, not yellow, orange or silver"

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        at = me.positions[self.token]
        rusted = RUSTS.get(state.colour(at))
        return recolour(state, [at], rusted) if rusted else []

    def deed(self) -> str:
        return f"{self.meeple} rusted the Square under {self.token}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        tokens = state.tokens_over(me, RUSTS)
        return [cls(me.name, token) for token in tokens] if tokens else ()


def has_room(me: Meeple) -> bool:
    return len(me.hand) + 2 <= FULL_HAND


class HandAction(Format1Action, frozen=True):
    """Drawing and discarding share one limit."""

    phase = 2
    needs = "kahuna"
    reaches = (Reach("hand", "own"),)

    def over_limit(self, state: Table, me: Meeple) -> Why:
        used = state.turn.used.count("draw") + state.turn.used.count("discard")
        if original(state):
            return ("this Turn has had its one draw or discard", "kahuna") if used else None
        if used < (tokens := len(me.tokens_on("kahuna"))):
            return None
        which = f"that is draw or discard number {used + 1} of the Turn"
        return f"{which}, with {counted(tokens, 'Token')} on Kahuna", "hand-limit"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [cls(me.name)] if me.is_on("kahuna") else ()


class Draw(HandAction, frozen=True):
    dice: Annotated[Roll | None, Dice()] = None

    @rule("hand.full", "A draw needs a Hand of four numbers or fewer.")
    def hand_has_room(self, state: Table, me: Meeple) -> Why:
        if has_room(me):
            return None
        return f"their Hand already has {len(me.hand)} numbers, {commas(me.hand)}"

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        assert self.dice is not None
        return [HandDrawn(me.name, me.hand + self.dice)] if has_room(me) else []

    def deed(self) -> str:
        return f"{self.meeple} drew" + (f" {self.dice[0]} and {self.dice[1]}" if self.dice else "")


class Discard(HandAction, frozen=True):
    @rule(
        "hand.empty",
        "Under the original Kahuna rule, an empty Hand can't be discarded.",
        "T",
        "kahuna",
    )
    def has_a_hand(self, state: Table, me: Meeple) -> Why:
        return ("it is already empty", "kahuna") if original(state) and not me.hand else None

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return [HandReset(me.name)]

    def deed(self) -> str:
        return f"{self.meeple} discarded their Hand"
