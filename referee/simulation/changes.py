"""Which of many measures a rule changed by more than chance would."""

from collections import Counter
from collections.abc import Mapping
from math import ceil, erfc, sqrt
from operator import add

FALSE_ALARMS = 0.05  # Of whole reports, however many measures they have.
MOST_COUNTED = 100  # Games that differ. Past it, the normal curve is as good as counting.
STEPS = 20  # Larger differences are scaled to so many sizes, which keeps the count quick and exact.


def p_value(differences: Counter[int]) -> float:
    """If a rule does nothing, each game's difference could as well have had the other sign.

    This is the share of all those ways of signing them whose sum is as far from 0 as ours.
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
    """Holm's method. A measure that was the same in every game can raise no false alarm."""
    tested = sorted((p_value(games), id) for id, games in differences.items() if any(games))
    found: set[str] = set()
    for p, id in tested:
        if p > FALSE_ALARMS / (len(tested) - len(found)):
            break
        found.add(id)
    return found


def fewest_games(measures: int) -> int:
    """With fewer, a change in one of so many measures can't show, though every game has it."""
    games = 1
    while p_value(Counter({1: games})) > FALSE_ALARMS / measures:
        games += 1
    return games
