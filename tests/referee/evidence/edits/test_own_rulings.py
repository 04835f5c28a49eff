"""The referee's rulings in `--with`, which name edits."""

from pathlib import Path

import pytest
from edits import MOVES, heard, table
from kept import said, written

from boardgamia.api import MalformedError, read_transcript


def ruled(kept, *lines):
    Path("own.txt").write_text("\n".join(lines))
    return heard(kept, with_lines="own.txt")


def painted():
    """In revision 3 Ann paints under Bob's small Token, and in revision 4 he adopts there."""
    kept = table("set Ann.big.kittens 1")
    kept.edit(MOVES, "Ann: paint big 5 7 40", "Ann: end")
    kept.edit("Bob: adopt small")
    return kept


def test_an_uphold_is_written_after_the_edit_that_it_names():
    result = ruled(painted(), "uphold revision:3 by Kay -- passed 4-1")
    foul = result.revisions[2]
    assert (foul.verdict, foul.open, result.pending) == ("foul", False, [])
    line = read_transcript(result.transcript).log().actions[foul.actions[-1] - 1].text
    assert line.endswith(f"uphold {foul.fouls[0]} by Kay -- revision 3, passed 4-1")


def test_a_ruling_waits_through_other_edits_until_one_carries_it_out():
    kept, line = painted(), "amend revision:3 paint big 5 7 9"
    kept.edit("Bob: move big 1 3")
    result = ruled(kept, line)
    assert (said(result), result.revisions[2].open) == (["foul", "legal", "legal"], True)
    [pending] = result.pending
    assert (pending.line, {(c.fact, c.to) for c in pending.changes}) == (
        line,
        {("square.9", "purple"), ("Bob.small.kittens", 0)},
    )
    kept.edit("set square.9 purple; set Bob.small.kittens 0; Bob: move small 1 1", by="Cy")
    result = ruled(kept, line)
    assert (said(result)[-1], result.pending, result.rolls) == ("correction", [], [])
    assert [line.split()[0] for line in written(result, 6)] == ["amend", "Bob:"]
    assert not any(edit.open for edit in result.revisions)


def test_playing_on_is_not_taken_for_a_revert_and_a_retake():
    kept = table()
    kept.edit("Ann: move big 3 5")
    kept.edit("Ann: move small 1 3")
    result = ruled(kept, "revert revision:3")
    assert (said(result), len(result.pending)) == (["legal", "legal"], 1)


def test_an_insert_goes_in_the_latest_place_where_it_is_legal():
    kept = table("set square.38 yellow")
    kept.edit(MOVES, "Ann: end")
    kept.edit("set square.38 orange", by="Cy")
    result = ruled(kept, "insert revision:3 Ann: rust big", "settle revision:3")
    assert (said(result), result.pending) == (["foul", "correction"], [])
    assert written(result, 4) == [f"insert {result.revisions[2].fouls[0] - 1} Ann: rust big"]


def test_a_turn_can_be_named():
    kept = table()
    kept.edit(MOVES, "Ann: end")
    [pending] = ruled(kept, "revert turn:1:Ann").pending
    assert [change.to for change in pending.changes] == [10, 20, 30]


def test_an_accepted_edit_is_a_correction_written_as_set():
    kept = table()
    kept.edit("set Bob.big.position 99", by="Cy")
    result = ruled(kept, "accept revision:3 -- carried out the CfJ")
    assert (said(result), written(result, 3)) == (["correction"], ["set Bob.big.position 99"])
    assert result.warnings == []


def test_a_ruling_on_a_draft_does_nothing_with_a_warning():
    kept = table()
    kept.edit("set Bob.sprint 60", hours=0.1)
    kept.edit("set Bob.sprint 6")
    result = ruled(kept, "uphold revision:3", "revert revision:99")
    assert (said(result), result.pending) == (["draft", "unchanged"], [])
    assert [warning.partition(", as ")[2][:26] for warning in result.warnings] == [
        "revision 3 is a draft, whi",
        "the history ends before re",
    ]


@pytest.mark.parametrize("early", [True, False])
def test_a_rename_may_come_before_the_page_shows_it(early):
    kept = table()
    kept.edit("Ann: move big 3 5" if early else "rename Bob Rob")
    kept.edit("rename Bob Rob" if early else "Ann: move big 3 5")
    result = ruled(kept, "2025-02-18T11:00Z rename Bob Rob")
    assert (sorted(said(result)), result.transcript.count("rename")) == (["legal", "unchanged"], 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("uphold 30", "name the edit, as in `uphold revision:24`"),
        ("revert revision:3 31", "name the edit"),
        ("uphold revision:0", "has no revision 0"),
        ("amend revision:3 paint big 5 7 50", "illegal"),
        ("amend revision:4 move big 1 1", "isn't clear what to amend"),
        ("revert roll:4", "accept roll:4"),
        ("accept revision:3 now", "write `accept revision:N`"),
    ],
)
def test_a_ruling_that_cannot_be_made_is_refused_with_its_line(line, cause):
    with pytest.raises(MalformedError, match=f"own.txt:2: .*{cause}"):
        ruled(painted(), "# ours", line)


def test_an_amend_that_leaves_a_miscount_says_which_ruling_mends_it():
    kept = table()
    kept.edit("Ann: move big 3 5; set Ann.big.position 39")
    [warning] = ruled(kept, "amend revision:3 move big 3 5").warnings
    assert warning.endswith("`revert revision:3` puts it right")


def test_a_correction_names_the_revisions_of_the_rulings_that_it_carries_out():
    kept = table()
    kept.edit("seen Bob.sprint 60", by="Bob")
    kept.edit("seen Cy.sprint 50", by="Cy")
    kept.edit("set Bob.sprint 6; set Cy.sprint 6", by="Ann")
    message = ruled(kept, "revert revision:3", "revert revision:4").revisions[-1].message
    assert message.endswith("carries out the rulings on revisions 3 and 4.")
