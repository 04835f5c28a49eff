"""Choosing among a game's events."""

import pytest
from helpers import game_of, sql

from boardgamia.api import DamagedError, MalformedError


@pytest.mark.parametrize(
    ("asked", "numbers"),
    [
        ({"until": 3}, [1, 2, 3]),
        ({"after": 3, "until": 5}, [4, 5]),
        ({"after": 5, "until": 99}, [6]),
        ({"after": 4, "until": 2}, []),
        ({"until": 0}, []),
        ({"topic": "meeple.joined.v1"}, [2, 4]),
        ({"topic": ["meeple.joined", "idleness.changed"], "after": 2}, [4, 6]),
        ({"meeple": "ann"}, [2, 6]),
        ({"meeple": ["Ann", "Bob"], "topic": "meeple.joined", "until": 3}, [2]),
    ],
)
def test_bounds_and_filters(store, asked, numbers):
    game = store.new("g")
    game.do("join Ann", "join Bob", "idle Ann")
    assert [record.event for record in game.events(**asked)] == numbers


def test_a_meeples_events_include_the_actions_they_took():
    game = game_of("join Ann; join Bob; round Ann Bob; Ann: move small 3 5")
    taken = game.events(meeple="Ann", topic="action.taken")
    assert [record.action for record in taken] == [4]
    assert not list(game.events(meeple="Bob", topic="action.taken"))


@pytest.mark.parametrize(
    ("asked", "message"),
    [({"topic": "token.move"}, "token.moved"), ({"meeple": "Anne"}, "Ann"), ({"until": -1}, "-1")],
)
def test_a_mistake_is_refused_at_once(asked, message):
    with pytest.raises(MalformedError, match=message):
        game_of("join Ann").events(**asked)


def test_events_that_are_filtered_out_are_still_checked(db, game):
    sql(db, "DELETE FROM EVENTS WHERE originator_version=3")
    assert len(list(game.events(until=2))) == 2
    with pytest.raises(DamagedError):
        list(game.events(topic="meeple.joined"))
