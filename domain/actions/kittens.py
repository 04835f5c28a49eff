"""The Turn actions that gain, share and spend Kittens."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self

from ..board import ISLAND_OF, ISLANDS, SIZES, SPIRIT, Count, Size, Square
from ..errors import MalformedError
from ..events.base import Event
from ..events.meeple import KittenAdopted, KittensTransferred
from ..events.verdicts import Breach
from ..meeple import Meeple
from ..rules.reach import Reach, to, turning
from ..state import State
from ..words import counted, listed
from .base import TokenAction
from .common import kitten_room, occupants, over_cap, put, recolour, spend_kitten, whereabouts

if TYPE_CHECKING:
    from ..entry import ActionTaken

PAINTED = 3


def carriers(meeple: Meeple) -> list[Size]:
    """The Tokens that hold a Kitten."""
    return [*filter(meeple.kittens.get, SIZES)]


class Adopt(TokenAction, frozen=True):
    phase = 1
    needs = "kittens"
    reaches = (Reach("kittens", "own"), Reach("square", step=turning("purple", "white")))

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return cls.for_each(meeple, state.tokens_over(meeple, ("purple",)))

    def deed(self) -> str:
        return f"{self.meeple} adopted a Kitten with {self.token}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        meeple = state.meeples[self.meeple]
        breaches = []
        if state.colour(meeple.positions[self.token]) != "purple":
            reason = f"{whereabouts(state, meeple, self.token)}, not purple"
            breaches.append(Breach("adopt.purple", reason))
        return breaches + over_cap(state, meeple, self.token, 1)

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        meeple = state.meeples[self.meeple]
        return [
            KittenAdopted(self.meeple, self.token, meeple.kittens[self.token] + 1),
            *recolour(state, [meeple.positions[self.token]], "white"),
        ]


class Give(TokenAction, frozen=True):
    to: Size
    kittens: Count

    phase = 3
    needs = "kittens"
    reaches = (Reach("kittens", "own"),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return [
            cls(meeple.name, token, to, 1)
            for token in carriers(meeple)
            for to in meeple.tokens_at(meeple.positions[token])
            if to != token
        ]

    def most(self, state: State) -> int:
        meeple = state.meeples[self.meeple]
        holds, room = meeple.kittens[self.token], kitten_room(state, meeple, self.to)
        return holds if room is None else min(holds, room)

    def latitude(self, state: State) -> dict[str, object]:
        return {"max_kittens": self.most(state)}

    def tokens(self) -> tuple[Size, ...]:
        return self.token, self.to

    def deed(self) -> str:
        kittens = counted(self.kittens, "Kitten")
        return f"{self.meeple} gave {kittens} from {self.token} to {self.to}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if self.kittens < 1:
            raise MalformedError("give takes 1 Kitten or more")
        if self.token == self.to:
            raise MalformedError(f"{self.token} can't give to itself")
        meeple = state.meeples[self.meeple]
        here, there = meeple.positions[self.token], meeple.positions[self.to]
        breaches = []
        if here != there:
            reason = f"{self.token} is on {here} and {self.to} is on {there}"
            breaches.append(Breach("give.square", reason))
        if (holds := meeple.kittens[self.token]) < self.kittens:
            breaches.append(Breach("give.kittens", f"{self.token} has {counted(holds, 'Kitten')}"))
        return breaches + over_cap(state, meeple, self.to, self.kittens)

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        holds = state.meeples[self.meeple].kittens
        left, gained = max(0, holds[self.token] - self.kittens), holds[self.to] + self.kittens
        return [KittensTransferred(self.meeple, self.kittens, self.token, left, self.to, gained)]


def paintable(state: State) -> list[int]:
    taken = state.occupied().union(state.islands["kittens"].colours)
    return [square for square in ISLANDS["kittens"].squares if square not in taken]


class Paint(TokenAction, frozen=True):
    squares: tuple[Square, ...]

    phase = 3
    needs = "kittens"
    reaches = (Reach("kittens", "own", range), Reach("square", step=turning("white", "purple")))

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        if not (tokens := carriers(meeple)):
            return []
        squares = tuple(paintable(state)[:PAINTED])
        return [cls(meeple.name, token, squares) for token in tokens]

    def latitude(self, state: State) -> dict[str, object]:
        return {"squares": paintable(state), "pick": PAINTED}

    def deed(self) -> str:
        return f"{self.meeple} painted {listed(self.squares)}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        squares = list(dict.fromkeys(self.squares))
        breaches = []
        if not state.meeples[self.meeple].kittens[self.token]:
            breaches.append(Breach("paint.kitten", f"{self.token} has no Kitten to spend"))
        if len(squares) != PAINTED or len(self.squares) != PAINTED:
            breaches.append(Breach("paint.squares", "it takes exactly three different Squares"))
        elif abroad := [square for square in squares if ISLAND_OF[square] != "kittens"]:
            reason = f"the Island of Kittens doesn't include {listed(abroad, 'or')}"
            breaches.append(Breach("paint.squares", reason, "islands"))
        if coloured := [f"{s} is {c}" for s in squares if (c := state.colour(s)) != "white"]:
            breaches.append(Breach("paint.white", f"{listed(coloured)}, not white"))
        occupied = state.occupied()
        if blocked := [square for square in squares if square in occupied]:
            breaches.append(Breach("paint.occupied", occupants(state, blocked)))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        spent = spend_kitten(state.meeples[self.meeple], self.token)
        return spent + recolour(state, dict.fromkeys(self.squares), "purple")


class Cattack(TokenAction, frozen=True):
    victim: str
    victim_token: Size

    phase = 4
    needs = "kittens"
    reaches = (Reach("kittens", "own", range), Reach("position", step=to(SPIRIT)))

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return [
            cls(meeple.name, token, victim.name, victim_token)
            for token in carriers(meeple)
            for victim in state.meeples.values()
            for victim_token in victim.tokens_at(meeple.positions[token])
            if victim is not meeple or victim_token != token
        ]

    def deed(self) -> str:
        return f"{self.meeple} cattacked {self.victim}'s {self.victim_token} with {self.token}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        if (self.meeple, self.token) == (self.victim, self.victim_token):
            raise MalformedError("a Token can't cattack itself")
        meeple, victim = state.meeples[self.meeple], state.meeples[self.victim]
        here, there = meeple.positions[self.token], victim.positions[self.victim_token]
        ours, theirs = meeple.kittens[self.token], victim.kittens[self.victim_token]
        breaches = []
        if here != there:
            reason = f"{self.token} is on {here} and the victim is on {there}"
            breaches.append(Breach("cattack.square", reason))
        elif victim.idle:
            reason = f"{self.victim} is idle, so their Tokens occupy no Square"
            breaches.append(Breach("cattack.square", reason, "idling"))
        if theirs >= ours:
            reason = f"the victim has {counted(theirs, 'Kitten')}, no fewer than its {ours}"
            breaches.append(Breach("cattack.fewer", reason))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        spent = spend_kitten(state.meeples[self.meeple], self.token)
        return [*spent, put(state.meeples[self.victim], self.victim_token, SPIRIT)]
