"""Revisions that belong together: drafts, and a foul that is told once."""

from datetime import timedelta

import pytest
from edits import MOVES, heard, showing, table
from kept import said, written


def test_an_action_in_any_number_of_parts_is_told_once_at_its_last():
    kept = table("set Ann.big.kittens 1")
    kept.edit(MOVES)
    for part in ("square.5 purple", "Ann.big.kittens 0", "square.7 purple"):
        showing(kept, part)
    showing(kept, "square.9 purple")
    result = heard(kept)
    assert said(result) == ["legal", "draft", "draft", "draft", "legal"]
    assert (written(result, 7), result.rolls) == (["Ann: paint big 5 7 9"], [])
    assert "is a draft, which revision 7 replaces" in result.revisions[3].message


@pytest.mark.parametrize(
    ("minutes", "editor", "verdicts"),
    [(30, "Ann", ["draft", "legal"]), (31, "Ann", ["foul", "correction"]), (1, "Bob", ["foul", "correction"])],
)  # fmt: skip
def test_a_typo_is_a_draft_only_if_its_own_editor_mends_it_within_half_an_hour(
    minutes, editor, verdicts
):
    kept = table()
    kept.roll("Ann", "big", 3, 4)
    showing(kept, "Ann.big.position 73", minutes=minutes)
    showing(kept, "Ann.big.position 37", by=editor)
    assert said(heard(kept)) == verdicts


def test_a_slip_that_is_taken_back_at_once_leaves_no_line():
    kept = table()
    showing(kept, "Bob.sprint 60")
    showing(kept, "Bob.sprint 6")
    result = heard(kept)
    assert (said(result), written(result, 4)) == (["draft", "unchanged"], [])


def test_sprint_saved_before_its_move_is_no_penalty():
    kept = table()
    kept.edit(hours=30)
    showing(kept, "Ann.sprint 5")
    showing(kept, "Ann.big.position 38")
    result = heard(kept, rolls=False)
    assert said(result) == ["unchanged", "draft", "legal"]
    assert [line.split()[1::4] for line in written(result, 5)] == [["move", "sprint"]]


def test_a_foul_that_lasts_is_told_where_it_began():
    kept = table()
    kept.roll("Ann", "big", 3, 4)
    kept.roll("Ann", "small", 1, 1)
    showing(kept, "Ann.big.position 38")
    showing(kept, "Ann.small.position 12")
    assert said(heard(kept)) == ["foul", "legal"]


def test_a_revision_that_only_alters_a_foul_is_told_with_it():
    kept = table()
    kept.roll("Ann", "big", 3, 4)
    showing(kept, "Ann.big.position 73")
    showing(kept, "Ann.big.position 38")
    result = heard(kept)
    assert said(result) == ["draft", "foul"]
    assert written(result, 4) == ["Ann: move big 3 4", "seen Ann.big.position 38"]


def test_a_foul_action_in_halves_is_one_foul():
    kept = table("set Ann.big.kittens 1")
    kept.edit(MOVES)
    showing(kept, "Ann.big.kittens 0")
    showing(kept, "square.5 purple", "square.7 purple", "square.40 purple")
    result = heard(kept)
    assert (said(result), result.revisions[-1].rules) == (
        ["legal", "draft", "foul"],
        ["paint.occupied"],
    )


def test_saves_that_change_nothing_do_not_part_a_typo_from_its_mending():
    kept = table()
    kept.roll("Ann", "big", 3, 4)
    for _ in range(20):
        showing(kept, "Ann.big.position 73")
    showing(kept, "Ann.big.position 37")
    assert said(heard(kept)) == ["draft", *["unchanged"] * 19, "legal"]


@pytest.mark.parametrize(("minutes", "verdict"), [(5, "undecided"), (60, "foul")])
def test_moves_that_were_saved_minutes_apart_may_have_been_made_in_any_order(minutes, verdict):
    kept = table("set square.25 green; set square.77 green")
    for token in ("medium", "big", "small"):
        kept.edit(f"Ann: move {token} 2 3", hours=minutes / 60)
    kept.time += timedelta(hours=1)
    showing(kept, "Ann.medium.position 77")
    assert said(heard(kept, rolls=False)) == ["legal"] * 3 + [verdict]


def test_half_of_an_edit_that_looks_like_a_correction_is_a_draft():
    kept = table()
    kept.edit("seen Ann.sprint 9")
    kept.roll("Ann", "big, 8 sprint", 3, 4)
    showing(kept, "Ann.sprint 6")
    showing(kept, "Ann.sprint 1", "Ann.big.position 45")
    assert said(heard(kept)) == ["foul", "draft", "legal"]
