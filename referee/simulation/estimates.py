"""Means and shares with 95% confidence intervals that hold for rare things too.

A few games may miss what is rare, and then they look surer than they are. So each end of an
interval is worked out as if one more game had been played, and had gone far that way.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import ceil, erfc, exp, floor, lgamma, log, log1p, sqrt
from operator import add

from msgspec import Struct
from msgspec.structs import replace

DIGITS = 4
TAIL = 0.025
Z = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
FALSE_ALARMS = 0.05  # Of whole reports, however many measures they have.
MOST_COUNTED = 100  # Games that differ. Past it, the normal curve is as good as counting.
STEPS = 20  # Larger differences are scaled to so many sizes, which keeps the count quick and exact.


class Estimate(Struct, frozen=True):
    """A mean or share over `n` games. With too few, the interval is None, or the value too.

    `total` is the sum over those games: for a share, how many of them it happened in. `constant`
    says that every one of them gave the same.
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
    """The share of games with a hit, and Clopper and Pearson's exact interval."""
    games = +Counter({1: hits, 0: n - hits})
    return _estimate(games, _ends(games, 0, 1))


def share_difference(differences: Counter[int]) -> Estimate:
    """The change in a share, over paired games that gained (1), lost (-1) or kept (0) it."""
    return _estimate(differences, _ends(differences, -1, 1))


def mean(values: Counter[int], per: int = 1) -> Estimate:
    """The mean of the values divided by `per`. If none is negative, neither is the interval."""
    if values.total() < 2:
        return _estimate(values, None, per)
    step = max(1, _deviation(values))
    if min(values) < 0:
        return _estimate(values, _open_ends(values, min(values) - step, max(values) + step), per)
    low, high = _open_ends(values, max(0, min(values) - step), max(values) + step)
    return _estimate(values, (max(0, low), high), per)


def mean_difference(differences: Counter[int], sides: list[Counter[int]], per: int = 1) -> Estimate:
    """The mean difference of paired games. Once they part, they vary as much as the `sides`."""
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
    """The interval of values with no known limits, widened to Student's if that is wider."""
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


def student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    # Fisher's expansion, which is within 0.002 from here on.
    first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    return Z + first / freedom + second / freedom**2


def beta_low(a: float, b: float) -> float:
    """The beta distribution's 2.5% point, by bisection from Cantelli's bound."""
    high = a / (a + b)
    low = max(0, high - sqrt(high * (1 - high) / (a + b + 1) / TAIL))
    for _ in range(18):
        middle = (low + high) / 2
        low, high = (middle, high) if _beta_below(middle, a, b) < TAIL else (low, middle)
    return low


def _beta_below(x: float, a: float, b: float) -> float:
    """The incomplete beta function's continued fraction, which settles fast below the mean."""
    upper, lower = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    fraction, m = lower, 0
    while m == 0 or abs(upper * lower - 1) > 1e-8:
        m += 1
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            upper, lower = 1 + term / upper, 1 / (1 + term * lower)
            fraction *= upper * lower
    return fraction / a * exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b))


def p_value(differences: Counter[int]) -> float:
    """The chance of so large a total difference if the rule does nothing: a sign-flip test.

    It is the share of all ways of signing the differences whose sum is as far from 0 as ours.
    """
    moved = {difference: games for difference, games in differences.items() if difference}
    if not moved:
        return 1
    if sum(moved.values()) > MOST_COUNTED:
        total = sum(difference * games for difference, games in moved.items())
        squares = sum(difference**2 * games for difference, games in moved.items())
        return erfc(max(0, abs(total) - 1) / sqrt(2 * squares))
    step = ceil(max(map(abs, moved)) / STEPS)
    gains, losses = (
        [ceil(abs(one) / step) for one in Counter(moved).elements() if one * sign > 0]
        for sign in (1, -1)
    )
    ways = [1] + [0] * min(sum(gains), sum(losses))  # In which the rarer sign has each sum.
    for size in gains + losses:
        ways[size:] = map(add, ways[size:], ways[:])
    return min(1, 2 * sum(ways) / (1 << len(gains + losses)))


def beyond_chance(differences: Mapping[str, Counter[int]]) -> set[str]:
    """The measures that changed, by Holm's method. Those that never differ aren't counted."""
    tested = sorted((p_value(games), id) for id, games in differences.items() if any(games))
    found: set[str] = set()
    for p, id in tested:
        if p > FALSE_ALARMS / (len(tested) - len(found)):
            break
        found.add(id)
    return found


def fewest_games(measures: int) -> int:
    """The fewest games in which a change in one of so many measures could show."""
    games = 1
    while p_value(Counter({1: games})) > FALSE_ALARMS / measures:
        games += 1
    return games
