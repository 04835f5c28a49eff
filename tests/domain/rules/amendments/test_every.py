"""`[every]`: a condition on all verbs."""

import pytest
from amending import enact, under
from helpers import verdicts

from boardgamia.api import MalformedError

RESTED = '[every]\nrequire.rested = "me.sprint > 0"\nsays.rested = "The weary may not act."'
WEARY = "set Ann.sprint 0; set Bob.sprint 0"
WAVE = enact("actions.wave.takes = []", "later")


@pytest.mark.parametrize(
    ("played", "broken"),
    [
        (["Ann: move big 1 1"], ["every.rested"]),
        (["Bob: colour 9 red"], ["every.rested"]),
        (["Ann: end"], []),
        (["set Ann.sprint 1; Ann: move big 1 1"], []),
        ([WAVE, "Bob: wave"], ["every.rested"]),
        ([enact("actions.move.waive = ['every.rested']", "b"), "Ann: move big 1 1"], []),
        ([enact("every.require.rested = 'True'", "b"), "Ann: move big 1 1"], []),
        (
            [enact("every.require.b = 'last != None'", "b"), "Bob: penalty"],
            ["every.b", "every.rested"],
        ),
    ],
)
def test_verdicts(played, broken):
    assert [
        rule for _, rules, _ in verdicts(under(RESTED, WEARY, *played)) for rule in rules
    ] == broken


def test_legal_offers_only_end():
    legal = under(RESTED, WEARY, WAVE).legal()
    assert ([option["text"] for option in legal.actions], legal.owed) == (["Ann: end"], [])
    assert not {"Ann", "Bob"} & {option["actor"] for option in legal.anytime}


def test_its_own_words_are_in_findings_and_rules():
    game = under(RESTED, WEARY, "Ann: move big 1 1")
    assert "The weary may not act" in game.audit().findings[0].message
    assert [(c.id, c.text[:24]) for c in game.rules().clauses] == [
        ("every.rested", '"The weary may not act."')
    ]
    assert "every.rested" in {article.id for article in game.rules().rules}


def test_its_types_are_checked():
    with pytest.raises(MalformedError, match=r"me\.name"):
        under("").do(enact("every.require.a = \"me != 'Ann'\"", "b"))


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("[every]\nrequire.a = 'token.kittens'", ":9: .*token"),
        ("[every]\nrequire.a = 'True'\ndo = 'me.sprint = 1'", ":10: .*do"),
        ("[every]\nrequire.a = 'True'\nsays.b = 'No.'", ":10: .*require.b"),
        ("[every]\nrequire = 'True'", "require.ID"),
        ("every = 'True'", "must be a table"),
    ],
)
def test_mistakes(toml, said):
    with pytest.raises(MalformedError, match=said):
        under(toml)
