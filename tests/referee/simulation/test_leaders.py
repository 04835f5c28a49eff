"""`uneven` and `better` on made-up counts."""

from random import Random

import pytest

from boardgamia.referee.simulation.leaders import LeadCount


def counted(games, seats="ABCD"):
    """Each game is its leaders' letters. The seats take turns to be solo."""
    count = LeadCount(seats, by_victory=True)
    for game, leaders in enumerate(games):
        count.add(leaders, seats[game % len(seats)])
    return count


@pytest.mark.parametrize(
    ("games", "uneven"),
    [
        (["A"] * 3, False),  # Some seat of four leads all three games 1 time in 16.
        (["A"] * 4, True),  # And all four, 1 time in 64.
        (["A"] * 17 + list("BCD" * 8)[:23], True),  # 17 or more of 40 is 1.16%; four seats, 4.6%.
        (["A"] * 16 + list("BCD" * 8), False),  # 16 or more is 2.6%.
        (["ABCD"] * 40, False),
        (["ABCD"] * 36 + ["A"] * 4, True),
        (["AB"] * 6, False),  # Half of all pairs hold a seat: 1 in 64, for any of four.
        (["AB"] * 7, True),
        ([""] * 40, False),
    ],
)
def test_a_lead_is_uneven_when_it_is_rarer_than_one_in_twenty(games, uneven):
    assert counted(games).by_seat().uneven is uneven


def test_a_game_with_no_leader_is_not_counted_against_the_solo_seat():
    solo = counted(["A", "", "C", "DA", "B"]).solo()
    assert (solo.led, solo.games, solo.even) == (3, 4, 1.25)


def test_one_seat_alone_is_never_favoured():
    count = counted(["A"] * 40, "A")
    assert (count.by_seat().uneven, count.solo().better) == (False, False)


@pytest.mark.slow
@pytest.mark.parametrize("seats", ["AB", "ABCD", "ABCDEFGH"])
@pytest.mark.parametrize("games", [10, 40, 200])
@pytest.mark.parametrize("sharing", [False, True])
def test_a_fair_game_raises_about_one_false_alarm_in_twenty_at_most(seats, games, sharing):
    chance, runs = Random(23), 1000

    def leaders():
        return chance.sample(seats, chance.randint(0, len(seats)) if sharing else 1)

    counts = [counted([leaders() for _ in range(games)], seats) for _ in range(runs)]
    most = 50 + 2 * 7  # 1 in 20, and two standard deviations.
    assert sum(count.by_seat().uneven for count in counts) <= most
    assert sum(count.solo().better for count in counts) <= most
