"""Findings are shown in words, and bookkeeping is left out, while the stored words stay."""

import tomllib

import pytest
from helpers import ROOT, TABLE, exported, game_of, lines

from boardgamia.api import MalformedError, RefusedError, read_transcript
from boardgamia.domain.rules.amendments import released

RELEASED = ("a_study_in_cartography", "land_grabbers", "snakes")
POKE = """name = "poke"
values.tired = { of = "meeple", start = false }
[actions.poke]
takes = ["other: meeple"]
"""


def poking(rule, *play):
    enact = f"enact\n```\n{POKE}{rule}\n```"
    return read_transcript("\n".join([*lines(TABLE), enact, *lines(*play)]))


@pytest.mark.parametrize(
    ("rule", "setup", "reason"),
    [
        ('require.it = "not other.idle"', "idle Bob", "that is allowed only if other is not idle, and here other is idle"),
        ('require.it = "me.tired"', "", "that is allowed only if the Meeple is tired, and here the Meeple is not tired"),
        ('require.it = "other.sprint > 6"', "", "that is allowed only if other's sprint is more than 6, and it is 6"),
        ('require.it = "len(me.hand) > 2 or 9 in other.hand"', "set Bob.hand 1,2", "and here the number of the Meeple's hand is 0 and other's hand is [1, 2]"),
        ('require.it = "me.sprint > 6"\nsays.it = "Poke (gently), and \\"run\\"."', "", 'the rule says "Poke (gently), and "run"", and here the Meeple\'s sprint is 6'),
        ('require.it = "last.position > 6"\nsays.it = "Last is past 6."', "", 'the rule says "Last is past 6", which can\'t be judged, as there is no Last'),
        ('require.it = """me.sprint > 0 # one\nand me.sprint > 6"""', "", "that is allowed only if me.sprint > 0 # one and me.sprint > 6"),
    ],
)  # fmt: skip
def test_a_condition_is_told_in_words(rule, setup, reason):
    game = poking(rule, setup, "Ann: poke Bob")
    (finding,) = game.audit().findings
    said = f"{reason} (poke.it, enacted at action 5)"
    assert said in finding.message
    assert said in game.log().actions[-1].foul
    assert said in game.timeline().findings[0].message


@pytest.mark.parametrize(
    ("test", "told"),
    [
        ("game.now - me.poked > 60", "the time in minutes is 28928190 (2025-01-01T00:30Z) and the Meeple's poked is 28928160 (2025-01-01T00:00Z) (poke.it"),
        ("game.now < me.sprint", "(2025-01-01T00:30Z) and the Meeple's sprint is 6 (poke.it"),
        ("me.poked < 5", "and it is 28928160 (poke.it"),
    ],
)  # fmt: skip
def test_minutes_are_told_as_times_in_a_condition_on_the_clock(test, told):
    """2025 began 20,089 days after 1970 did."""
    rule = f'require.it = "{test}"\n[values.poked]\nof = "meeple"\nstart = {20_089 * 24 * 60}'
    (finding,) = poking(rule, "2025-01-01T00:30Z Ann: poke Bob").audit().findings
    assert told in finding.message


def test_a_refusal_and_a_fall_are_told_in_words():
    rule = 'require.it = "me.tired"\nsays.it = "Only the tired poke."'
    game = poking(rule, "set Ann.tired yes", "Ann: poke Bob")
    why = 'the rule says "Only the tired poke", and here the Meeple is not tired (poke.it'
    with pytest.raises(RefusedError) as refusal:
        game.do("Bob: poke Ann")
    assert why in str(refusal.value)
    assert why in game.impact(6).reasons[0].reason
    assert why in game.do("revert 6", force=True).actions[0].outcome[1]
    assert why in game.log().actions[6].ruling.fell


@pytest.mark.parametrize("rule", ['says.it = "Lost."', 'require.it = "True"\nsays.it = "a\\nb"'])
def test_says_needs_its_condition_and_one_line(rule):
    with pytest.raises(MalformedError, match="says"):
        poking(rule)


def test_a_hidden_value_is_left_out_of_findings_and_receipts():
    game = poking(
        'require.it = "me.tally > me.sprint"\nsays.it = "Wait."\n'
        'do = "me.tally += 1\\nme.xp += 1"\n'
        '[values.tally]\nof = "meeple"\nstart = 0\nhidden = true\n'
        '[values.xp]\nof = "meeple"\nstart = 0\nlabel = "Skill"'
    )
    (done,) = game.do("Ann: poke Bob", force=True).actions
    assert done.outcome == game.log().actions[-1].outcome == ["Ann's Skill is 1"]
    assert 'the rule says "Wait", and here the Meeple\'s sprint is 6 (poke.it' in done.foul
    assert game.impact(6).hidden == ["Ann.tally"]


def test_says_is_format_3():
    assert '"format":3' not in exported(poking('require.it = "me.tired"'), "jsonl")
    assert '"format":3' in exported(poking('require.it = "me.tired"\nsays.it = "So."'), "jsonl")


def test_every_released_condition_has_words():
    texts = [(ROOT / "fixtures" / "amendments" / f"{n}.toml").read_text() for n in RELEASED]
    assert all(map(released.bookkeeping, texts))
    assert set(released.SAYS) == {
        (f"{verb}.{id}", source)
        for text in texts
        for verb, part in tomllib.loads(text)["actions"].items()
        for id, source in part.get("require", {}).items()
    }


def test_released_bookkeeping_is_a_fact_that_no_view_shows():
    game = game_of(TABLE, *(f"enact {name}" for name in RELEASED), "set Ann.small.position 350")
    receipt = game.do(
        "Ann: escape small 1 3", "Ann: move small 2 3", "set order empty", "round Ann Bob",
        force=True,
    )  # fmt: skip
    assert "A Token that failed to escape 350 can't move" in receipt.actions[1].foul
    assert "Ann's Energy is 15" in receipt.actions[3].outcome
    logged = [(action.outcome, action.foul) for action in game.log().actions]
    shown = [receipt, logged, game.show().values, exported(game, "wiki"), game.impact(12).draft]
    shown = str(shown).lower().replace("move.stuck", "").replace("_", " ")
    assert [word for word in ("stuck", "energy round", "kept white") if word in shown] == []
    assert game.show().facts["energy_round"] == 2
    assert "not token.stuck doesn't hold: token.stuck is True" in exported(game, "jsonl")


@pytest.mark.parametrize(
    ("line", "subject"),
    [
        ("seen Bob.small.position 39", "the Position of Bob's small Token as 39"),
        ("seen square.7 red", "Square 7 as red"),
        ("seen royal.kahuna Ann", "the Royal of Kahuna as Ann"),
        ("seen Ann.energy 3", "Ann's Energy as 3"),
    ],
)
def test_what_the_tracker_showed_is_told_in_words(line, subject):
    (finding,) = game_of(TABLE, "enact snakes", line).audit().findings
    assert f"The tracker showed {subject}, but the log makes it" in finding.message
