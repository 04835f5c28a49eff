"""Late actions, overturned rulings, new names, and the referee's own mistakes."""

import pytest
from helpers import TABLE, exported, game_of, verdicts

from boardgamia.api import MalformedError, read_transcript
from boardgamia.referee.play.live import PlayOptions, play

MOVED = "Ann: move big 1 1"


def facts(game, *names):
    return [game.show().facts[name] for name in names]


def survives(game):
    """It verifies, and both exports read back as the same game."""
    copies = (read_transcript(exported(game, format)) for format in ("transcript", "jsonl"))
    return game.verify().ok and all(copy.head() == game.head() for copy in copies)


def test_an_insert_names_the_fouls_that_it_cures_and_leaves_them_open():
    game = game_of(TABLE, MOVED, "Bob: move big 1 1")
    assert game.impact(ruling="insert 5 Ann: end").cured == [6]
    game.do("insert 5 Ann: end")
    assert verdicts(game) == [(6, ["turn.current"], "open")]
    assert game.state().turn.used == ("move big",)


def test_inserts_at_one_place_keep_their_order_and_can_follow_one_another():
    game = game_of(TABLE, f"insert 4 {MOVED}; insert 4 Ann: end; insert 5 Ann: move small 1 3")
    assert facts(game, "order", "Ann.big.position", "Ann.small.position") == [("Bob",), 3, 5]
    assert survives(game)


def test_an_inserted_action_falls_to_a_later_ruling():
    game = game_of(TABLE, f"insert 4 {MOVED}")
    assert game.impact(4).falls == [5]


def test_reverting_a_turn_says_that_its_inserted_action_stays():
    game = game_of(TABLE, MOVED, "insert 4 Ann: move small 1 1")
    assert "overturn 6" in game.do("revert turn:1:Ann").warnings[0]


def test_an_insert_has_the_time_of_the_action_before_unless_it_gives_one():
    coloured = "join Ann; 2025-02-01T10:00Z Ann: colour 5 red"
    with pytest.raises(MalformedError, match=r"colour\."):
        game_of(coloured, "insert 2 Ann: colour 6 red")
    game = game_of(coloured, "insert 2 2025-02-02T10:00Z Ann: colour 6 red")
    assert facts(game, "square.6") == ["red"]
    assert survives(game)


@pytest.mark.parametrize(
    ("told", "fact", "value"),
    [
        ("amend 4 round Bob Ann", "order", ("Bob", "Ann")),
        ("set Ann.sprint 2; amend 5 set Bob.sprint 1", "Ann.sprint", 6),
        ("seen Ann.sprint 2; amend 5 seen Ann.sprint 6", "Ann.sprint", 6),
        ("amend 3 rule must-move all", "rule.must-move", "all"),
        ("Bob: move big 1 1; amend 5 Ann: move big 1 1", "Ann.big.position", 3),
        (f"{MOVED}; amend 5 move big 1 3; amend 5 move big 2 3; overturn 7", "Ann.big.position", 5),
        (f"{MOVED}; Ann: move small 1 1; Ann: end; revert turn:1:ann", "Ann.small.position", 1),
        ("note -- the wiki was down", "round", 1),
    ],
)
def test_the_referee_can_mend(told, fact, value):
    game = game_of(TABLE, told)
    assert facts(game, fact) == [value]
    assert survives(game)


def test_amending_a_time_frees_the_day_that_it_used():
    told = "join Ann; 2025-02-02 Ann: colour 5 red; 2025-02-02 Ann: colour 6 red"
    assert game_of(told).impact(ruling="amend 2 2025-02-01 colour 5 red").cured == [3]


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ("insert 4 Bob: move big 1 1", "foul just after action 4.*turn.current"),
        ("insert 4 set round 3", "a Meeple's action, a `round` or a `rule`"),
        ("insert 4 Ann: move big", "gives its own roll"),
        ("insert 1 Bob: colour 3 red", "Bob had not joined at action 1"),
        ("insert 1-2 Ann: end", "one action"),
        (f"insert 4 {MOVED}; revert 5", "write: overturn 5"),
        (f"insert 4 {MOVED}; amend 5 move big 1 3", "write: overturn 5"),
        ("overturn 4", "no ruling"),
        ("revert 4; overturn 5; overturn 5", "overturned already"),
        ("revert 4; overturn 5; overturn 6", "can't be overturned"),
        ("Bob: draw 1 1; uphold 5; revert 5; overturn 6", "ruling 7 has changed action 5"),
        (f"insert 4 {MOVED}; revert 4; overturn 5", "ruling 6 has changed action 5"),
        ("amend 4 set round 3", "another `round`"),
        ("rename Ann bob", "named Bob already"),
        ("rename Ann Di; revert 5", "can't be undone"),
        ("rename Ann Di; Ann: end", "unknown Meeple"),
        ("rename Ann Di; join Ann; insert 4 Ann: end", "Ann had not joined"),
        ("join Cy; set royal.kittens Cy; revert 5", "action 6 names Cy"),
        ("revert turn:1:Bob", "no Turn action in round 1"),
        ("join Cy; revert 5; join cy; overturn 6", "Cy has already joined"),
        ("join Cy; revert 5; rename Ann CY; overturn 6", "named Cy already"),
        (f"{MOVED}; amend 5 2025-02-01", "give the whole action"),
        ("note", "text is missing"),
    ],
)
def test_a_ruling_that_cannot_be_made_says_why(told, cause):
    with pytest.raises(MalformedError, match=cause):
        game_of(TABLE, told)


def test_a_new_name_changes_nothing_else_and_rulings_reach_back_through_it():
    game = game_of(TABLE, "set royal.kittens Ann", MOVED, 'rename Ann "Di Di"')
    assert facts(game, "order", "royal.kittens") == [("Di Di", "Bob"), "Di Di"]
    assert game.state().turn.last == "big"
    assert game.meeple("di di") == game.state().meeples["Di Di"]
    assert game.island("kittens").royal == "Di Di"
    game.do("amend 6 move big 1 3", 'insert 6 "Di Di": move small 1 1')
    assert facts(game, "Di Di.big.position", "Di Di.small.position") == [5, 3]
    assert game.verify().ok


def test_held_dice_follow_a_new_name():
    game = game_of(TABLE)
    play(game._log, ["Ann: move big"], PlayOptions(chance=lambda sides: 0))
    game.do("rename Ann Di", "revert 5", "rename Di Flo")
    assert play(game._log, ["Flo: move big"], PlayOptions(chance=lambda sides: 5)).text.endswith(
        "1 1"
    )


def test_a_move_that_is_amended_to_another_meeple_keeps_its_roll():
    game = game_of(TABLE)
    play(game._log, ["Bob: move big"], PlayOptions(force=True, chance=lambda sides: 0))
    game.do("amend 5 Ann: move big 2 3", "Ann: end")
    assert play(game._log, ["Bob: move big"], PlayOptions(chance=lambda sides: 5)).text.endswith(
        "1 1"
    )


def test_a_mistaken_join_is_reverted_and_returns_to_its_seat():
    game = game_of("join Ann; join Bbo; join Cy; set Cy.sprint 2; idle Cy; revert 2")
    assert list(game.state().meeples) == ["Ann", "Cy"]
    assert game.impact(ruling="overturn 6").draft[0] == "Bbo is considered to have joined."
    game.do("overturn 6")
    assert game.state().meeples == game.state(5).meeples
    assert list(game.state().meeples) == ["Ann", "Bbo", "Cy"]
    assert game.verify().ok


@pytest.mark.parametrize("name", ["Note", "Insert", "Overturn", "Rename", "Enact", "Turn"])
def test_a_meeple_spelled_like_a_verb_reads_as_any_other(name):
    game = game_of(f"join {name}; round {name}; {name}: move big 1 1; revert turn:1:{name}")
    assert facts(game, f"{name}.big.position") == [1]
    assert survives(game)


def test_draws_reverted_one_at_a_time_come_back_in_their_order():
    game = game_of(TABLE)
    for face in (0, 5):
        play(
            game._log, ["Ann: draw"], PlayOptions(force=True, chance=lambda sides, face=face: face)
        )
    game.do("revert 6", "revert 5", force=True)
    assert game.do("Ann: draw", force=True).text.endswith("1 1")
    game.do("revert 9")
    assert game.do("Ann: draw", force=True).text.endswith("1 1")
    assert game.do("Ann: draw", force=True).text.endswith("4 8")
