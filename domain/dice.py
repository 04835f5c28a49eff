"""Dice Types, their faces, and the source of chance that callers supply."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

DiceType = Literal["blue-white", "red-silver", "orange-yellow", "green-turquoise", "purple-black"]
DICE_TYPES: tuple[DiceType, ...] = get_args(DiceType)
SICHERMAN = "1,2,2,3,3,4/1,3,4,5,6,8"

Roll = tuple[int, int]
Source = Literal["here", "reported"]
Chance = Callable[[int], int]
"""Given n, an even pick from 0 to n - 1."""


class HeldRoll(Struct, frozen=True, omit_defaults=True):
    """What was rolled for a reverted action, kept for when that action is retaken.

    It comes back in that `round`. Edition 1 recorded neither that nor the `action`.
    """

    meeple: str
    purpose: str
    numbers: tuple[int, ...]
    round: int | None = None
    action: int | None = None


@lru_cache(maxsize=64)
def faces(dice: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The two dice of a `dice.TYPE` setting."""
    first, second = (tuple(map(int, die.split(","))) for die in dice.split("/"))
    return first, second


@lru_cache(maxsize=64)
def possible_rolls(dice: str) -> frozenset[Roll]:
    """Every roll of these dice, written in either order."""
    first, second = faces(dice)
    return frozenset(roll for a in first for b in second for roll in ((a, b), (b, a)))


def roll(dice: str, chance: Chance) -> Roll:
    first, second = faces(dice)
    return first[chance(len(first))], second[chance(len(second))]
