"""Phase 4: cattacking and mixing."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from ... import board
from ...board import SPIRIT, Size, Square
from ...events.base import Event
from ...events.taken import ActionTaken
from ...meeple import Meeple
from ...settings import other_choice
from ...table import Table
from ...words import counted
from ..articles import Why, rule
from ..meeple_action import Format1Action
from ..parameters import AnyMeeple, SquarePair, Token
from ..reach import A_KITTEN, Reach, to
from .common import OwnToken, carriers, put, recolour, spend_kitten

MIXES: dict[tuple[board.Colour | None, board.Colour | None], board.Colour] = {
    ("red", "yellow"): "orange",
    ("yellow", "turquoise"): "green",
    ("turquoise", "red"): "purple",
}
MIXES |= {(second, first): mixed for (first, second), mixed in MIXES.items()}
PIGMENTS = frozenset(first for first, _ in MIXES)


class Cattack(Format1Action, frozen=True):
    token: OwnToken
    victim: Annotated[str, AnyMeeple()]
    victim_token: Annotated[Size, Token(own=False, starred=False)]

    phase = 4
    needs = "kittens"
    reaches = (
        Reach("kittens", "own", by=(-1,), most=1),
        Reach("position", step=to(SPIRIT), toll=A_KITTEN),
    )

    def flaw(self) -> str | None:
        itself = (self.meeple, self.token) == (self.victim, self.victim_token)
        return "a Token can't cattack itself" if itself else None

    @rule("cattack.square", "The victim must share the cattacker's Square.")
    def together(self, state: Table, me: Meeple) -> Why:
        victim = state.meeples[self.victim]
        here, there = me.positions[self.token], victim.positions[self.victim_token]
        if here != there:
            return f"{self.token} is on {here} and the victim is on {there}"
        if victim.idle:
            return f"{self.victim} is idle, so their Tokens occupy no Square", "idling"
        return None

    @rule("cattack.fewer", "The victim must have fewer Kittens than the cattacker.")
    def is_stronger(self, state: Table, me: Meeple) -> Why:
        ours, theirs = me.kittens[self.token], state.meeples[self.victim].kittens[self.victim_token]
        if theirs < ours:
            return None
        return f"the victim has {counted(theirs, 'Kitten')}, no fewer than its {ours}"

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        sent_off = put(state.meeples[self.victim], self.victim_token, SPIRIT)
        return [*spend_kitten(me, self.token), sent_off]

    def deed(self) -> str:
        return f"{self.meeple} cattacked {self.victim}'s {self.victim_token} with {self.token}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [
            cls(me.name, token, victim.name, victim_token)
            for token in carriers(me)
            for victim in state.meeples.values()
            for victim_token in victim.tokens_at(me.positions[token])
            if victim is not me or victim_token != token
        ]


def _mixes_of(pigment: board.Colour) -> list[board.Colour]:
    return [mixed for pair, mixed in MIXES.items() if pigment in pair]


def _neighbour_changes(state: Table, square: int, end: Mapping[str, object]) -> bool:
    adjacent = board.neighbours(state.settings["adjacency"])[square]
    return any(end.get(f"square.{s}") != state.colour(s) for s in adjacent)


class Mix(Format1Action, frozen=True):
    squares: Annotated[tuple[Square, Square], SquarePair()]

    phase = 4
    reaches = (Reach("square", step=_mixes_of, only_if=_neighbour_changes, most=2),)

    @rule("mix.adjacent", "Only adjacent Squares mix.", "T D", "adjacency")
    def side_by_side(self, state: Table, me: Meeple) -> Why:
        (one, other), adjacency = self.squares, state.settings["adjacency"]
        if board.adjacent(one, other, adjacency):
            return None
        arguable = board.adjacent(one, other, other_choice("adjacency", adjacency))
        reason = f"{one} and {other} are not adjacent on the {adjacency}"
        return reason, "adjacency" if arguable else None

    @rule("mix.colours", "Only two different colours among red, yellow and turquoise mix.")
    def do_mix(self, state: Table, me: Meeple) -> Why:
        if self.mixed(state):
            return None
        one, other = self.squares
        return f"{one} is {state.colour(one)} and {other} is {state.colour(other)}, which don't mix"

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        mixed = self.mixed(state)
        return recolour(state, self.squares, mixed) if mixed else []

    def mixed(self, state: Table) -> board.Colour | None:
        return MIXES.get((state.colour(self.squares[0]), state.colour(self.squares[1])))

    def deed(self) -> str:
        return f"{self.meeple} mixed {self.squares[0]} and {self.squares[1]}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        neighbours, pairs = board.neighbours(state.settings["adjacency"]), []
        for island in state.islands.values():
            colours = island.colours
            for square, colour in colours.items():
                for other in neighbours[square] if colour in PIGMENTS else ():
                    if other > square and (colour, colours.get(other)) in MIXES:
                        pairs.append((square, other))
        return [cls(me.name, pair) for pair in sorted(pairs)]
