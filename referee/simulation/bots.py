"""What a bot is, the random one, and how others are found by name."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from math import floor
from pathlib import Path
from random import Random
from runpy import run_path
from typing import Protocol, cast

from ...domain.board import LAST_SQUARE
from ...domain.dice import Chance
from ...domain.errors import MalformedError, unknown
from ...domain.rules.legal import Legal
from ...domain.rules.meeple_action import MeepleAction
from ...domain.state import State
from .greedy import GreedyBot


class Bot(Protocol):
    """A player of one Meeple in one game, made with no arguments.

    It must leave `state` as it is, and take any randomness from `chance`.
    """

    def act(self, state: State, legal: Legal, chance: Chance) -> MeepleAction | str:
        """One of `legal`, or a line such as `move small sprint 2`. The dice are rolled for it."""

    def colour(
        self, state: State, meeple: str, free: Callable[[int], bool], chance: Chance
    ) -> int | None:
        """After its Turn: a Square that is `free`, to roll a colour for, or None."""


def seeded(*parts: object) -> Chance:
    """Seeded dice. They use only `random()`, which gives the same numbers in every Python."""
    draw = Random("/".join(map(str, parts))).random
    return lambda sides: floor(draw() * sides)


class RandomBot:
    """Picks evenly among the verbs that it can use, then among the ways to use that verb."""

    def act(self, state: State, legal: Legal, chance: Chance) -> MeepleAction:
        return legal.pick(chance, vary=True)

    def colour(
        self, state: State, meeple: str, free: Callable[[int], bool], chance: Chance
    ) -> int | None:
        square = 1 + chance(LAST_SQUARE)
        return square if free(square) else None


BOTS: dict[str, Callable[[], Bot]] = {"greedy": GreedyBot, "random": RandomBot}


@cache
def bot_named(name: str) -> Callable[[], Bot]:
    """The bot called `greedy`, `random`, `module:Class` or `file.py:Class`."""
    if name in BOTS:
        return BOTS[name]
    home, colon, attribute = name.rpartition(":")
    if not colon:
        raise MalformedError(f"{unknown('bot', name, BOTS)} (your own is FILE.py:CLASS)")
    try:
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        names = run_path(home) if home.endswith(".py") else vars(import_module(home))
    except Exception as error:
        raise MalformedError(f"can't load the bot {name} in {Path.cwd()}: {error!r}") from None
    if not hasattr(names.get(attribute), "act"):
        raise MalformedError(f"{home} has no class {attribute} with an `act` method")
    return cast("Callable[[], Bot]", names[attribute])
