"""`restore`, and repealing a trigger."""

import pytest
from amending import enact, under
from helpers import verdicts

from boardgamia.api import MalformedError

COUNTING = """values.n = { of = "game", start = 0 }
when = [{ event = "move", do = "game.n += 1" }, { event = "move", do = "game.n += 10" }]
"""
RESTORE = enact("restore = ['move']", "back")


def test_a_restored_verb_is_legal_and_owed_again_with_its_changes():
    game = under("repeal = ['move']\nactions.move.require.calm = 'sprint == 0'", RESTORE)
    assert game.legal().owed == ["move"]
    move = next(terms for terms in game.rules().turn if terms.verb == "move")
    assert (move.repealed, move.clauses[-1].text) == (None, "It is restored.")
    game.do("Ann: move big 1 1", "Ann: move small 1 1 sprint 1", force=True)
    assert [rules for _, rules, _ in verdicts(game)] == [["move.calm"]]


def test_reverting_a_restore_fells_the_uses_since():
    game = under("repeal = ['move']", RESTORE, "Ann: move big 1 1")
    assert game.impact(6).falls == [7]


def test_a_repealed_trigger_stops_and_leaves_the_rules_until_that_is_reverted():
    game = under(COUNTING, enact("repeal = ['test.when.2']", "fewer"), "Ann: move big 1 1")
    assert game.show().facts["n"] == 1
    ids = [clause.id for clause in game.rules().clauses]
    assert ids == ["values.n", "when:5:1", "repeal:test.when.2"]
    game.do("revert 6", force=True)
    assert game.show().facts["n"] == 11


@pytest.mark.parametrize("toml", ["restore = ['retreat']", "repeal = ['test.when.1']"])
def test_they_need_format_3(toml):
    assert (
        under(f"repeal = ['retreat']\n{COUNTING}").state().rules.check(f"name = 'b'\n{toml}") == 3
    )


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("restore = ['move']", "move is not repealed"),
        ("restore = ['mvoe']", "move"),
        ("repeal = ['hop']\nrestore = ['hop']", "both repealed and restored"),
        ("restore = ['test.when.1']", "only a verb"),
        ("repeal = ['test.when.0']", "counting from 1"),
        ("repeal = ['tset.when.2']", "test.when.2"),
    ],
)
def test_mistakes(toml, said):
    with pytest.raises(MalformedError, match=said):
        under(COUNTING, enact(toml, "later"))
