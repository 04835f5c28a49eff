from collections import Counter
from itertools import product

import pytest

from boardgamia.api import MalformedError, rank


def test_the_ranks_of_every_way_to_roll_a_hand():
    dice = [(1, 2, 2, 3, 3, 4), (1, 3, 4, 5, 6, 8)] * 3
    counts = Counter(rank(hand).rank for hand in product(*dice))
    expected = [10, 228, 360, 366, 2916, 1800, 5984, 8946, 13464, 6030, 6336, 216]
    assert [counts[number] for number in range(1, 13)] == expected


@pytest.mark.parametrize(
    ("hand", "any_number", "different"),
    [
        ((1, 1, 1, 2, 2, 2), "full house", "three of a kind"),
        ((1, 2, 3, 3, 4, 5), "run of five", "pair"),
        ((1, 1, 2, 3, 4, 5), "run of five", "run of four"),
        ((1, 1, 2, 2, 8, 8), "two pairs", "two pairs"),
        ((1, 1, 1, 1, 2, 2), "four and a pair", "four and a pair"),
    ],
)
def test_the_two_readings_of_other_number(hand, any_number, different):
    assert (rank(hand).name, rank(hand, "different").name) == (any_number, different)


def test_rank_comes_before_sum_and_an_equal_sum_is_not_higher():
    assert rank((1, 1, 2, 2, 4, 6)).beats(rank((8, 8, 8, 6, 4, 3)))
    assert rank((1, 1, 2, 2, 4, 8)).beats(rank((1, 1, 2, 2, 4, 6)))
    assert not rank((1, 1, 2, 2, 4, 6)).beats(rank((1, 1, 2, 2, 5, 5)))


def test_unranked_hands_are_equal_and_below_every_other():
    assert not rank((8,) * 5).beats(rank(()))
    assert not rank(()).beats(rank((8,) * 5))
    assert rank((1, 2, 4, 5, 6, 8)).beats(rank((8,) * 5))


def test_a_misspelled_reading_or_a_long_hand_is_an_error():
    assert rank((1, 1, 1, 2, 2, 2), "Different").rank == 10
    for arguments in (((1,) * 6, "foo"), ((1,) * 7,)):
        with pytest.raises(MalformedError):
            rank(*arguments)
