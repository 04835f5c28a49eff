"""The ways to fill in a verb's arguments, from their types. The judge says which are legal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

from ...domain import dice
from ...domain.board import COLOURS
from ...domain.rules.leeway import leeway
from ...domain.rules.parameters import Amount, Flag, OneSquare, RolledColour, SquarePair, Squares
from ...domain.rules.play import MeepleAction
from ...domain.rules.verb import Verb
from ...domain.state import State

MOST_SQUARES = 12  # Of those that an edit changed, to try in every combination.
MOST_IN_A_FOUL = 12  # Sprint spent, or Kittens given.


def every_action(
    verb: Verb, actor: str, state: State, squares: Sequence[int]
) -> Iterator[MeepleAction]:
    """With no regard for the rules, on these Squares, and with what is free still to be chosen."""
    choices: dict[str, Sequence[object]] = {}
    for name, kind in verb.parameters.items():
        if isinstance(kind, OneSquare):
            choices[name] = squares
        elif isinstance(kind, SquarePair):
            choices[name] = list(combinations(squares[:MOST_SQUARES], 2))
        elif isinstance(kind, Squares):
            choices[name] = [()]
    return verb.every_action(state, actor, choices)


def has_too_many_ways(verb: Verb, state: State) -> bool:
    """Whether its candidates may leave out a legal one."""
    actors = [state.meeples[name] for name in state.order[:1]] if verb.phase else state.active()
    return any(verb.is_cut_short(state, actor) for actor in actors)


def bounds(verb: Verb, action: MeepleAction, state: State) -> Mapping[str, Any]:
    """Its leeway. Squares come from the page, so the dear list of all legal ones isn't made."""
    if all(isinstance(kind, Squares) for kind in verb.free.values()):
        return dict.fromkeys(verb.free, ())
    return leeway(verb, action, state, state.meeples[action.meeple])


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
            free[name] = [c for size in sizes for c in combinations(squares[:MOST_SQUARES], size)]
    for values in product(*free.values()):
        yield action.having(**dict(zip(free, values, strict=True)))


def every_roll(verb: Verb, action: MeepleAction, state: State) -> list[MeepleAction]:
    """The action with each result that its dice could show."""
    results: dict[str, Sequence[object]] = dict.fromkeys(
        verb.dice, _rolls(state.dice(state.meeples[action.meeple]))
    )
    results |= {n: COLOURS for n, kind in verb.parameters.items() if isinstance(kind, RolledColour)}
    return [action.having(**dict(zip(results, r, strict=True))) for r in product(*results.values())]


@cache
def _rolls(faces: str) -> list[dice.Roll]:
    unordered = {(min(roll), max(roll)): roll for roll in product(*dice.faces(faces))}
    return [(first, second) for first, second in unordered.values()]
