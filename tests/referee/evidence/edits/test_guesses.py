"""What had to be guessed about one edit neither accuses a later one nor shields it."""

from datetime import timedelta

import pytest
from edits import MOVES, heard, showing, table
from kept import said, written

from boardgamia.api import reconstruct

BOB, CY = (MOVES.replace("Ann", name) for name in ("Bob", "Cy"))


def test_sprint_that_is_saved_with_a_draw_is_no_move_of_a_token_at_a_gate():
    kept = table("set Ann.small.position 100; set Ann.medium.position 150; set royal.kittens Bob")
    showing(kept, "Ann.medium.position 160")
    showing(kept, "Ann.sprint 2", "Ann.hand 3,4", minutes=60)
    showing(kept, "Ann.sprint 1")
    result = heard(kept, rolls=False)
    assert said(result) == ["draft", "legal", "legal"]
    assert not any("small" in line for line in written(result, 4))


@pytest.mark.parametrize(
    ("saved", "rolls", "verdict"),
    [
        (("big", "medium", "small"), True, "foul"),
        (("big", "small", "medium"), True, "legal"),
        (("medium", "big", "small"), True, "foul"),
        (("big", "medium", "small"), False, "undecided"),
    ],
)
def test_a_hop_is_owed_only_if_the_last_token_is_certain(saved, rolls, verdict):
    """The small Token lands on green. The rolls are made in the order in which they are saved."""
    kept = table("set square.15 green")
    for token in saved:
        kept.edit(f"Ann: move {token} 2 3", hours=0.1)
    kept.time += timedelta(hours=1)
    kept.edit("Ann: end")
    assert said(heard(kept, rolls)) == ["legal"] * 3 + [verdict]


def test_moves_that_are_saved_in_another_order_than_they_were_rolled_owe_no_hop():
    kept = table("set square.15 green")
    for token in ("small", "medium", "big"):
        kept.roll("Ann", token, 2, 3)
    showing(kept, "Ann.medium.position 25", "Ann.big.position 35")
    showing(kept, "Ann.small.position 15", minutes=60)
    showing(kept, "order Bob Cy")
    assert "foul" not in said(heard(kept))


@pytest.mark.parametrize("true_sprint", range(7))
def test_any_sprint_that_a_slip_may_have_hidden_is_put_back_with_no_penalty(true_sprint):
    kept = table()
    kept.edit("Ann: move small 3 5; Ann: move medium 3 5; Ann: move big 3 5; seen Ann.sprint 9")
    showing(kept, f"Ann.sprint {true_sprint}", by="Cy")
    result = heard(kept, rolls=False)
    assert said(result) == ["foul", "correction"]
    assert "penalty" not in result.transcript


def test_a_cell_that_an_undecided_edit_set_may_be_put_back_beside_play():
    kept = table()
    page = kept.render(kept.do("set Cy.big.position 117").state)
    kept.edit(text=page.replace("|| 6 ||", "|| ? ||", 1), by="Bob")
    kept.edit(by="Bob")
    kept.edit("set Cy.big.position 110", "Ann: move small 1 3")
    assert "foul" not in said(heard(kept))


def test_a_typo_in_an_edit_that_carries_out_a_vote_may_be_mended():
    kept = table()
    kept.edit("set Cy.big.kittens 30", by="Bob")
    kept.edit("set Cy.big.kittens 3", by="Cy")
    history, _ = kept.save()
    history.write_text(
        history.read_text().replace("<id>3</id>", "<id>3</id><comment>CfJ</comment>")
    )
    assert said(reconstruct(history)) == ["undecided", "undecided"]


def test_a_second_slip_in_a_turn_is_a_foul_though_the_first_had_to_be_guessed():
    kept = table()
    kept.edit("Ann: move small 1 3; seen Ann.sprint 9")
    kept.edit("Ann: move big 3 5; seen Cy.big.position 117")
    assert said(heard(kept, rolls=False)) == ["foul", "foul"]


def test_a_miscount_is_a_foul_though_the_turn_has_had_a_far_fetched_one():
    kept = table()
    kept.edit("Ann: move small 1 3; seen Ann.big.kittens 3")
    kept.edit("Ann: move big 3 5; seen Ann.big.position 39")
    assert said(heard(kept)) == ["foul", "foul"]


def skipped_rust():
    """Ann skips a rust in revision 3, and in revision 8, a round later, Bob miscounts."""
    kept = table("set square.14 yellow; set Ann.big.kittens 1")
    kept.edit(MOVES, "Ann: end")
    kept.edit(BOB, "Bob: end")
    kept.edit(CY, "Cy: end")
    kept.edit("round Ann=1 Bob=2 Cy=3")
    kept.edit(MOVES, "Ann: paint big 5 7 9; Ann: end")
    kept.edit(BOB, "Bob: end", "set Bob.big.position 77")
    return kept


@pytest.mark.parametrize("ruling", ["", "revert revision:3"])
def test_an_old_foul_that_would_fell_several_turns_shields_no_later_slip(ruling, tmp_path):
    (tmp_path / "with.txt").write_text(ruling)
    result = heard(skipped_rust(), with_lines=tmp_path / "with.txt")
    assert said(result) == ["foul", *["legal"] * 4, "foul"]


@pytest.mark.parametrize("rolls", [True, False])
def test_a_wrong_cell_says_when_the_logs_value_comes_from_assumed_dice(rolls):
    kept = table()
    kept.edit(MOVES, "Ann: end; seen Ann.big.position 3")
    foul = heard(kept, rolls).revisions[-1]
    assert (foul.verdict, "dice are assumed" in foul.message) == ("foul", not rolls)
