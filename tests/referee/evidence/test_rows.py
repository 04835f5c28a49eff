"""Meeples whose rows come, go and return."""

import pytest
from edits import MOVES, SPREAD, heard, table
from kept import Kept, said, written
from trackers import styled

from boardgamia.referee.evidence import search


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
