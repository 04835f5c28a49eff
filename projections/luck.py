"""Each Meeple's rolls against what their dice should give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from math import erfc, gcd, sqrt

from msgspec import Struct

from ..domain.dice import faces, possible_rolls
from ..domain.entry import Entry
from .throws import outcome, throws

EXACT_STEPS = 200_000  # About 60 rolls of six-sided dice. Past that, the normal curve is close.


class MeepleLuck(Struct, frozen=True):
    """`p` is how often fair dice give a mean at least so far from `expected`, either way.

    `assumed` and `impossible` count the rolls that are left out.
    """

    meeple: str
    rolls: int
    mean: float | None
    expected: float | None
    p: float | None
    assumed: int
    impossible: int


def luck(entries: Iterable[Entry]) -> list[MeepleLuck]:
    """Each Meeple's luck over pairs of dice. A reverted roll counts, but once if used again."""
    game = throws(entries)
    every = [*game.throws, *game.several]
    outcomes = {throw.number: outcome(throw.action) for throw in every}
    rolled: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    assumed: Counter[str] = Counter()
    impossible: Counter[str] = Counter()
    again = {t.retakes for t in every if outcomes[t.number] == outcomes.get(t.retakes or 0)}
    for throw in (throw for throw in every if throw.number not in again):
        for roll in (roll for roll in throw.action.rolls() if len(roll.numbers) == 2):
            if throw.assumed:
                assumed[throw.roller] += 1
            elif roll.numbers not in possible_rolls(throw.faces):
                impossible[throw.roller] += 1
            else:
                rolled[throw.roller].append((sum(roll.numbers), throw.faces))
    keys = {name: game.name_history.key(name) for name in game.state.meeples}
    return [
        _measured(name, rolled[key], assumed[key], impossible[key]) for name, key in keys.items()
    ]


def among(p: float, meeples: int) -> float:
    """How often at least one of that many Meeples, all with fair dice, gets a `p` so low."""
    return 1 - (1 - p) ** meeples


def _measured(name: str, rolls: list[tuple[int, str]], assumed: int, impossible: int) -> MeepleLuck:
    if not rolls:
        return MeepleLuck(name, 0, None, None, None, assumed, impossible)
    count, total = len(rolls), sum(total for total, _ in rolls)
    dice = Counter(dice for _, dice in rolls)
    expected = sum((_mean(pair) * times for pair, times in dice.items()), Fraction())
    gap = abs(total - expected)
    p = _exact(dice, expected, gap) or _normal(dice, gap)
    mean = total / count
    return MeepleLuck(name, count, mean, float(expected / count), min(p, 1.0), assumed, impossible)


@cache
def _chances(dice: str) -> dict[int, float]:
    totals = [*map(sum, product(*faces(dice)))]
    return {total: ways / len(totals) for total, ways in Counter(totals).items()}


def _mean(dice: str) -> Fraction:
    return sum((Fraction(sum(die), len(die)) for die in faces(dice)), Fraction())


def _exact(dice: Counter[str], expected: Fraction, gap: Fraction) -> float | None:
    """The chance of a total at least `gap` from `expected`, or None if that takes too long."""
    if not gap:
        return 1.0
    sums, steps = {0: 1.0}, 0
    for pair in dice.elements():
        chances = _chances(pair)
        if (steps := steps + len(sums) * len(chances)) > EXACT_STEPS:
            return None
        after: defaultdict[int, float] = defaultdict(float)
        for (so_far, reached), (total, chance) in product(sums.items(), chances.items()):
            after[so_far + total] += reached * chance
        sums = after
    return sum(chance for total, chance in sums.items() if abs(total - expected) >= gap)


def _normal(dice: Counter[str], gap: Fraction) -> float:
    variance, step = 0.0, 0
    for pair, times in dice.items():
        chances, mean = _chances(pair), float(_mean(pair))
        variance += times * sum(chance * (total - mean) ** 2 for total, chance in chances.items())
        lowest = min(chances)
        step = gcd(step, *(total - lowest for total in chances))
    # Sums come in steps, so the tail begins half a step before the one that was rolled.
    return erfc((float(gap) - step / 2) / sqrt(2 * variance))
