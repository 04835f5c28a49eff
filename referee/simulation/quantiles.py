"""Where two distributions leave 2.5% in a tail. The standard library has neither."""

from math import exp, lgamma, log, log1p, sqrt

TAIL = 0.025
Z = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)


def student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    # Fisher's expansion, which is within 0.002 from here on.
    first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    return Z + first / freedom + second / freedom**2


def beta_low(a: float, b: float) -> float:
    """By halving, from as far below the mean as Cantelli's inequality lets it lie."""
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
