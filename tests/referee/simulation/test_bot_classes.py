"""`simulate` takes a bot's class as well as its name."""

import pytest

from boardgamia.api import MalformedError, simulate
from boardgamia.referee.simulation.bots import RandomBot


def figures(report):
    return report.actions, [measure.base for measure in report.measures]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_class_plays_as_its_name_does(jobs):
    by_class = simulate(2, meeples=2, rounds=5, bots=[RandomBot], jobs=jobs)
    assert figures(by_class) == figures(simulate(2, meeples=2, rounds=5, bots=["random"]))
    assert by_class.seats == {"Ann": "RandomBot", "Bob": "RandomBot"}


def test_classes_of_one_name_are_counted_apart():
    bots = [type("Mine", (RandomBot,), {}) for _ in range(2)]
    assert simulate(1, meeples=2, rounds=1, bots=bots).seats == {"Ann": "Mine", "Bob": "Mine'"}


def test_what_cannot_play_is_refused():
    with pytest.raises(MalformedError, match="a class with an `act` method"):
        simulate(1, bots=[RandomBot()])
    with pytest.raises(MalformedError, match="top of a module"):
        simulate(1, bots=[type("Local", (RandomBot,), {})], jobs=2)
