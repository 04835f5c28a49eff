"""A row's figures agree with each other, and with the sentence that tells them."""

from boardgamia.referee.simulation.estimates import Estimate
from boardgamia.referee.simulation.findings import clause
from boardgamia.referee.simulation.measures import Measure

ONE = Estimate(1, 0.9, 1.1, 40, 40, constant=True)


def row(base, compared, difference, kind="count", id="crowns.most", changed=False):
    return Measure(id, "", "", kind, base, compared, difference, None, changed)


def test_a_difference_is_that_of_the_printed_figures():
    measure = row(ONE, Estimate(1.725, 1.51, 1.9, 40), Estimate(0.725, 0.51, 0.9, 40))
    assert [figure.split(" (")[0] for figure in measure.figures()] == ["always 1", "1.73", "+0.73"]


def test_a_starred_interval_never_shows_zero():
    sides = Estimate(6.15, 5.7, 6.7, 40), Estimate(6.55, 5.9, 7.1, 40)
    measure = row(*sides, Estimate(0.4, 0.03, 0.8, 40), changed=True)
    assert measure.figures()[2] == "+0.40 (0.03 to 0.80)*"


def test_rounds_over_different_games_say_so_and_few_get_no_interval():
    sides = Estimate(45, 40, 50, 11), Estimate(36, None, None, 1, 36, constant=True)
    measure = row(*sides, Estimate(0, None, None, 1, constant=True), "round")
    assert measure.figures()[1:] == ["36", "same"]
    assert measure.samples() == ["over 11 games", "over 1 game", "over the 1 in common"]
    assert row(Estimate(14.5, 0, 15, 2), None, None, "round").figures() == ["14.5"]


def test_the_same_round_is_told_once():
    figures = Estimate(43.8, 42, 45, 40), Estimate(41.8, 40, 43, 40), Estimate(-2, -3, -1, 40)
    both = [row(*figures, "round", "all_crowned.round"), row(*figures, "count", "rounds")]
    assert clause(both[0], both) == (
        "all four Islands have a Royal and a game ends 2.0 rounds sooner: in round 41.8, against 43.8"
    )
