"""Means and shares with 95% confidence intervals that hold for rare things too.

A few games may miss what is rare, and then they look surer than they are. So each end of an
interval is worked out as if one more game had been played, and had gone far that way.
"""

from collections import Counter
from fractions import Fraction
from math import ceil, floor, sqrt

from msgspec import Struct
from msgspec.structs import replace

from .quantiles import beta_low, student

DIGITS = 4


class Estimate(Struct, frozen=True):
    """Over `n` games. With too few, the interval is None, or the value too.

    `total` is the sum over those games: for a share, how many of them it happened in.
    `constant` says that every one of them gave the same.
    """

    value: float | None
    low: float | None
    high: float | None
    n: int
    total: int = 0
    constant: bool = False

    @property
    def never(self) -> bool:
        """Every game gave 0."""
        return self.constant and not self.total

    def within(self, most: float | None) -> "Estimate":
        """With its interval cut to what is possible: no further from 0 than `most`."""
        if most is None or self.low is None or self.high is None:
            return self
        most = round(most, DIGITS)
        return replace(self, low=max(self.low, -most), high=min(self.high, most))


def share(hits: int, n: int) -> Estimate:
    """This comes to Clopper and Pearson's exact interval."""
    games = +Counter({1: hits, 0: n - hits})
    return _estimate(games, _ends(games, 0, 1))


def share_difference(differences: Counter[int]) -> Estimate:
    """For paired games that gained (1), lost (-1) or kept (0) something."""
    return _estimate(differences, _ends(differences, -1, 1))


def mean(values: Counter[int], per: int = 1) -> Estimate:
    """Of each value divided by `per`. What was never negative is taken to be a count."""
    if values.total() < 2:
        return _estimate(values, None, per)
    step = max(1, _deviation(values))
    if min(values) < 0:
        return _estimate(values, _open_ends(values, min(values) - step, max(values) + step), per)
    low, high = _open_ends(values, max(0, min(values) - step), max(values) + step)
    return _estimate(values, (max(0, low), high), per)


def mean_difference(differences: Counter[int], sides: list[Counter[int]], per: int = 1) -> Estimate:
    """Paired games are often the same until they part, and then differ as any two games do."""
    if differences.total() < 2:
        return _estimate(differences, None, per)
    step = max(1, *map(_deviation, (differences, *sides)))
    ends = _open_ends(differences, min(differences) - step, max(differences) + step)
    return _estimate(differences, ends, per)


def _estimate(values: Counter[int], ends: tuple[float, float] | None, per: int = 1) -> Estimate:
    n, total, unit = values.total(), sum(v * times for v, times in values.items()), 10**DIGITS
    value = round(total / n / per, DIGITS) if n else None
    if not (n and ends):
        return Estimate(value, None, None, n, total, constant=n == 1)
    # Outwards, so that no number of games rounds an interval away.
    low, high = floor(ends[0] / per * unit) / unit, ceil(ends[1] / per * unit) / unit
    return Estimate(value, low, high, n, total, constant=len(values) == 1)


def _open_ends(values: Counter[int], least: float, most: float) -> tuple[float, float]:
    """With no known limits, a few games say little of the spread: Student's allows for that."""
    n = values.total()
    deviation = max(_deviation(values), 1 / n)  # A few whole numbers may well all tie.
    centre, reach = _moments(values)[0], student(n - 1) * deviation / sqrt(n)
    low, high = _ends(values, least, most)
    return min(low, centre - reach), max(high, centre + reach)


def _ends(values: Counter[int], least: float, most: float) -> tuple[float, float]:
    mirrored = Counter({-value: times for value, times in values.items()})
    return _low_end(values, least), -_low_end(mirrored, -most)


def _low_end(values: Counter[int], least: float) -> float:
    """Add a game of `least`, and weigh all the games at random: how low can their mean go?

    That mean is taken to follow the beta distribution of the same range, centre and variance.
    """
    span = max(values, default=least) - least
    if not span:
        return least
    n, (centre, variance) = values.total(), _moments(values)
    height = (centre - least) / span
    middle = height * n / (n + 1)
    scatter = (variance / span**2 + height**2 / (n + 1)) * n / (n + 1) / (n + 2)
    size = middle * (1 - middle) / scatter - 1
    return least + span * beta_low(middle * size, (1 - middle) * size)


def _moments(values: Counter[int]) -> tuple[float, float]:
    n = values.total()
    centre = Fraction(sum(value * times for value, times in values.items()), n)
    squares = Fraction(sum(value**2 * times for value, times in values.items()), n)
    return float(centre), float(squares - centre**2)


def _deviation(values: Counter[int]) -> float:
    return sqrt(_moments(values)[1] * values.total() / (values.total() - 1))
