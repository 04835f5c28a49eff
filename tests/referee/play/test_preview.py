"""What a keyholder is offered, and shown before they confirm."""

import pytest
from helpers import TABLE, game_of

from boardgamia.api import ForbiddenError, MalformedError, RefusedError, StaleError


def holder(store, game="g", **who):
    return store.keyholder(game, store.issue_key(game, **who)[1])


def labels(keyholder):
    return [control.label for control in keyholder.seat().controls]


def test_a_preview_is_what_confirming_it_does(store, game):
    game.do("set Ann.big.kittens 1", "Ann: move small 1 1", "Ann: paint big 21 22 23")
    rex = holder(store, referee="Rex")
    seen = rex.preview("revert 5")
    assert (seen.action, seen.force, seen.impact.falls, game.actions) == (7, True, [7], 7)
    with pytest.raises(RefusedError):
        rex.do("revert 5", expect=seen.action)
    rex.do("revert 5", expect=seen.action, force=seen.force)
    assert game.diff(7).changes == seen.changes == seen.impact.changes != []
    with pytest.raises(StaleError):
        rex.do("revert 6", expect=seen.action)


@pytest.mark.parametrize("line", ["Ann: move small", "Bob: colour 70"])
def test_a_preview_rolls_nothing(store, game, line):
    seen = holder(store, referee="Rex").preview(line)
    assert (seen.changes, seen.done.rolls, seen.done.outcome, seen.force) == (None, [], [], False)
    assert seen.done.text.endswith(f"{line} by Rex")


@pytest.mark.parametrize("line", ["amend 5 move big", "insert 5 Ann: move big", "insert 3 round"])
def test_a_ruling_must_give_its_dice(store, game, line):
    game.do("Ann: move small 1 1")
    with pytest.raises(MalformedError):
        holder(store, referee="Rex").preview(line)


def test_a_rename_changes_no_fact(store, game):
    seen = holder(store, referee="Rex").preview("rename Ann Di")
    assert (seen.done.sentence, seen.changes) == ("Ann became Di.", [])


def test_a_player_previews_only_what_they_may_do(store, game):
    ann = holder(store, meeple="Ann")
    assert "turn.owed" in ann.preview("Ann: end").done.foul
    for line in ("revert 4", "Bob: end", "enact\n```\nname = 'x'\ntext = 'x'\n```"):
        with pytest.raises((ForbiddenError, MalformedError)):
            ann.preview(line)


def test_a_retry_has_the_warnings_of_the_reply_that_was_lost(game):
    first, again = (game.do("uphold 3", key="k") for _ in range(2))
    assert again.warnings == first.warnings == ["uphold does nothing to action 3: no open foul"]
    first, again = (game.do("note -- x", "uphold 3", key="two") for _ in range(2))
    assert (
        again.warnings
        == first.warnings
        == ["line 2: uphold does nothing to action 3: no open foul"]
    )


def test_each_seat_has_its_own_controls(store, game):
    ann, bob, rex = holder(store, meeple="Ann"), holder(store, meeple="Bob"), holder(store, referee="Rex")  # fmt: skip
    assert labels(ann) == ["move small", "move medium", "move big"]
    assert labels(rex) == [f"Ann: {label}" for label in labels(ann)]
    assert (ann.seat().advice, labels(bob)) == (
        "Your Turn, Phase 1. Before `end`: move.",
        ["colour"],
    )
    game.do("Ann: move big 1 1", "Ann: end", "idle Bob")
    assert (labels(ann), labels(bob)) == (["Start the round", "colour"], [])
    assert ann.seat().advice == "A new round is due. You play in round 2."
    assert "idle" in bob.seat().advice


def test_an_action_takes_the_rulings_that_the_rules_allow():
    told = "Ann: move small 1 1 sprint 9; Ann: end; Bob: move big 1 1; revert 7; rename Ann Di; overturn 8"
    game = game_of(TABLE, told)
    assert {number: " ".join(game.remedies(number)) for number in (1, 4, 5, 6, 8, 9, 10)} == {
        1: "insert",  # Later actions name Ann.
        4: "revert amend insert",
        5: "uphold settle revert amend insert",
        6: "revert insert",  # An `end` can't be amended.
        8: "insert",  # It is overturned already.
        9: "insert",
        10: "insert",
    }
    assert game.remedies(4)["amend"] == "amend 4 round Di Bob"
    with pytest.raises(MalformedError, match="no earlier action 11"):
        game.remedies(11)
