"""Meeples whose rows come, go and return."""

import re

import pytest
from edits import MOVES, SPREAD, heard, table
from kept import Kept, said, written
from trackers import styled, templated

from boardgamia.api import read_transcript
from boardgamia.referee.evidence.search import search


def test_rows_come_and_go():
    kept = table()
    kept.edit("join Di")
    kept.edit("idle Ann")
    kept.edit("unidle Ann")
    result = heard(kept)
    assert [written(result, n) for n in (3, 4, 5)] == [["join Di"], ["idle Ann"], ["unidle Ann"]]


def test_nothing_is_invented_for_a_meeple_whose_row_goes(monkeypatch):
    monkeypatch.setattr(search, "LINGER", 20)  # A large game uses it up as soon.
    kept = table()
    kept.edit(hours=30)
    kept.edit("idle Ann")
    for name in ("Bob", "Cy"):
        kept.edit(MOVES.replace("Ann", name), f"{name}: end")
    kept.edit("unidle Ann")
    result = heard(kept)
    assert said(result) == ["unchanged", "legal", "legal", "legal", "legal"]
    assert written(result, 4) == ["idle Ann"]


@pytest.mark.parametrize(
    ("leaving", "returning", "accused"),
    [
        ("Bob: penalty; idle Ann", "unidle Ann", False),
        ("Ann: move big 3 5; idle Ann", "unidle Ann", False),
        ("Ann: move big 3 5 sprint 4; idle Ann", "unidle Ann; round Ann=1 Bob=2 Cy=3", False),
        ("Ann: move big 3 5; idle Ann", "unidle Ann; set Bob.sprint 50", True),
        ("idle Ann", "unidle Ann; set Ann.sprint 50", True),
        ("idle Cy", "unidle Cy; set Cy.big.position 118", True),
    ],
    ids=[
        "penalised",
        "moved",
        "and a round",
        "and another's foul",
        "beyond any play",
        "had no Turn",
    ],
)
def test_a_row_returns_changed_by_play_that_went_out_of_sight_with_it(leaving, returning, accused):
    kept = table()
    kept.edit(hours=30)
    kept.edit(leaving)
    kept.rolls = kept.rolls[:1]  # The round's. With a roll for it, the move would be known.
    for name in kept.state.order:
        kept.edit(MOVES.replace("Ann", name), f"{name}: end")
    kept.edit(returning)
    assert ("foul" in said(heard(kept))) == accused


def test_a_row_that_was_idle_at_the_opening_is_still_compared():
    kept = Kept(styled)
    kept.edit("join Ann; join Bob; join Cy", SPREAD, "idle Cy")
    kept.edit("round Ann=1 Bob=2")
    kept.edit("unidle Cy; set Cy.big.position 118")
    assert said(heard(kept)) == ["foul"]


def test_a_row_deleted_by_accident_is_put_back():
    kept = table()
    kept.edit("idle Bob")
    kept.edit("unidle Bob; set order Ann Bob Cy")
    assert said(heard(kept)) == ["legal", "undo"]


def test_a_row_whose_name_changes_is_a_rename_even_beside_its_own_play():
    kept = table()
    kept.edit("rename Bob Rob")
    kept.edit("Ann: move big 3 5; rename Ann Nan", by="Ann")
    result = heard(kept)
    assert (written(result, 3), written(result, 4), result.rolls) == (
        ["rename Bob Rob"],
        ["rename Ann Nan", "Nan: move big 3 5"],
        [],
    )


def test_a_newcomer_in_a_departed_meeples_place_is_no_rename():
    kept = table()
    kept.edit("idle Cy; join Di")
    assert written(heard(kept), 3) == ["idle Cy", "join Di"]


@pytest.mark.parametrize(("slip", "verdict"), [("", "legal"), ("set Bob.sprint 60", "undecided")])
def test_a_column_that_returns_is_explained_as_one_long_edit(slip, verdict):
    kept = table(render=styled)
    kept.render = lambda state: re.sub(r"(?m) (!! Sprint|\|\| \d+)$", "", styled(state), count=4)
    kept.edit("Ann: move big 3 5 sprint 2")
    kept.render = styled
    kept.edit(slip)
    result = heard(kept, rolls=False)
    assert said(result) == ["legal", verdict]
    assert read_transcript(result.transcript).show().facts["Ann.sprint"] == 4


@pytest.mark.parametrize(("unread", "verdict"), [("Ann", "undecided"), ("Bob", "foul")])
def test_an_unread_cell_casts_no_doubt_for_a_meeple_whose_turn_only_begins(unread, verdict):
    def render(state):
        return re.sub(rf"(\|{unread}\]\].*)\|\| 6 \|\|", r"\1|| ? ||", templated(state))

    kept = table(render=render)
    kept.edit(MOVES, "Ann: end", "set Ann.big.position 39")
    assert said(heard(kept)) == [verdict]
