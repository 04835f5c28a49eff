"""Whoever mends a foul is not its next culprit."""

import pytest
from edits import MOVES, heard, showing, table
from kept import Kept, said, written
from trackers import templated

from boardgamia.api import read_transcript


def miscounted():
    """Revision 3 puts Ann's big Token on 39, where her roll takes it to 38, and ends her Turn."""
    kept = table()
    kept.edit(MOVES, "Ann: end", "set Ann.big.position 39")
    return kept


def verbs(result, revision):
    return [line.removeprefix("Bob: ").split()[0] for line in written(result, revision)]


def test_a_correction_may_hold_its_editors_own_turn():
    kept = miscounted()
    kept.edit("set Ann.big.position 38", MOVES.replace("Ann", "Bob"), "Bob: end")
    result = heard(kept)
    assert (said(result), result.rolls) == (["foul", "correction"], [])
    assert verbs(result, 4) == ["revert", "move", "move", "move", "end"]
    assert [edit.open for edit in result.revisions] == [False] * 4
    assert result.revisions[3].message.endswith("mends the foul on revision 3.")


def test_a_correction_may_be_saved_in_halves():
    kept = table()
    kept.edit("set Bob.sprint 60; set Cy.sprint 60")
    kept.edit(MOVES)
    kept.edit("Bob: colour 5 red", by="Bob")
    kept.edit("set Bob.sprint 6", by="Cy", hours=0.1)
    kept.edit("set Cy.sprint 6", by="Cy")
    result = heard(kept)
    assert "foul" not in said(result)[1:]
    assert read_transcript(result.transcript).audit().open == 0


def test_putting_back_a_foul_leaves_alone_what_was_built_on_it():
    kept = table("set Ann.big.kittens 1")
    kept.edit(MOVES, "Ann: paint big 5 7 40", "Ann: end")
    kept.edit("Bob: adopt small")
    kept.edit("set square.5 white; set square.7 white; set Ann.big.kittens 1", by="Cy")
    result = heard(kept)
    assert (said(result), verbs(result, 5)) == (
        ["foul", "legal", "correction"],
        ["set", "set", "set", "settle"],
    )


@pytest.mark.parametrize("rolls", [True, False])
def test_a_skipped_move_is_inserted(rolls):
    kept = table()
    kept.edit("Ann: move small 1 3; Ann: move medium 2 4; Ann: end")
    kept.roll("Ann", "big", 3, 5)
    kept.edit("set Ann.big.position 38", by="Ann")
    result = heard(kept, rolls)
    assert (said(result), verbs(result, 4), result.rolls) == (
        ["foul", "correction"],
        ["insert", "settle"],
        [],
    )


def test_a_wrong_correction_is_a_foul_of_its_own():
    kept = miscounted()
    kept.edit("set Ann.big.position 37", by="Cy")
    assert said(heard(kept)) == ["foul", "foul"]


@pytest.mark.parametrize(
    ("play", "undoer", "is_open"),
    [(MOVES, "Bob", True), (MOVES, "Ann", False), ("set Bob.sprint 60", "Bob", False)],
)
def test_an_undo_is_open_if_it_takes_back_anothers_innocent_play(play, undoer, is_open):
    kept = table()
    before = kept.pages[-1][2]
    kept.edit(play)
    kept.edit(text=before, by=undoer)
    last = heard(kept).revisions[-1]
    assert (last.verdict, last.open) == ("undo", is_open)


def test_undoing_a_correction_opens_its_foul_again():
    kept = miscounted()
    showing(kept, "Ann.big.position 38", by="Bob")
    showing(kept, "Ann.big.position 39", by="Ann")
    result = heard(kept)
    assert (said(result), verbs(result, 5)) == (["foul", "correction", "undo"], ["overturn"])
    assert result.revisions[2].open


@pytest.mark.parametrize(
    "play",
    [
        f"{MOVES}; Ann: end; set Ann.big.position 39",
        "Ann: move small 1 3; Ann: move medium 2 4; Ann: end",
    ],
)
def test_a_foul_can_be_mended_after_its_meeple_is_renamed(play):
    kept = table()
    if "big" not in play:
        kept.roll("Ann", "big", 3, 5)
    kept.edit(play)
    kept.edit("rename Ann Anna")
    kept.edit("set Anna.big.position 38", by="Cy")
    result = heard(kept)
    assert (said(result), result.rolls) == (["foul", "legal", "correction"], [])
    assert read_transcript(result.transcript).audit().open == 0


@pytest.mark.parametrize("change", ["rename Cy Cyril", "idle Cy"])
def test_a_foul_in_the_turn_order_outlasts_a_meeple_who_was_in_it(change):
    kept = table()
    kept.edit("set order Cy Ann Bob", by="Cy")
    kept.edit(change, by="Bob")
    kept.edit("set order Bob; set Bob.sprint 60", by="Ann")
    assert said(heard(kept)) == ["foul", "legal", "foul"]


def test_a_miscount_is_plain_after_a_turn_that_play_without_rolls_could_also_explain():
    kept = Kept(templated)
    kept.edit("join Ann; join Bob; join Cy")
    kept.edit("round Ann=1 Bob=2 Cy=3")
    kept.edit("Ann: move small 3 5")
    kept.edit("Ann: move medium 2 4 sprint 2; Ann: move big 1 3; Ann: end")
    kept.edit("Bob: move small 4 6; seen Bob.small.position 12")
    assert said(heard(kept)) == ["legal", "legal", "foul"]


def test_a_ruling_that_is_carried_out_with_a_typo_is_no_foul(tmp_path):
    kept = table()
    kept.edit("seen Bob.sprint 60; seen Cy.sprint 50", by="Bob")
    showing(kept, "Bob.sprint 6", "Cy.sprint 66", by="Cy")
    (tmp_path / "with.txt").write_text("revert revision:3")
    assert said(heard(kept, with_lines=tmp_path / "with.txt")) == ["foul", "undecided"]
