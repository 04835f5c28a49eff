"""Format 3 changes nothing for an amendment that format 2 accepted, and marks all the others."""

import pytest
from amending import under
from helpers import verdicts


@pytest.mark.parametrize("name", ["island", "islands"])
def test_a_loop_name_is_not_stored_as_an_island_in_a_finding(name):
    test = f"any({name}[0] == 9 for {name} in [[1], [2]])"
    state = under(f"actions.crown.require.nine = '{test}'").state()
    crown = state.rules.verbs["crown"]
    nine = next(c for c in crown.conditions if c.rule == "crown.nine")
    action = crown.make("Ann", island="kittens")
    assert nine.check(action, state, state.meeples["Ann"]) == f"{test} doesn't hold"


def test_a_mandatory_penalty_is_owed_whatever_its_clock_says():
    game = under(
        "actions.penalty = { phase = 1, mandatory = true }",
        "Ann: end",
        "Bob: end",
        "2025-03-01T10:00Z round Ann Bob",
        "2025-03-01T10:02Z Ann: move small 1 2",
    )
    assert verdicts(game)[-1] == (9, ["turn.owed"], "open")


@pytest.mark.parametrize("toml", ["restore = []", "actions.move.says = {}", "every.require = {}"])
def test_a_newer_key_needs_format_3_even_if_it_is_empty(toml):
    assert under("").state().rules.check(f"name = 'b'\n{toml}") == 3
