"""The controls of a seat make exactly the lines that `legal` offers."""

from datetime import UTC, datetime

import pytest
from helpers import TABLE, game_of
from wild import wild_game

from boardgamia.api import read_transcript
from boardgamia.referee.play.controls import for_a_meeple, for_a_referee

NOW = datetime(2030, 1, 1, tzinfo=UTC)
EVERY_CHOICE = (
    "set square.60 red; set square.61 yellow; set square.62 turquoise; set Ann.small.kittens 2;"
    "set Ann.big.position 101; Ann: move big 1 1"
)


def lines_of(control):
    """With every field as the page first shows it, and each choice of a list."""
    made = [[]]
    for part in control.form:
        match part:
            case str():
                ways = [[part]]
            case {"input": "choices", "rows": ways}:
                pass
            case {"input": "squares", "from": squares, "pick": pick}:
                ways = [squares[:pick]]
            case {"input": "number", "min": least} if not part.get("keyword"):
                ways = [[least]]
            case _:
                ways = [[]]
        made = [[*line, *way] for line in made for way in ways]
    return {" ".join(map(str, line)) for line in made}


def assert_exact(game, at):
    legal, state = game.legal(at), game.state(at)
    offered = {option["text"] for option in legal.actions}
    _, players = for_a_meeple(state, state.current, NOW)
    _, referees = for_a_referee(state)
    assert set().union(*(lines_of(c) for c in players if c.label != "penalty")) == offered
    assert set().union(*map(lines_of, referees)) == offered | {o["text"] for o in legal.anytime}


@pytest.mark.parametrize("enacted", ["", "enact snakes", "enact land_grabbers"])
def test_with_squares_to_mix_paint_and_build_on(enacted):
    game = game_of(TABLE, enacted, EVERY_CHOICE)
    assert "Ann: mix 60 61" in [option["text"] for option in game.legal().actions]
    assert_exact(game, game.actions)


def test_throughout_a_wild_game():
    game = wild_game(read_transcript(""), 3, 200)
    moments = [at for at in range(0, game.actions, 2) if game.state(at).current]
    assert len(moments) > 30
    for at in moments:
        assert_exact(game, at)


def test_colour_is_offered_again_from_midnight_utc():
    state = game_of(TABLE, "2030-01-01T09:00Z Bob: colour 70 red").state()

    def offered(*time):
        _, controls = for_a_meeple(state, "Bob", datetime(2030, 1, *time, tzinfo=UTC))
        return "colour" in [control.label for control in controls]

    assert (offered(1, 23, 59, 59), offered(2, 0, 0, 0)) == (False, True)
