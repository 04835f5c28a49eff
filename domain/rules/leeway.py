"""What a player may vary in a legal action, and stay legal. The verb's own conditions say."""

from bisect import bisect_left
from typing import Any

from ..dice import Chance
from ..meeple import Meeple
from ..table import Table
from .parameters import Amount, Flag, Squares
from .play import MeepleAction
from .verb import Verb

FLAGGED_ONE_IN = 10


def leeway(verb: Verb, action: MeepleAction, state: Table, me: Meeple) -> dict[str, Any]:
    """For each free argument: its highest amount, whether its flag matters, or its Squares."""
    found: dict[str, Any] = {}
    for name, kind in verb.free.items():
        if isinstance(kind, Amount):
            found[name] = _most(verb, action, state, me, name, kind)
        elif isinstance(kind, Flag):
            found[name] = bool(kind.matters(action, state, me))
        elif isinstance(kind, Squares):
            found[name] = _pool(verb, action, state, me, name, kind)
    return found


def _pool(
    verb: Verb, action: MeepleAction, state: Table, me: Meeple, name: str, kind: Squares
) -> list[int]:
    pool, chosen = kind.pool(state), getattr(action, name)
    if not verb.amended:
        return pool
    tries = ((square, action.having(**{name: (square, *chosen[1:])})) for square in pool)
    return [square for square, way in tries if square in chosen or verb.allows(way, state, me)]


def _most(
    verb: Verb, action: MeepleAction, state: Table, me: Meeple, name: str, kind: Amount
) -> int:
    def is_too_much(amount: int) -> bool:
        return not verb.allows(action.having(**{name: amount}), state, me)

    amounts = range(getattr(action, name), kind.most(action, state, me) + 1)
    if not amounts or not is_too_much(amounts[-1]):
        return amounts[-1] if amounts else amounts.start
    if verb.amended:  # What an amendment allows may have gaps.
        return next(n for n in reversed(amounts[:1000]) if not is_too_much(n))
    return amounts[bisect_left(amounts, True, key=is_too_much) - 1]


def varied(
    verb: Verb, action: MeepleAction, state: Table, me: Meeple, chance: Chance
) -> MeepleAction:
    """A legal action, with each free argument chosen at random within its leeway."""
    chosen: dict[str, object] = {}
    for name, kind in verb.free.items():
        if type(kind) is Amount:
            least = getattr(action, name)
            chosen[name] = least + chance(_most(verb, action, state, me, name, kind) - least + 1)
        elif type(kind) is Flag:
            chosen[name] = not chance(FLAGGED_ONE_IN)
        elif type(kind) is Squares and len(pool := kind.pool(state)) >= kind.pick:
            chosen[name] = tuple(pool.pop(chance(len(pool))) for _ in range(kind.pick))
    way = action.having(**chosen)
    return action if verb.amended and not verb.allows(way, state, me) else way
