"""A game's rolls: against the Dice Roller's log, and against chance."""

from pathlib import Path

import pytest
from helpers import TABLE, exported, game_of, run, run_json

from boardgamia.projections import luck

BIG = "Ann: move big 3 4"


def log_of(*rolls):
    """Rolls as `name|comment|result`, numbered from 1 and made at 10:01, 10:02 and so on."""
    rows = [f"{n}|2025-02-18 10:{n:02}:30|{roll}" for n, roll in enumerate(rolls, 1)]
    path = Path("rolls.tsv")
    path.write_text("\n".join(["id|time|name|comment|result", *rows]).replace("|", "\t"))
    return path


def problems(play, *rolls, table=TABLE):
    found = game_of(table, play).dice(log_of(*rolls)).rolls
    return [(problem.problem, problem.roll, problem.action) for problem in found]


@pytest.mark.parametrize(
    ("play", "rolls", "expected"),
    [
        (BIG, ["ann|big|4, 3"], []),
        (BIG, ["Ann||4, 3"], []),
        (BIG, [], [("missing", None, 5)]),
        (BIG, ["Bob|big|3, 4"], [("missing", None, 5), ("unused", "1", None)]),
        (BIG, ["Ann|small|3, 4"], [("missing", None, 5), ("unused", "1", None)]),
        (BIG, ["Ann|big|1, 1", "Ann|big|3, 4"], [("unused", "1", None)]),
        (BIG, ["Ann|big|3, 4", "Ann|big|3, 4"], [("unused", "2", None)]),
        (BIG, ["Ann|big, 2 sprint|3, 4"], [("differs", "1", 5)]),
        (f"{BIG}; Ann: move small 3 4", ["Ann||3, 4", "Ann|big|3, 4"], []),
        (f"{BIG}; Ann: move small 3 4 -- #1", ["Ann||3, 4"], [("missing", None, 5)]),
        (f"{BIG} -- #1; Ann: move small 3 4 -- #1", ["Ann||3, 4"], [("reused", "1", 6)]),
        (f"{BIG} -- #7", [], [("missing", None, 5)]),
        (f"{BIG} -- #lucky", ["Ann|big|3, 4"], []),
        (f"{BIG} -- not #1 but #2", ["Ann|big|1, 1", "Ann|big|3, 4"], [("unused", "1", None)]),
        # Times.
        (f"2025-02-18T10:01Z {BIG}", ["Ann|big|3, 4", "Ann|small|1, 1"], []),
        (f"2025-02-18T10:01:29Z {BIG}", ["Ann|big|3, 4"], [("missing", None, 5)]),
        # Colours.
        ("Bob: colour 66 red", ["Bob|Square 65|White", "Bob|Square 66|Red"], []),
        ("Bob: colour 66 red -- #1", ["Bob|Square 65|Red"], [("differs", "1", 5)]),
        # Rulings.
        (f"{BIG}; revert 5", [], []),
        (f"{BIG}; revert 5", ["Ann|big|3, 4"], []),
        (f"{BIG}; revert 5; {BIG}", ["Ann|big|3, 4"], []),
        (f"{BIG} -- #1; revert 5; {BIG} -- #1", ["Ann|big|3, 4"], []),
        (
            f"{BIG}; revert 5; Ann: move big 4 8",
            ["Ann|big|3, 4", "Ann|big|4, 8"],
            [("unused", "1", None)],
        ),
        (
            f"{BIG}; revert 5; Ann: end; Bob: end; round Ann Bob; Ann: move big 4 8",
            ["Ann|big|3, 4", "Ann|big|4, 8"],
            [],
        ),
        (f"{BIG} -- #1; amend 5 move big 1 1", ["Ann|big|1, 1"], []),
        (f"{BIG} -- #2; amend 5 move big 1 1 -- #1", ["Ann|big|1, 1", "Ann|big|3, 4"], []),
        (f"{BIG} -- #2; amend 5 move big 1 1", ["Ann|big|1, 1", "Ann|big|3, 4"], []),
        ("insert 4 Ann: move big 3 4", ["Ann|big|3, 4"], []),
        ("insert 4 Ann: move big 3 4", [], [("missing", None, 5)]),
        # Former names, and several rolls in a comment.
        ("rename Ann Nan; Nan: move big 3 4 -- #1", ["Ann|big|3, 4"], []),
        (f"{BIG}; rename Ann Nan", ["nan|big|3, 4"], []),
        (f"{BIG} -- #1; Ann: move small 1 3 -- #1", ["Ann|small, big|1, 3, 3, 4"], []),
    ],
)
def test_actions_are_checked_against_the_rolls(play, rolls, expected):
    assert problems(play, *rolls) == expected


@pytest.mark.parametrize(
    ("play", "rolls", "expected"),
    [
        ("round Ann Bob", [], []),
        ("round Ann Bob -- assumed", [], [("missing", None, 3)]),
        ("round Ann=5 Bob=9", [], [("missing", None, 3)]),
        ("round Bob Ann", ["Umpire|Turn order: Ann, Cy, Bob|9, 1, 5"], []),
        ("round Ann=9 Bob=5", ["Bob|Turn order: Bob, Cy, Ann|5, 1, 9"], []),
        ("round Ann=9 Bob=5", ["Bob||9, 5"], []),
        ("round Ann=9 Bob=5", ["Bob|Turn order: Annie, me|9, 5"], []),
        ("round Ann Bob", ["Bob|Turn order: Ann, Bob|9, 5"], [("unused", "1", None)]),
        ("round Ann=5 Bob=9 -- #1", ["Bob|Turn order: Ann, Bob|9, 5"], [("differs", "1", 3)]),
        ("round Ann=5 Bob=9 -- #1, #2", ["Bob|Order: Ann, Bob|5, 5", "Bob|Order: Bob|9"], []),
        ("round Bob Ann", ["Bob|Order: Ann, Bob|5, 5", "Bob|Order: Ann, Bob|9, 2"], []),
        ("round Bob Ann -- assumed", ["Ann|turn order|9", "Bob|turn order|2"], []),
        ("round Bob Ann -- assumed", ["Bob|Ann DICE1000:9|", "Bob|Bob DICE1000:2|"], []),
    ],
)
def test_a_round_is_checked_against_its_roll(play, rolls, expected):
    assert problems(play, *rolls, table="join Ann; join Bob") == expected


def test_a_difference_is_spelled_out():
    (problem,) = game_of(TABLE, f"{BIG} -- #1").dice(log_of("Bob|small + Sprint 2|1, 4")).rolls
    assert problem.message == (
        "Action 5: Ann moved big by 3+4, but roll #1 was rolled by Bob, came up 1 and 4, "
        "was for the small Token and declared 2 Sprint."
    )


def test_dice_rolled_here_need_no_roll():
    game = game_of(TABLE)
    game.do("Ann: move big")
    assert game.dice(log_of()).rolls == []


def test_rolls_for_something_else_are_a_warning_and_no_problem():
    report = game_of(TABLE).dice(log_of("Zed|big|3, 4", "Ann|lunch|17"))
    assert report.rolls == []
    stranger, lunch = report.warnings
    assert "'Zed' is no Meeple" in stranger
    assert "#2" in lunch


def luck_of(play):
    ann = game_of(TABLE, play).dice().meeples[0]
    return ann.rolls, ann.mean, ann.expected, ann.p, ann.assumed, ann.impossible


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("", (0, None, None, None, 0, 0)),
        (BIG, (1, 7, 7, 1, 0, 0)),
        ("Ann: move big 4 8", (1, 12, 7, 2 / 36, 0, 0)),
        ("Ann: move big 1 1 sprint 3; Ann: draw 1 1", (2, 2, 7, 2 / 36**2, 0, 0)),
        (f"{BIG}; amend 5 move big 4 8", (1, 12, 7, 2 / 36, 0, 0)),
        (f"{BIG}; revert 5; {BIG}", (1, 7, 7, 1, 0, 0)),
        (f"{BIG}; rule dice.blue-white 1,2/1,2; Ann: draw 2 2", (2, 5.5, 5, 122 / 144, 0, 0)),
        (f"{BIG} -- revision 2, dice assumed; Ann: draw 8 8", (0, None, None, None, 1, 1)),
        (f"{BIG} -- Assumed", (0, None, None, None, 1, 0)),
        (f"{BIG} -- roll #4, choice assumed", (1, 7, 7, 1, 0, 0)),
        (f"{BIG} -- assumed; amend 5 move big 3 4 sprint 1", (0, None, None, None, 1, 0)),
        (f"{BIG} -- assumed; amend 5 move big 3 4 -- #1", (1, 7, 7, 1, 0, 0)),
    ],
)
def test_luck_is_measured_against_the_dice_in_force(play, expected):
    assert luck_of(play) == pytest.approx(expected)


def test_the_normal_curve_agrees_with_the_exact_sum(monkeypatch):
    play = "Ann: move big 4 4;" * 40
    exact = luck_of(play)[3]
    monkeypatch.setattr(luck, "EXACT_STEPS", 0)
    assert 0 < abs(luck_of(play)[3] - exact) < exact / 20


def saved(play):
    Path("game.txt").write_text(exported(game_of(TABLE, play)))
    return "game.txt"


def test_the_report_allows_for_looking_at_several_meeples():
    said = run("dice", saved("Ann: move big 4 8; Ann: end; Bob: move big 3 4")).stdout
    assert "1 game in 18" in said
    assert "ordinary luck" in said
    assert "among 2 Meeples with fair dice, someone strays that far, high or low, in 11%" in said
    assert "no proof of cheating" in run("dice", saved("Ann: move big 4 8;" * 3)).stdout


def test_the_command_exits_1_only_for_a_roll_with_a_problem():
    game = saved(BIG)
    assert run_json("dice", game)["rolls"] == []
    assert "no problems" in run("dice", game, "--rolls", log_of("Ann|big|3, 4")).stdout
    (problem,) = run_json("dice", game, "--rolls", log_of(), status=1)["rolls"]
    assert (problem["roll"], problem["action"], problem["problem"]) == (None, 5, "missing")
    assert "no file absent.csv" in run("dice", game, "--rolls", "absent.csv", status=2).stderr
