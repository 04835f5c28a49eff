"""The actions that change a Square's colour without a Kitten."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self

from .. import board
from ..dice import Chance
from ..events.base import Event
from ..events.meeple import ColourDayUsed
from ..events.table import ColourRolled
from ..events.verdicts import Breach
from ..meeple import Meeple
from ..rules.reach import Reach, turning
from ..settings import other_choice
from ..state import HeldRoll, State
from .base import MeepleAction, TokenAction, TurnAction, held_roll
from .common import occupants, recolour, whereabouts

if TYPE_CHECKING:
    from ..entry import ActionTaken

RUSTS: dict[board.Colour | None, board.Colour] = {
    "yellow": "orange",
    "orange": "silver",
    "silver": "black",
}
MIXES: dict[tuple[board.Colour | None, board.Colour | None], board.Colour] = {
    ("red", "yellow"): "orange",
    ("yellow", "turquoise"): "green",
    ("turquoise", "red"): "purple",
}
MIXES |= {(second, first): mixed for (first, second), mixed in MIXES.items()}
PIGMENTS = frozenset(first for first, _ in MIXES)
NEXT_ABOVE = {
    adjacency: {square: board.next_above(square, adjacency) for square in board.ISLAND_OF}
    for adjacency in ("track", "grid")
}
NEIGHBOURS = {
    adjacency: {
        s: (*above[s], *(t for t in range(s - 19, s) if s in above.get(t, ()))) for s in above
    }
    for adjacency, above in NEXT_ABOVE.items()
}


class Rust(TokenAction, frozen=True):
    phase = 2
    mandatory = True
    reaches = (Reach("square", step=lambda was: [RUSTS.get(was, was)]),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        return cls.for_each(meeple, state.tokens_over(meeple, RUSTS))

    def deed(self) -> str:
        return f"{self.meeple} rusted the Square under {self.token}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        meeple = state.meeples[self.meeple]
        if state.colour(meeple.positions[self.token]) in RUSTS:
            return ()
        reason = f"{whereabouts(state, meeple, self.token)}, not yellow, orange or silver"
        return [Breach("rust.colour", reason)]

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        at = state.meeples[self.meeple].positions[self.token]
        rusted = RUSTS.get(state.colour(at))
        return recolour(state, [at], rusted) if rusted else []


def _mixes_of(pigment: board.Colour) -> list[board.Colour]:
    return [mixed for pair, mixed in MIXES.items() if pigment in pair]


def _neighbour_changes(state: State, square: int, end: Mapping[str, object]) -> bool:
    adjacent = NEIGHBOURS[state.settings["adjacency"]][square]
    return any(end.get(f"square.{s}") != state.colour(s) for s in adjacent)


class Mix(TurnAction, frozen=True):
    squares: tuple[board.Square, board.Square]

    phase = 4
    reaches = (Reach("square", step=_mixes_of, only_if=_neighbour_changes),)

    @classmethod
    def candidates(cls, state: State, meeple: Meeple) -> list[Self]:
        above, pairs = NEXT_ABOVE[state.settings["adjacency"]], []
        for island in state.islands.values():
            pigments = {s: colour for s, colour in island.colours.items() if colour in PIGMENTS}
            for square, colour in pigments.items():
                for other in above[square]:
                    if other in pigments and (colour, pigments[other]) in MIXES:
                        pairs.append((square, other))
        return [cls(meeple.name, pair) for pair in sorted(pairs)]

    def mixed(self, state: State) -> board.Colour | None:
        return MIXES.get((state.colour(self.squares[0]), state.colour(self.squares[1])))

    def deed(self) -> str:
        return f"{self.meeple} mixed {self.squares[0]} and {self.squares[1]}"

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        one, other = self.squares
        adjacency = state.settings["adjacency"]
        breaches = []
        if not board.adjacent(one, other, adjacency):
            arguable = board.adjacent(one, other, other_choice("adjacency", adjacency))
            reason = f"{one} and {other} are not adjacent on the {adjacency}"
            breaches.append(Breach("mix.adjacent", reason, "adjacency" if arguable else None))
        if not self.mixed(state):
            colours = f"{one} is {state.colour(one)} and {other} is {state.colour(other)}"
            breaches.append(Breach("mix.colours", f"{colours}, which don't mix"))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        mixed = self.mixed(state)
        return recolour(state, self.squares, mixed) if mixed else []


class Colour(MeepleAction, frozen=True):
    """Outside the Turn: once a day, a white Square takes a rolled colour."""

    square: board.Square
    colour: board.Colour | None = None

    reaches = (Reach("square", step=turning("white", *board.COLOURS)),)

    def deed(self) -> str:
        return f"{self.meeple} coloured {self.square} {self.colour or ''}".rstrip()

    def conditions(self, state: State, time: datetime | None) -> Sequence[Breach]:
        breaches = []
        if state.current == self.meeple:
            breaches.append(Breach("colour.current", "they are the Current Meeple"))
        if (colour := state.colour(self.square)) != "white":
            breaches.append(Breach("colour.white", f"{self.square} is {colour}, not white"))
        if self.square in state.occupied():
            breaches.append(Breach("colour.occupied", occupants(state, [self.square])))
        if time and time.date() in state.meeples[self.meeple].coloured_on:
            reason = f"they have already coloured a Square on {time.date()} (UTC)"
            breaches.append(Breach("colour.daily", reason))
        return breaches

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        assert self.colour is not None
        events = [
            ColourRolled(self.meeple, self.colour, taken.source),
            *recolour(state, [self.square], self.colour),
        ]
        if taken.time:
            events.append(ColourDayUsed(self.meeple, taken.time.date()))
        return events

    @property
    def unrolled(self) -> bool:
        return self.colour is None

    def rolled(self, state: State, chance: Chance) -> Self:
        (face,) = held_roll(state, self.meeple, self.verb) or (chance(len(board.COLOURS)),)
        return type(self)(self.meeple, self.square, board.COLOURS[face])

    def rolls(self) -> Sequence[HeldRoll]:
        if self.colour is None:
            return ()
        return [HeldRoll(self.meeple, self.verb, (board.COLOURS.index(self.colour),))]
