"""Means and shares with 95% confidence intervals, from exact counts."""

from collections import Counter
from fractions import Fraction
from math import sqrt

from msgspec import Struct

Z = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
DIGITS = 4


class Estimate(Struct, frozen=True):
    """Over `n` games. With too few, the interval is None, or the value too."""

    value: float | None
    low: float | None
    high: float | None
    n: int


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    # Fisher's expansion, which is within 0.002 from here on.
    first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    return Z + first / freedom + second / freedom**2


def mean(values: Counter[int], per: int = 1) -> Estimate:
    """Student's interval for the mean of each value divided by `per`."""
    n = values.total()
    if n == 0:
        return Estimate(None, None, None, 0)
    centre = Fraction(sum(value * times for value, times in values.items()), n)
    if n == 1:
        return Estimate(round(float(centre / per), DIGITS), None, None, 1)
    variance = sum((value - centre) ** 2 * times for value, times in values.items()) / (n - 1)
    reach = _student(n - 1) * sqrt(variance / n)
    value, low, high = (round((centre + side * reach) / per, DIGITS) for side in (0, -1, 1))
    return Estimate(value, low, high, n)


def share(hits: int, n: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%."""
    if n == 0:
        return Estimate(None, None, None, 0)
    centre = (hits + Z * Z / 2) / (n + Z * Z)
    reach = Z * sqrt(hits * (n - hits) / n + Z * Z / 4) / (n + Z * Z)
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Estimate(round(hits / n, DIGITS), round(low, DIGITS), round(high, DIGITS), n)


def share_difference(differences: Counter[int]) -> Estimate:
    """For paired games that gained (1), lost (-1) or kept (0) something: Agresti and Min's."""
    n = differences.total()
    if n == 0:
        return Estimate(None, None, None, 0)
    gained, lost, size = differences[1] + 0.5, differences[-1] + 0.5, n + 2
    centre, reach = (
        (gained - lost) / size,
        Z * sqrt(gained + lost - (gained - lost) ** 2 / size) / size,
    )
    low, high = max(-1.0, centre - reach), min(1.0, centre + reach)
    return Estimate(round((gained - lost) / n, DIGITS), round(low, DIGITS), round(high, DIGITS), n)
