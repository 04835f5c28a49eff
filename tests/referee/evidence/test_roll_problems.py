"""The Dice Roller's log against a page's history."""

import re
from pathlib import Path

from edits import MOVES, heard, showing, table
from helpers import run, run_json
from kept import said, written


def problems(result):
    return [(problem.problem, problem.roll, problem.revision) for problem in result.rolls]


def ruled(kept, line):
    Path("with.txt").write_text(line)
    return heard(kept, with_lines="with.txt")


def rolled_again():
    kept = table()
    kept.roll("Ann", "big", 1, 1)
    kept.edit("Ann: move big 3 5")
    return kept


def test_a_second_roll_comes_with_the_line_that_applies_the_first():
    kept = rolled_again()
    result = heard(kept)
    assert (said(result), problems(result)) == (["legal"], [("unused", "2", 3)])
    line = re.search("rolled again.*`(.*)`", result.rolls[0].message)[1]
    assert line == "amend revision:3 move big 1 1 -- roll #2"
    assert len(ruled(kept, line).pending) == 1

    showing(kept, "Ann.big.position 32", by="Bob")
    for spelling in (line, line.partition(" --")[0]):
        result = ruled(kept, spelling)
        assert (said(result), result.rolls, result.pending) == (["legal", "correction"], [], [])


def test_accept_closes_a_problem_and_warns_if_there_is_none():
    result = ruled(rolled_again(), "accept roll:2\naccept roll:3\naccept roll:99")
    assert result.rolls == []
    assert result.warnings == [
        "with.txt:2: `accept` does nothing, as roll #3 has no problem",
        "with.txt:3: `accept` does nothing, as the log has no roll #99",
    ]


def test_a_log_that_stops_short_is_old_for_a_day_and_then_no_evidence():
    kept = table()
    kept.edit("Ann: move big 3 5", hours=30)
    kept.edit("Ann: move small 1 3")
    kept.edit("Ann: move medium 2 4")
    del kept.rolls[1:]
    result = heard(kept)
    assert (said(result), problems(result)) == (["legal"] * 3, [("missing", None, 3)])
    assert "the log may just be old" in result.rolls[0].message
    assert ["stops short" in warning for warning in result.warnings] == [True]


def test_a_log_with_nothing_that_can_be_read_accuses_nobody():
    kept = table()
    kept.edit("Ann: move big 3 5")
    kept.rolls = [[*row[:-1], "?"] for row in kept.rolls]
    result = heard(kept)
    assert (said(result), result.rolls) == (["legal"], [])
    assert "holds no roll that can be read" in result.warnings[-1]


def test_a_roll_that_an_unchecked_edit_may_have_used_is_no_problem():
    kept = table()
    kept.roll("Ann", "big", 4, 4)
    kept.edit(hours=30)
    showing(kept, "Ann.big.position 38")
    assert heard(kept).rolls == []


def test_an_undecided_edit_keeps_its_rolls_and_is_counted():
    kept = table()
    kept.roll("Ann", "big", 4, 4)
    showing(kept, "Bob.sprint 60")
    assert problems(heard(kept)) == [("unused", "2", None)]
    assert ruled(kept, "accept revision:3").rolls == []

    history, log = kept.save()
    text, _, end = history.read_text().rpartition("<text>")
    history.write_text(f"{text}<comment>Per CfJ</comment><text>{end}")
    assert run_json("reconstruct", history, "--rolls", log, "-o", "game.txt")["rolls"] == []
    assert run_json("audit", "game.txt")["undecided"] == 1
    assert "1 line of undecided edits" in run("audit", "game.txt").stdout


def test_the_roll_of_a_move_that_was_undone_is_no_problem():
    kept = table()
    kept.edit("Ann: move big 3 5")
    showing(kept, "Ann.big.position 30", by="Bob")
    result = heard(kept)
    assert (said(result), result.rolls) == (["legal", "undo"], [])


def test_those_who_tie_may_roll_again_by_themselves():
    kept = table()
    kept.rolls[0][-1] = "5, 5, 9"
    kept.rolls.append([2, kept.rolls[0][1], "Ann", "Turn order: Ann, Bob", "20, 700"])
    result = heard(kept)
    assert (written(result, 2), result.rolls) == (["round Ann Bob Cy"], [])


def test_other_faces_come_with_the_rule_that_would_make_them_right():
    kept = table()
    kept.edit("Ann: move big 3 5")
    kept.rolls[1][3:] = ["big DICE6:3 DICE6:5", ""]
    (warning,) = heard(kept).warnings
    line = re.search("`(.*)`", warning)[1]
    assert line.endswith("Z rule dice.blue-white 1,2,3,4,5,6/1,2,3,4,5,6")
    assert ruled(kept, line).warnings == []


def test_the_rolls_of_a_turn_out_of_turn_are_not_held_against_the_next():
    kept = table()
    kept.edit("Bob: move small 1 3; Bob: move medium 2 4; Bob: move big 3 5", by="Bob")
    kept.edit(MOVES, "Ann: end")
    kept.edit("Bob: move small 4 8; Bob: move medium 4 6; Bob: move big 4 5")
    result = heard(kept)
    assert (said(result), result.rolls) == (["foul", "legal", "legal"], [])


def test_no_dice_are_told_for_a_move_that_nothing_shows():
    kept = table("set Ann.big.position 100")
    kept.edit("Ann: move small 1 3; Ann: move medium 2 4; Ann: end")
    (problem,) = heard(kept).rolls
    assert "is assumed: Ann had to move big" in problem.message


def test_later_rolls_do_not_reword_the_warning_that_a_log_begins_late():
    kept = table()
    kept.edit("Ann: move big 3 5")
    kept.edit("Ann: move small 1 3")
    kept.edit("Ann: move medium 2 4")
    del kept.rolls[0]
    [warning] = heard(kept).warnings
    assert "begins late" in warning
    del kept.rolls[-1]
    assert heard(kept).warnings == [warning]
