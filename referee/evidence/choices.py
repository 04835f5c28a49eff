"""The ways to fill in a verb's arguments, from their types. The judge says which are legal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any, get_type_hints

from msgspec.structs import replace

from ...domain import dice
from ...domain.actions import Action, Colour, MeepleAction
from ...domain.board import COLOURS, ISLANDS, SIZES, Count, IslandName, Size, Square
from ...domain.state import State

MOST_SQUARES = 12  # Of those that an edit changed, to try in every combination.
_SQUARES, _PAIR = tuple[Square, ...], tuple[Square, Square]


@cache
def _arguments(verb: type[Action]) -> dict[str, Any]:
    hints = get_type_hints(verb, include_extras=True)
    return {name: hints[name] for name in verb.__struct_fields__ if name != "meeple"}


def every_action(
    verb: type[MeepleAction], actor: str, state: State, squares: Sequence[int]
) -> Iterator[MeepleAction]:
    """With no regard for the rules, and with amounts, flags and rolls still to be chosen."""
    choices: dict[Any, Iterable[object]] = {
        Size: SIZES,
        IslandName: ISLANDS,
        str: state.meeples,
        bool: [False],
        Count: [0],
        Square: squares,
        _PAIR: list(combinations(squares[:MOST_SQUARES], 2)),
        _SQUARES: [()],
    }
    for values in product(*(choices.get(kind, [None]) for kind in _arguments(verb).values())):
        yield verb(actor, *values)


def variations(action: Action, squares: Sequence[int], most: int, flags: bool) -> Iterator[Action]:
    """The action with each choice of Squares, each amount up to `most`, and perhaps each flag."""
    free: dict[str, Iterable[object]] = {}
    for name, kind in _arguments(type(action)).items():
        if kind is bool and flags:
            free[name] = (False, True)
        elif kind == Count:
            free[name] = range(most + 1)
        elif kind == _SQUARES:
            sizes = [len(given)] if (given := getattr(action, name)) else (3, 4, 2, 1)
            free[name] = [c for size in sizes for c in combinations(squares[:MOST_SQUARES], size)]
    for values in product(*free.values()):
        yield replace(action, **dict(zip(free, values, strict=True)))


def every_roll(action: Action, state: State) -> list[Action]:
    """The action with each result that its dice could show."""
    if isinstance(action, Colour):
        return [replace(action, colour=colour) for colour in COLOURS]
    assert isinstance(action, MeepleAction)
    return [replace(action, dice=roll) for roll in _rolls(state.dice(state.meeples[action.meeple]))]


@cache
def _rolls(faces: str) -> list[dice.Roll]:
    unordered = {(min(roll), max(roll)): roll for roll in product(*dice.faces(faces))}
    return [(first, second) for first, second in unordered.values()]
