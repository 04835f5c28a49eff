"""A search for a verb's choices that stops at a limit says so, wherever its choices are shown."""

from datetime import UTC, datetime

import pytest
from helpers import TABLE, game_of

from boardgamia.referee.play.controls import for_a_meeple

# Over 2,000 steps for each try, so that 100,000 don't reach Square 77.
DEAR = "len([n for n in range(1000) if n > 0]) > 0"
FAR = f'takes = ["square"]\nrequire.far = "{DEAR} and square.number == 77"'
MANY = 'takes = ["square", "colour", "token", "number"]'


def with_warp(rules):
    return game_of(TABLE, f'enact\n```\nname = "odd"\n[actions.warp]\n{rules}\n```')


@pytest.mark.parametrize(
    ("rules", "cut"),
    [(FAR, ["warp"]), (MANY, ["warp"]), ('takes = ["square"]', []), (f"phase = 5\n{FAR}", [])],
    ids=["out of steps", "out of room", "whole", "behind a move that is owed"],
)
def test_legal_names_a_verb_that_is_cut_short(rules, cut):
    game = with_warp(rules)
    assert game.legal().cut == game.legal(meeple="Bob").cut == cut


def test_a_choice_that_was_not_reached_can_be_typed():
    game = with_warp(FAR)
    assert "warp" not in [option["verb"] for option in game.legal().actions]
    _, controls = for_a_meeple(game.state(), "Ann", datetime(2030, 1, 1, tzinfo=UTC))
    assert "warp …" in [control.label for control in controls]
    assert not game.do("Ann: warp 77").actions[0].foul


@pytest.mark.parametrize(("first", "cut"), [(DEAR, ["paint"]), ("True", [])], ids=["dear", "cheap"])
def test_a_changed_verb_can_be_cut_short_too(first, cut):
    barred = f'[actions.paint]\nrequire.rich = "{first} and me.sprint > 99"'
    game = game_of(
        TABLE,
        f'enact\n```\nname = "odd"\n{barred}\n```',
        "set Ann.small.position 10; set Ann.small.kittens 3; Ann: move small 1 1",
    )
    assert game.legal().cut == cut
