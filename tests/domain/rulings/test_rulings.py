import pytest
from helpers import DEMO, TABLE, exported, game_of, run, run_json, verdicts

from boardgamia.api import MalformedError, RefusedError, open_file
from boardgamia.referee.play.live import PlayOptions, play

MOVED = "Ann: move big 1 1"


def changed(impact):
    return {change.fact: change.to for change in impact.changes}


def test_what_was_built_on_a_foul_falls_with_it():
    impact = open_file(DEMO).impact("@paint")
    # Bob adopted on 22, painted 49 with that Kitten, adopted there, painted 62, and adopted there.
    assert impact.falls == [46, 63, 81, 102, 114]
    whitened = {f"square.{square}": "white" for square in (17, 23, 48, 50, 64, 65)}
    assert changed(impact) == whitened | {"Ann.medium.kittens": 1, "Bob.small.kittens": 0}
    call = run("impact", DEMO, 43, "--draft").stdout.splitlines()
    assert call[:4] == ["Revert Ann's paint at action 43", "", impact.reason, ""]
    assert "Set Square 23 to white." in call
    assert 'says: "A Square that holds a Token can\'t be painted."' in impact.reason
    assert impact.reason.endswith("5 later actions; see actions 46, 63, 81, 102 and 114.")


def test_an_action_that_only_comes_to_owe_stays_and_is_reported():
    impact = game_of(TABLE, MOVED, "Ann: end").impact(5)
    assert (impact.falls, impact.owed, changed(impact)) == ([], [6], {"Ann.big.position": 1})


def test_a_hop_falls_if_another_token_would_have_hopped():
    game = game_of(TABLE, "set square.3 green; Ann: move small 1 1", MOVED, "Ann: hop")
    assert game.impact(7).falls == [8]


def test_a_seen_falls_if_its_fact_differs_though_it_was_a_foul_anyway():
    game = game_of(TABLE, MOVED, "seen Ann.big.position 50; seen Ann.sprint 6")
    assert game.impact(5).falls == [6]


def test_turns_are_never_spliced_even_if_upheld():
    game = game_of(
        TABLE, MOVED, "Ann: end; Bob: move big 7 7; uphold 7; set square.9 red; Bob: end"
    )
    assert game.impact(6).falls == [7, 10]
    assert game.impact(4).falls == [5, 6, 7, 10]


def test_an_upheld_action_stays_and_a_settled_one_falls():
    played = (TABLE, "set Ann.sprint 9; Ann: move big 7 7 sprint 9")
    assert game_of(*played, "uphold 6").impact(5).falls == []
    assert game_of(*played, "settle 6").impact(5).falls == [6]


def test_a_later_set_that_hides_the_effect_is_named():
    impact = game_of(TABLE, MOVED, "set Ann.big.position 40").impact(5)
    assert impact.changes == []
    assert [(m.action, m.fact, m.was, m.would_be) for m in impact.masks] == [
        (6, "Ann.big.position", 3, 1)
    ]


def test_a_cured_foul_stays_open_until_settled():
    played = (TABLE, MOVED, MOVED, "revert 5")
    assert verdicts(game_of(*played)) == [(6, ["turn.once"], "open")]
    assert verdicts(game_of(*played, "settle 6")) == [(6, ["turn.once"], "settled")]


def test_a_revert_restores_the_turn_the_clocks_and_the_rules():
    game = game_of(
        TABLE, MOVED, "2025-02-18 Bob: colour 9 red; 2025-02-18 Bob: penalty", "revert 3 5-7"
    )
    state = game.state()
    assert (state.turn, state.meeples) == (game.state(4).turn, game.state(4).meeples)
    assert (state.last_penalty, state.settings["must-move"]) == (None, "all")


def test_an_amendment_replaces_the_action_and_a_later_one_replaces_that():
    game = game_of(
        TABLE, "Ann: move big 7 7; Ann: end; amend 5 move big 4 8; amend 5 move small 1 3"
    )
    facts = game.show().facts
    assert (facts["Ann.big.position"], facts["Ann.small.position"]) == (1, 5)
    assert verdicts(game) == [(5, ["dice.faces"], "amended")]


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        ("revert 1", "action 4 names Ann"),
        ("revert 7", "no earlier action 7"),
        ("revert 5; revert 5", "already reverted"),
        ("revert 5; revert 7", "write: overturn 7"),
        ("revert 5; amend 5 move big 1 1", "already reverted"),
        ("revert @nope", "unknown label"),
        ("revert 5-2", "runs backwards"),
        ("revert 3 - 5", "ambiguous"),
        ("join Cy; amend 5 cattack big Cy big", "Cy had not joined at action 5"),
        ("revert 5 #4", "# begins a comment"),
        ("amend 4 hop", "no Meeple"),
        ("amend 5 end", "can't replace an end"),
        ("amend 6 move small 1 1", "can't replace an end"),
        ("amend 5 move big 7 7", "dice.faces"),
        ("amend 5 move big", "gives its own roll"),
        ("@a Bob: end; @A Ann: end", "already on action 7"),
    ],
)
def test_malformed_rulings(ruling, cause):
    with pytest.raises(MalformedError, match=cause):
        game_of(TABLE, MOVED, "Ann: end", ruling)


def test_a_range_passes_over_what_cannot_be_reverted():
    game = game_of(TABLE, "revert 1-3")
    assert (game.show().facts["rule.must-move"], game.warnings) == ("all", [])


def test_upholding_what_is_no_open_foul_only_warns():
    game = game_of(TABLE, MOVED, "uphold 5")
    assert verdicts(game) == []
    assert game.warnings == ["transcript:6: uphold does nothing to action 5: no open foul"]


def test_a_ruling_that_makes_others_fall_needs_force():
    game = open_file(DEMO)
    with pytest.raises(RefusedError, match="5 later actions fall: 46, 63"):
        game.do("revert 43")
    assert game.actions == 115
    assert game.do("revert 43", force=True).action == 116


def test_every_view_says_what_was_undone_by_whom_and_why():
    views = (["audit"], ["log"], ["blame", "royal-hand"], ["royal-hand"])
    for view, status in zip(views, (1, 0, 0, 0), strict=True):
        text = run(view[0], DEMO, *view[1:], status=status).stdout
        assert "Reverted by action 60 (revert @claim), entered by Bob: not in this game" in text
    history = run_json("royal-hand", DEMO)["history"]
    assert [(row["action"], row["meeple"], row["cause"]) for row in history] == [
        (5, None, "set"), (49, "Bob", "play"), (58, "Cy", "play"), (60, None, "ruling"), (96, "Cy", "play"),
    ]  # fmt: skip


def rolled(game, line, face):
    """Take a line with dice that would show their nth face."""
    receipt = play(game._log, [line], PlayOptions(force=True, chance=lambda sides: face))
    return receipt.text.partition(" ")[2]


def test_a_revert_is_no_free_reroll():
    game = game_of(TABLE)
    assert rolled(game, "Ann: move big", 0) == "Ann: move big 1 1"
    assert rolled(game, "Bob: colour 9", 1) == "Bob: colour 9 red"
    game.do("revert 5 6")
    assert rolled(game, "Ann: move small", 5) == "Ann: move small 4 8"
    assert rolled(game, "Ann: move big sprint 2", 5) == "Ann: move big 1 1 sprint 2"
    assert rolled(game, "Bob: colour 8", 5) == "Bob: colour 8 red"
    game.do("revert 9")
    assert rolled(game, "Ann: move big", 5) == "Ann: move big 1 1"
    assert game.verify().ok


def test_held_dice_lapse_with_the_round_and_reported_dice_are_never_held():
    game = game_of(TABLE, "Ann: move small 1 3")
    rolled(game, "Ann: move big", 0)
    game.do("revert 5-6")
    assert rolled(game, "Ann: move small", 5) == "Ann: move small 4 8"
    game.do("Ann: end", "set order empty", "round Ann Bob")
    assert rolled(game, "Ann: move big", 5) == "Ann: move big 4 8"


def test_a_reverted_round_keeps_its_rolls():
    game = game_of("join Ann; join Bob")
    first = game.do("round").text.partition(" ")[2]
    game.do("revert 3")
    assert game.do("round").text.partition(" ")[2] == first


def test_another_reading_lists_the_verdicts_that_differ(tmp_path):
    game = game_of(TABLE, "Ann: move big 5 5; Ann: end")
    (tmp_path / "g.txt").write_text(exported(game))
    readings = ["--rule", "must-move=all", "--rule", "dice.blue-white=5/5"]
    differences = run_json("audit", "g.txt", *readings, status=1)["differences"]
    assert [(d["action"], d["was"], d["now"]) for d in differences] == [
        (5, ["dice.faces"], []),
        (6, [], ["turn.owed"]),
    ]
    assert "unknown setting" in run("audit", "g.txt", "--rule", "must-mve=all", status=2).stderr
