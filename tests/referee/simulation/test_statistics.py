"""Intervals and tests, against distributions whose truth is known."""

from collections import Counter
from itertools import product
from math import comb, exp, factorial
from random import Random

import pytest

from boardgamia.referee.simulation.estimates import (
    beyond_chance,
    fewest_games,
    mean,
    mean_difference,
    p_value,
    share,
    share_difference,
)


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def poisson(rate):
    return {count: exp(-rate) * rate**count / factorial(count) for count in range(30)}


def geometric(chance):
    return {count: chance * (1 - chance) ** count for count in range(200)}


def draws(random, odds, games):
    return random.choices(list(odds), list(odds.values()), k=games)


def expected(odds):
    return sum(value * chance for value, chance in odds.items())


def test_a_share_has_clopper_and_pearsons_interval():
    # Its ends are the shares at which so many hits, or so few, have a chance of 2.5%.
    assert share(0, 40).high == pytest.approx(1 - 0.025 ** (1 / 40), abs=1e-4)
    assert share(40, 40).low == pytest.approx(0.025 ** (1 / 40), abs=1e-4)
    low = share(29, 40).low
    tail = sum(comb(40, hits) * low**hits * (1 - low) ** (40 - hits) for hits in range(29, 41))
    assert tail == pytest.approx(0.025, abs=1e-4)


@pytest.mark.parametrize("games", [1, 5, 40])
def test_every_share_is_covered(games):
    intervals = [share(hits, games) for hits in range(games + 1)]
    for p in (n / 500 for n in range(501)):
        held = [hits for hits, interval in enumerate(intervals) if covers(interval, p)]
        assert sum(comb(games, k) * p**k * (1 - p) ** (games - k) for k in held) >= 0.95


@pytest.mark.parametrize(
    ("gain", "loss"), [(0.005, 0), (0.06, 0), (0.1, 0.02), (0.3, 0.3), (0.9, 0)]
)
def test_a_difference_of_shares_is_covered(gain, loss):
    def chance(up, down):
        ways = comb(20, up) * comb(20 - up, down)
        return ways * gain**up * loss**down * (1 - gain - loss) ** (20 - up - down)

    held = (
        chance(up, down)
        for up in range(21)
        for down in range(21 - up)
        if covers(share_difference(+Counter({1: up, -1: down, 0: 20 - up - down})), gain - loss)
    )
    assert sum(held) >= 0.95


@pytest.mark.parametrize("games", [pytest.param(10, marks=pytest.mark.slow), 40])
@pytest.mark.parametrize(
    "odds", [poisson(0.025), poisson(0.1), poisson(4), geometric(0.8), geometric(0.2)]
)
def test_counts_and_their_paired_differences_are_covered(odds, games):
    """One pair of games in ten parts, and then the compared game gets a second helping."""
    random, truth, means, differences = Random(1), expected(odds), 0, 0
    for _ in range(200):
        base = draws(random, odds, games)
        other = [sum(draws(random, odds, 2)) if random.random() < 0.1 else one for one in base]
        gaps = Counter(after - before for before, after in zip(base, other, strict=True))
        means += covers(mean(Counter(base)), truth)
        differences += covers(mean_difference(gaps, [Counter(base), Counter(other)]), truth / 10)
    # An interval of just 95% falls short of 183 in 200 about one time in 80.
    assert min(means, differences) >= 183


def test_an_interval_is_at_least_students_and_comes_to_it_with_many_games():
    assert mean(Counter([1, 2, 3])).high == pytest.approx(2 + 4.303 / 3**0.5, abs=1e-3)
    assert mean(Counter({0: 5000, 20: 5000})).high == pytest.approx(10 + 1.96 / 10, abs=0.005)
    assert mean(Counter({-9: 20, -7: 20})).high < -7


@pytest.mark.parametrize("games", [2, 40, 10**6])
def test_what_never_happened_keeps_an_upper_bound(games):
    never, bound = Counter({0: games}), 1 - 0.025 ** (1 / games)
    assert (mean(never).low, mean(never).high >= bound) == (0, True)
    for same in (share_difference(never), mean_difference(never, [never, never])):
        assert same.low <= -bound < bound <= same.high


@pytest.mark.parametrize("gaps", [[1] * 7, [3, -1, 4, 0, 1, -5, 9, 2], [-2, -2, 1, 0], [5, -5]])
def test_a_p_value_counts_every_way_of_signing_the_differences(gaps):
    sums = [sum(signed) for signed in product(*((gap, -gap) for gap in gaps))]
    assert p_value(Counter(gaps)) == sum(abs(one) >= abs(sum(gaps)) for one in sums) / len(sums)


def test_a_p_value_of_huge_differences_or_of_many_games():
    assert p_value(Counter({10**15: 9, 7: 1})) == 2 / 2**10
    exact = 2 * sum(comb(400, gains) for gains in range(230, 401)) / 2**400
    assert p_value(Counter({1: 230, -1: 170})) == pytest.approx(exact, rel=0.05)


def test_holm_steps_down_and_leaves_out_what_never_differed():
    # So many gains and no loss have p = 2 / 2**gains: 1/64 < 0.05/3, but 1/32 > 0.05/2.
    gains = {"a": Counter({1: 7}), "b": Counter({1: 6}), "c": Counter({1: 6}), "d": Counter({0: 9})}
    assert beyond_chance(gains) == {"a"}
    assert beyond_chance(gains | {"b": Counter({1: 7})}) == {"a", "b", "c"}
    assert (fewest_games(1), fewest_games(40)) == (6, 11)


@pytest.mark.slow
def test_forty_measures_of_pure_chance_seldom_raise_an_alarm():
    random, kinds = Random(2), [poisson(0.3), poisson(5)] * 20

    def gaps(odds):
        both = draws(random, odds, 40)
        return Counter(a - b for a, b in zip(both[:20], both[20:], strict=True))

    reports = ({str(id): gaps(odds) for id, odds in enumerate(kinds)} for _ in range(200))
    assert sum(bool(beyond_chance(report)) for report in reports) <= 0.05 * 200
