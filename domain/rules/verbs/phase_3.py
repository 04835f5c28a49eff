"""Phase 3: what follows from where the Tokens have landed."""

from collections.abc import Sequence
from typing import Annotated, Self

from ...board import ISLAND_OF, ISLANDS, SIZES, SPIRIT, Count, Size, Square
from ...events.base import Event
from ...events.meeple import KittensTransferred
from ...events.taken import ActionTaken
from ...meeple import Meeple
from ...table import Table
from ...words import counted, listed
from ..articles import Why, rule
from ..gates import landing
from ..meeple_action import Format1Action
from ..parameters import Amount, Flag, Squares, Token
from ..reach import A_KITTEN, Reach, turning
from .common import (
    OwnToken,
    carriers,
    kittens_cap,
    occupants,
    over_cap,
    put,
    recolour,
    spend_kitten,
    whereabouts,
)

FURTHEST_TELEPORT = 300
PAINTED = 3


def _last_on(state: Table, meeple: str, colour: str) -> Size | None:
    """Last, if it stands on a Square of the Island of Kittens with that colour."""
    last = state.last(meeple)
    if last is None:
        return None
    at = state.meeples[meeple].positions[last]
    return last if state.islands["kittens"].colours.get(at) == colour else None


def _last_is_off(state: Table, me: Meeple, colour: str) -> Why:
    if _last_on(state, me.name, colour):
        return None
    last = state.last(me.name)
    if last is None:
        return f"{me.name} has moved no Token in this Turn"
    at = me.positions[last]
    reason = f"the Token last moved must be on a {colour} Square of the Island of Kittens, and "
    maybe_held = at != SPIRIT and at == ISLANDS[ISLAND_OF[at]].gate
    return reason + whereabouts(state, me, last), "last" if maybe_held else None


class Hop(Format1Action, frozen=True):
    phase = 3
    needs = "kittens"
    mandatory = True
    reads_last = True
    reaches = (Reach("position", "last", over=frozenset(["green"])),)

    @rule("hop.green", "A hop needs Last on a green Square of the Island of Kittens.", "T D")
    def on_green(self, state: Table, me: Meeple) -> Why:
        return _last_is_off(state, me, "green")

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        last = _last_on(state, me.name, "green")
        if last is None:
            return []
        colours = state.islands["kittens"].colours
        ahead = [s for s, c in colours.items() if c == "green" and s > me.positions[last]]
        return [put(me, last, min(ahead, default=SPIRIT))]

    def deed(self) -> str:
        return f"{self.meeple} hopped"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [cls(me.name)] if _last_on(state, me.name, "green") else ()


HALT = Flag("halt", lambda teleport, s, me: teleport.landing(s, True) != teleport.landing(s, False))


class Teleport(Format1Action, frozen=True):
    to: Annotated[Size, Token(starred=False)]
    halt: Annotated[bool, HALT] = False

    phase = 3
    needs = "kittens"
    reads_last = True
    reaches = (Reach("position", "last", over=frozenset(["turquoise"])),)

    @rule(
        "teleport.turquoise",
        "A teleport needs Last on a turquoise Square of the Island of Kittens.",
        "T D",
    )
    def on_turquoise(self, state: Table, me: Meeple) -> Why:
        return _last_is_off(state, me, "turquoise")

    @rule("teleport.target", "A teleport makes for another Token, at 300 or lower.")
    def has_a_target(self, state: Table, me: Meeple) -> Why:
        if self.to == state.last(me.name):
            return f"{self.to} is itself the Token last moved"
        at = me.positions[self.to]
        return (
            f"{self.to} is on {at}, beyond {FURTHEST_TELEPORT}" if at > FURTHEST_TELEPORT else None
        )

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        last, to = state.last(me.name), self.landing(state, self.halt)
        return [] if last is None or to is None else [put(me, last, to)]

    def landing(self, state: Table, halt: bool) -> int | None:
        """Where Last comes to rest, if there is a Last."""
        last, me = state.last(self.meeple), state.meeples[self.meeple]
        return last and landing(state, me, me.positions[last], me.positions[self.to], halt)

    def deed(self) -> str:
        return f"{self.meeple} teleported to {self.to}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [cls(me.name, t) for t in SIZES] if _last_on(state, me.name, "turquoise") else ()


GIVEN = Amount("Kittens", "the Kittens to give", lambda give, _, me: me.kittens[give.token], 1)


class Give(Format1Action, frozen=True):
    token: OwnToken
    to: OwnToken
    kittens: Annotated[Count, GIVEN]

    phase = 3
    needs = "kittens"
    written = ("kittens", "token", "to")
    reaches = (Reach("kittens", "own", shared=True),)

    def flaw(self) -> str | None:
        if self.kittens < 1:
            return "give takes 1 Kitten or more"
        return f"{self.token} can't give to itself" if self.token == self.to else None

    @rule("give.square", "Kittens pass only between Tokens on one Square.")
    def together(self, state: Table, me: Meeple) -> Why:
        here, there = me.positions[self.token], me.positions[self.to]
        return None if here == there else f"{self.token} is on {here} and {self.to} is on {there}"

    @rule("give.kittens", "A Token gives no more Kittens than it has.")
    def has_them(self, state: Table, me: Meeple) -> Why:
        holds = me.kittens[self.token]
        return f"{self.token} has {counted(holds, 'Kitten')}" if holds < self.kittens else None

    @kittens_cap
    def has_room(self, state: Table, me: Meeple) -> Why:
        return over_cap(state, me, self.to, self.kittens)

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        holds = me.kittens
        left, gained = max(0, holds[self.token] - self.kittens), holds[self.to] + self.kittens
        return [KittensTransferred(me.name, self.kittens, self.token, left, self.to, gained)]

    def deed(self) -> str:
        kittens = counted(self.kittens, "Kitten")
        return f"{self.meeple} gave {kittens} from {self.token} to {self.to}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [
            cls(me.name, token, to, 1)
            for token in carriers(me)
            for to in me.tokens_at(me.positions[token])
            if to != token
        ]


def paintable(state: Table) -> list[int]:
    taken = state.occupied().union(state.islands["kittens"].colours)
    return [square for square in ISLANDS["kittens"].squares if square not in taken]


class Paint(Format1Action, frozen=True):
    token: OwnToken
    squares: Annotated[tuple[Square, ...], Squares(PAINTED, paintable)]

    phase = 3
    needs = "kittens"
    reaches = (
        Reach("kittens", "own", by=(-1,), most=1),
        Reach("square", step=turning("white", "purple"), most=PAINTED, toll=A_KITTEN, vacant=True),
    )

    @rule("paint.kitten", "Painting costs the Token a Kitten.")
    def has_a_kitten(self, state: Table, me: Meeple) -> Why:
        return None if me.kittens[self.token] else f"{self.token} has no Kitten to spend"

    @rule("paint.squares", "Painting takes three different Squares of the Island of Kittens.")
    def three_squares(self, state: Table, me: Meeple) -> Why:
        if not len(self.squares) == len(set(self.squares)) == PAINTED:
            return "it takes exactly three different Squares"
        if abroad := [square for square in self.squares if ISLAND_OF[square] != "kittens"]:
            return f"the Island of Kittens doesn't include {listed(abroad, 'or')}", "islands"
        return None

    @rule("paint.white", "Only white Squares are painted.")
    def all_white(self, state: Table, me: Meeple) -> Why:
        squares = dict.fromkeys(self.squares)
        coloured = [f"{s} is {c}" for s in squares if (c := state.colour(s)) != "white"]
        return f"{listed(coloured)}, not white" if coloured else None

    @rule("paint.occupied", "A Square that holds a Token can't be painted.")
    def all_free(self, state: Table, me: Meeple) -> Why:
        occupied = state.occupied()
        return occupants(state, [s for s in dict.fromkeys(self.squares) if s in occupied]) or None

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return spend_kitten(me, self.token) + recolour(state, dict.fromkeys(self.squares), "purple")

    def deed(self) -> str:
        return f"{self.meeple} painted {listed(self.squares)}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        if not (tokens := carriers(me)):
            return ()
        squares = tuple(paintable(state)[:PAINTED])
        return [cls(me.name, token, squares) for token in tokens]
