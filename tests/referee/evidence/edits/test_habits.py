"""Seeded games, kept with players' habits. `make bench ONLY=habits` runs thousands of edits."""

import pytest
from habits import BUNDLED, Habits


@pytest.mark.parametrize(
    ("seed", "rolls", "amendments"),
    [(0, True, ()), *(pytest.param(s, s % 2 == 0, BUNDLED * (s > 4), marks=pytest.mark.slow) for s in (1, 2, 3, 4, 6, 7, 8))],
)  # fmt: skip
def test_nobody_innocent_is_accused_and_every_slip_is_caught(seed, rolls, amendments):
    _, tally = Habits(seed, rolls, amendments).keep(40, slips=0.1).judged()
    assert (tally["accused"], tally["invented"], tally["missed"]) == (0, 0, 0)
    assert tally["unexplained"] <= 1 < tally["innocent"]


def test_the_value_that_a_slip_hid_can_be_put_back():
    result, _ = Habits(4, rolls=False).keep(1, slips=1).judged()
    assert [edit.verdict for edit in result.revisions[-2:]] == ["foul", "correction"]


@pytest.mark.slow
def test_putting_back_an_undecided_miscount_beside_a_rust_is_no_foul():
    _, tally = Habits(5040, rolls=True).keep(56, slips=0.1).judged()
    assert tally["accused"] == 0 < tally["innocent"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "rolls", "amendments", "edits", "slips"),
    [
        (6, False, BUNDLED, 6, 0.5),
        (10, False, BUNDLED, 6, 0.5),
        (115, False, BUNDLED, 14, 0.1),
        (3, False, BUNDLED, 8, 0.1),
        (70, False, (), 14, 0.1),
        (413, False, (), 44, 0.1),
        (430, True, BUNDLED, 23, 0.1),
    ],
)
def test_play_that_was_only_guessed_incriminates_no_later_edit(
    seed, rolls, amendments, edits, slips
):
    _, tally = Habits(seed, rolls, amendments).keep(edits, slips).judged()
    assert (tally["accused"], tally["missed"]) == (0, 0)
