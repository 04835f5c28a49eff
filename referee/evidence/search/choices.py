"""The ways to fill in a verb's arguments, from their types. The judge says which are legal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice, product
from typing import Any

from ....domain import dice
from ....domain.board import COLOURS
from ....domain.rules.legal import free_ranges
from ....domain.rules.meeple_action import MeepleAction
from ....domain.rules.parameters import (
    Amount,
    Flag,
    OneSquare,
    RolledColour,
    SingleRoll,
    SquarePair,
    Squares,
)
from ....domain.rules.verb import Verb
from ....domain.rules.verbs import Move
from ....domain.state import State

MOST_SQUARES = 12  # Of those that an edit changed, to try in every combination.
MOST_ROLLS = 2_000  # To try for one action.
MOST_IN_A_FOUL = 12  # Sprint spent, or Kittens given.


def every_action(
    verb: Verb, actor: str, state: State, squares: Sequence[int], words: Sequence[str] = ()
) -> Iterator[MeepleAction]:
    """With no regard for the rules, on these Squares and words. What is free is still to choose."""
    choices: dict[str, Sequence[object]] = dict.fromkeys(verb.words, words)
    for name, kind in verb.parameters.items():
        if isinstance(kind, OneSquare):
            choices[name] = squares
        elif isinstance(kind, SquarePair):
            choices[name] = list(combinations(squares[:MOST_SQUARES], 2))
        elif isinstance(kind, Squares):
            choices[name] = [()]
    return verb.every_action(state, actor, choices)


def bounds(verb: Verb, action: MeepleAction, state: State) -> Mapping[str, Any]:
    """Its leeway. Squares come from the page, so they aren't all tested for what is legal."""
    pools = {n: kind.pool(state) for n, kind in verb.free.items() if isinstance(kind, Squares)}
    if len(pools) == len(verb.free):
        return pools
    return free_ranges(verb, action, state, state.meeples[action.meeple])


def variations(
    verb: Verb, action: MeepleAction, squares: Sequence[int], leeway: Mapping[str, Any] | None
) -> Iterator[MeepleAction]:
    """The action with each choice of what is free, within its leeway; with none, well beyond."""
    free: dict[str, Iterable[object]] = {}
    for name, kind in verb.free.items():
        if isinstance(kind, Flag):
            free[name] = (False, True) if leeway is None or leeway[name] else (False,)
        elif isinstance(kind, Amount):
            free[name] = range(
                kind.lowest, (MOST_IN_A_FOUL if leeway is None else leeway[name]) + 1
            )
        elif isinstance(kind, Squares):
            sizes = [kind.pick] if leeway else (kind.pick, kind.pick + 1, *range(1, kind.pick))
            pool = [s for s in squares[:MOST_SQUARES] if leeway is None or s in leeway[name]]
            picks = (pick for size in sizes for pick in combinations(pool, size))
            free[name] = [tuple(sorted(pick)) for pick in picks]
    for values in product(*free.values()):
        yield action.having(**dict(zip(free, values, strict=True)))


def every_roll(verb: Verb, action: MeepleAction, state: State) -> list[MeepleAction]:
    """The action with each result that its dice could show, up to `MOST_ROLLS`."""
    rolls = _rolls(state.dice(state.meeples[action.meeple]), by_sum=verb.make is Move)
    results: dict[str, Sequence[object]] = dict.fromkeys(verb.dice, rolls)
    results |= {n: COLOURS for n, kind in verb.parameters.items() if isinstance(kind, RolledColour)}
    results |= {n: k.faces for n, k in verb.parameters.items() if isinstance(k, SingleRoll)}
    each = islice(product(*results.values()), MOST_ROLLS)
    return [action.having(**dict(zip(results, roll, strict=True))) for roll in each]


@cache
def _rolls(faces: str, by_sum: bool) -> list[dice.Roll]:
    """One for each pair of numbers, or if only their sum matters, for each sum."""
    unordered = {(min(roll), max(roll)): roll for roll in product(*dice.faces(faces))}
    kept: dict[object, dice.Roll] = {}
    for first, second in unordered.values():
        kept.setdefault(first + second if by_sum else (first, second), (first, second))
    return list(kept.values())
