"""What never changes about the board: Squares, Islands, colours and Token sizes."""

from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

LAST_SQUARE = 399
SPIRIT = 0  # The one Square of Spirit Island, which is not Major and has no colour.
ROW = 10

Square = Annotated[int, Meta(ge=1, le=LAST_SQUARE)]
Position = Annotated[int, Meta(ge=SPIRIT, le=LAST_SQUARE)]
Count = Annotated[int, Meta(ge=0)]
Size = Literal["small", "medium", "big"]
IslandName = Literal["kittens", "kahuna", "forbidden", "hellapagos"]
Colour = Literal[
    "white", "red", "green", "silver", "yellow", "turquoise", "magenta", "orange", "purple", "black"
]

SIZES: tuple[Size, ...] = get_args(Size)
COLOURS: tuple[Colour, ...] = get_args(Colour)


class IslandRange(NamedTuple):
    """Where a Major Island lies. Its Gate is its highest Square."""

    title: str
    lowest: int
    gate: int

    @property
    def heading(self) -> str:
        return self.title.removeprefix("the ")

    @property
    def squares(self) -> range:
        return range(self.lowest, self.gate + 1)


ISLANDS: dict[IslandName, IslandRange] = {
    "kittens": IslandRange("the Island of Kittens", 1, 100),
    "kahuna": IslandRange("Kahuna", 101, 200),
    "forbidden": IslandRange("Forbidden Island", 201, 300),
    "hellapagos": IslandRange("Hellapagos", 301, LAST_SQUARE),
}
SQUARES = {island: frozenset(span.squares) for island, span in ISLANDS.items()}
ISLAND_OF: dict[int, IslandName] = {
    square: island for island, span in ISLANDS.items() for square in span.squares
}


def grid_cell(square: int) -> tuple[int, int]:
    """The row and column of a Square, as its Island snakes in rows of ten."""
    row, step = divmod(square - ISLANDS[ISLAND_OF[square]].lowest, ROW)
    return row, ROW - 1 - step if row % 2 else step


def next_above(square: int, adjacency: str) -> tuple[int, ...]:
    """The higher Squares adjacent to this one: the next, and on a grid the one a row on."""
    island = ISLAND_OF[square]
    steps = {1}
    if adjacency == "grid":
        steps.add(2 * (ROW - (square - ISLANDS[island].lowest) % ROW) - 1)
    return tuple(square + step for step in sorted(steps) if ISLAND_OF.get(square + step) == island)


@cache
def neighbours(adjacency: str) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {square: [] for square in ISLAND_OF}
    for square in ISLAND_OF:
        for other in next_above(square, adjacency):
            found[square].append(other)
            found[other].append(square)
    return found


def adjacent(one: int, other: int, adjacency: str) -> bool:
    return max(one, other) in next_above(min(one, other), adjacency)
