"""Phase 1: before any Token moves."""

from collections.abc import Sequence
from typing import Self

from ...board import ISLANDS
from ...events.base import Event
from ...events.meeple import KittenAdopted
from ...events.taken import ActionTaken
from ...meeple import Meeple
from ...table import Table
from ..articles import Why, rule
from ..meeple_action import Format1Action
from ..reach import Reach, to, turning
from .common import OwnToken, kittens_cap, over_cap, put, recolour, whereabouts

KITTENS_GATE = ISLANDS["kittens"].gate
RETREAT_TO = 90


class Adopt(Format1Action, frozen=True):
    token: OwnToken

    phase = 1
    needs = "kittens"
    reaches = (
        Reach("kittens", "own", by=(1,), most=1),
        Reach("square", step=turning("purple", "white"), most=1, underfoot=True),
    )

    @rule("adopt.purple", "A Token adopts only on a purple Square.")
    def on_purple(self, state: Table, me: Meeple) -> Why:
        if state.colour(me.positions[self.token]) == "purple":
            return None
        return f"{whereabouts(state, me, self.token)}, not purple"

    @kittens_cap
    def has_room(self, state: Table, me: Meeple) -> Why:
        return over_cap(state, me, self.token, 1)

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return [
            KittenAdopted(me.name, self.token, me.kittens[self.token] + 1),
            *recolour(state, [me.positions[self.token]], "white"),
        ]

    def deed(self) -> str:
        return f"{self.meeple} adopted a Kitten with {self.token}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        tokens = state.tokens_over(me, ("purple",))
        return [cls(me.name, token) for token in tokens] if tokens else ()


class Retreat(Format1Action, frozen=True):
    token: OwnToken

    phase = 1
    needs = "kittens"
    moves = "token"
    reaches = (Reach("position", "token", to(RETREAT_TO)),)

    @rule("retreat.gate", "A Token retreats only from Square 100.")
    def on_the_gate(self, state: Table, me: Meeple) -> Why:
        if (at := me.positions[self.token]) == KITTENS_GATE:
            return None
        return f"{self.token} is on {at}, not the Gate at {KITTENS_GATE}"

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return [put(me, self.token, RETREAT_TO)]

    def deed(self) -> str:
        return f"{self.meeple} retreated {self.token} to {RETREAT_TO}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        tokens = me.tokens_at(KITTENS_GATE)
        return [cls(me.name, token) for token in tokens] if tokens else ()
