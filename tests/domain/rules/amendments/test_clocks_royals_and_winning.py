"""The clock, Islands, text and Meeple values, the `turn` and `royal` triggers, and `victory`."""

import json
from datetime import UTC, datetime

import pytest
from amending import enact, under
from helpers import ROOT, exported, game_of, verdicts

from boardgamia.api import MalformedError, Store, read_transcript
from boardgamia.referee.storage import snapshots

RACE = 'victory = "me.big.position >= 10"'
CLOCK = """values.read = { of = "game", start = 0 }
actions.look = { takes = [], do = "game.read = game.now" }"""
NOON = 55 * 365 * 1440 + 14 * 1440 + 12 * 60  # 1 January 2025: 55 years, with 14 leap days.
HELD = """values.boss = { of = "game", holds = "meeple" }
values.allies = { of = "meeple", holds = "meeple", start = [] }
values.mood = { of = "token", start = "calm" }
"""


def facts(game, *names):
    return tuple(game.show().facts[name] for name in names)


def comes_back_the_same(game):
    for format in ("transcript", "position", "jsonl"):
        assert read_transcript(exported(game, format)).show().facts == game.show().facts, format
    return game.verify().ok


def test_the_first_to_pass_the_test_wins_and_then_play_is_a_foul():
    game = under(RACE, "Ann: move big 4 5; set Bob.big.position 20; Ann: end; Bob: end")
    game.do("round Ann Bob", "Bob: colour 5", "join Cy", force=True)
    assert game.show(5).facts["winners"] == ()
    assert game.state(6).winners == game.state().winners == ("Ann",)
    assert [n for n, rules, _ in verdicts(game) if "game.over" in rules] == [8, 9, 10, 11]
    assert [change.action for change in game.blame("winners").changes] == [6]
    assert comes_back_the_same(game)


def test_nothing_is_legal_once_the_game_is_won():
    game = under(RACE, "Ann: move big 4 5")
    for legal in (game.legal(), game.legal(meeple="Bob")):
        assert (legal.actions, legal.anytime, legal.owed, legal.round_due) == ([], [], [], False)
        assert "Ann has won" in legal.advice
    game.do("set order empty")
    assert not game.legal().round_due


def test_victory_is_asked_of_the_active_after_later_lines_only():
    game = under('victory = "True"')
    game.do(enact('victory = "me.sprint > 0"', "second"), "uphold 1", force=True)
    assert game.state().winners == ()
    assert under('victory = "True"', "join Cy").state().winners == ("Ann", "Bob", "Cy")
    assert under('victory = "True"', "idle Ann").state().winners == ("Bob",)


def test_a_later_victory_replaces_the_test():
    game = under(RACE, enact('victory = "me.sprint == 9"', "second"), "Ann: move big 4 5")
    game.do("set Bob.sprint 9")
    assert game.state().winners == ("Bob",)


def test_winners_can_be_set_and_seen_and_follow_a_rename():
    game = under(RACE, 'set winners Bob,Ann; rename Ann "Mary Lou"; seen winners Bob "Mary Lou"')
    assert (game.state().winners, verdicts(game)) == (("Mary Lou", "Bob"), [])
    assert comes_back_the_same(game)


def test_a_ruling_unmakes_a_win_or_makes_one():
    game = under(RACE, "Ann: move big 4 5; Ann: end; revert 6")
    assert game.state().winners == ()
    game = under(RACE, "Ann: move big 1 1; Ann: end; Bob: move big 1 1")
    assert game.impact(ruling="amend 6 move big 4 5").falls == [7, 8]
    game.do("amend 6 move big 4 5", force=True)
    assert game.state().winners == ("Ann",)
    game.do("revert 5")
    assert ("winners" in game.show().facts, game.state().winners) == (False, ())
    assert comes_back_the_same(game)


def test_a_position_has_no_win_that_only_setting_it_up_would_give():
    game = under(
        'victory = "me.small.position > me.big.position"',
        "set Ann.big.position 9; set Ann.small.position 5",
    )
    assert game.state().winners == ()
    assert comes_back_the_same(game)


def test_a_games_own_winners_are_no_victory():
    own = 'values.winners = { of = "game", start = [1] }'
    assert verdicts(under(own, "Ann: move big 1 1")) == []
    with pytest.raises(MalformedError, match="own named winners"):
        under(own, enact(RACE, "second"))


@pytest.mark.parametrize(
    ("played", "read"),
    [
        ("2025-01-01T12:00:59Z Ann: look", NOON),
        ("2025-01-01T12:00Z note -- now; Ann: look", NOON),
        ("2025-01-01T12:05Z note -- now; 2025-01-01T12:00Z Ann: look", NOON + 5),
        ("2025-01-01T12:00Z Ann: move big 1 1; revert 6; Ann: look", NOON),
        ("2025-01-01T12:00Z Ann: move big 1 1; Ann: look; revert 6", NOON),
        (
            "2025-01-01T12:00Z Ann: move big 1 1; 2025-01-01T13:00Z note -- now; insert 6 Ann: look",
            NOON,
        ),
    ],
)
def test_now_is_the_greatest_time_that_the_log_has_given(played, read):
    game = under(CLOCK, played)
    assert facts(game, "read") == (read,)
    assert comes_back_the_same(game)


def test_with_no_time_now_is_0_with_one_warning():
    game = under(CLOCK, "set read 5; Ann: look; Ann: look")
    assert facts(game, "read") == (0,)
    assert ["game.now" in warning for warning in game.warnings] == [True]


def test_legal_reads_the_time_that_it_is_asked_at():
    rule = f'actions.wake = {{ phase = 1, takes = [], require.late = "game.now >= {NOON}" }}'
    game = under(rule, "2025-01-01T11:00Z note -- now")
    verbs = [{a["verb"] for a in game.legal(at).actions} for at in (6, "2025-01-01T12:00Z")]
    assert ["wake" in each for each in verbs] == [False, True]


def test_an_old_game_has_the_same_now_however_it_is_loaded(monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 5)
    old = next((ROOT / "fixtures" / "format-2").glob("*.jsonl"))
    times = [json.loads(line).get("time") for line in old.read_text().splitlines()]
    greatest = max(map(datetime.fromisoformat, filter(None, times)))
    with Store("g.db") as store:
        game = store.import_file(old, "g")
        game.do("2001-01-01T00:00Z " + enact(f'do = "game.read = game.now"\n{CLOCK}', "clock"))
        for loaded in (game, read_transcript(exported(game, "jsonl"))):
            assert loaded.state() == game.state()
            minutes = (greatest - datetime(1970, 1, 1, tzinfo=UTC)).total_seconds() // 60
            assert facts(loaded, "read") == (minutes,)
        assert game.verify().ok


@pytest.mark.parametrize(
    "test",
    [
        "game.current == me and [m.name for m in game.order] == ['Ann', 'Bob']",
        "[i.name for i in game.islands] == ['kittens', 'kahuna', 'forbidden', 'hellapagos']",
        "islands['kahuna'].royal.name == 'Bob' and islands['kittens'].royal == None",
        "islands['kahuna'].open and not islands[me.big.square.island].open",
        "islands['forbidden'].gate == board[300]",
        "squares_of(islands['kahuna']) == squares_of('kahuna')",
        "me.dice == 'blue-white'",
    ],
)
def test_what_an_expression_sees(test):
    rule = f'actions.ask = {{ takes = [], require.it = "{test}" }}'
    game = under(rule, "set royal.kahuna Bob; set gate.kahuna open; Ann: ask")
    assert verdicts(game) == []
    assert '{"format":3' in exported(game, "jsonl")


def test_a_gate_a_royal_and_dice_can_be_assigned():
    game = under(
        '''do = """
islands['kahuna'].open = True
islands['kahuna'].royal = game.order[1]
game.current.dice = 'red-silver'
"""'''
    )
    assert facts(game, "gate.kahuna", "royal.kahuna", "Ann.dice") == ("open", "Bob", "red-silver")


def test_crown_sees_its_island_unless_a_local_has_that_name():
    played = "set Ann.big.position 100; Ann: crown kittens"
    assert facts(under('actions.crown.do = "island.open = True"', played), "gate.kittens") == (
        "open",
    )
    game = under('actions.crown.do = "for island in [4]: me.sprint = island"', played)
    assert facts(game, "Ann.sprint") == (4,)
    assert '"format":3' not in exported(game, "jsonl")


def test_a_games_own_names_come_first_and_need_no_new_format():
    game = under(
        """do = "for islands in game.meeples: islands.open = game.now"
values.now = { of = "game", start = 7 }
values.open = { of = "meeple", start = 0 }""",
        "Ann: move big 1 1",
    )
    assert (facts(game, "Ann.open"), list(game.warnings)) == ((7,), [])
    assert '"format":3' not in exported(game, "jsonl")


def test_text_and_meeples_are_facts_that_follow_a_rename():
    game = under(
        'do = "game.boss = game.current"\n' + HELD,
        "join calm; set Bob.allies Ann calm Ann; set Bob.big.mood empty; set Bob.small.mood Sly",
        'rename Ann "Mary Lou"; rename calm none; set Bob.medium.mood calm',
    )
    assert game.show(4).facts.get("boss", "absent") == "absent"
    assert facts(game, "boss", "Bob.allies") == ("Mary Lou", ("Mary Lou", "none", "Mary Lou"))
    assert facts(game, "Bob.big.mood", "Bob.small.mood", "Bob.medium.mood") == ("", "sly", "calm")
    assert [change.action for change in game.blame("boss").changes] == []
    game.do('set boss "none"')
    assert comes_back_the_same(game)
    game.do("set boss none")
    assert facts(game, "boss") == (None,)


def test_a_ruling_names_a_meeple_as_they_are_called_today():
    game = under(HELD, "set boss Bob; rename Ann Zed; amend 6 set boss Zed")
    assert facts(game, "boss") == ("Zed",)
    assert comes_back_the_same(game)


@pytest.mark.parametrize(
    "do",
    [
        "game.boss = 'ann'",
        "me.allies = [me, 1]",
        "me.big.mood = 'Two words'",
        "me.dice = me.big.mood",
        "islands['kahuna'].open = 1",
        "islands[board[0].island].open = True",
    ],
)
def test_a_value_that_its_fact_cannot_have_does_nothing(do):
    game = under(HELD + f'actions.go = {{ takes = [], do = "{do}" }}', "Ann: go")
    assert game.diff(5).changes == []
    assert any("does nothing" in warning for warning in game.warnings)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('values.x = { of = "game" }', "needs its `start`"),
        ('values.x = { of = "game", start = "Two words" }', "single word"),
        ('values.x = { of = "game", holds = "token" }', "meeple"),
        ('values.x = { of = "game", holds = "meeple", start = "ann" }', "has no `start`"),
        ('values.x = { of = "game", start = 0, label = "{{x}}" }', "a label is"),
        ("do = \"islands['kahun'].open = True\"", "kahuna"),
        ('do = "game.now = 1"', "not assigned"),
        (f'do = "game.winners = game.meeples"\n{RACE}', "not assigned"),
    ],
)
def test_mistakes(toml, cause):
    with pytest.raises(MalformedError, match=cause):
        under(toml)


def test_a_label_names_a_value_in_views_and_a_hidden_one_is_only_a_fact():
    game = under(
        """values.hp = { of = "meeple", start = 3, label = "Hit Points" }
values.stamp = { of = "meeple", start = 0, hidden = true }""",
        "set Ann.hp 1; set Ann.stamp 77",
        enact('values.hp = { of = "meeple", start = 3, shared = true }', "second"),
    )
    page = exported(game, "wiki")
    assert ("Hit Points" in page, "Stamp" in page) == (True, False)
    assert facts(game, "Ann.hp", "Ann.stamp") == (1, 77)


def test_turn_fires_when_a_round_end_or_idle_begins_one():
    toml = """values.turns = { of = "game", holds = "meeple", start = [] }
when = [{ event = "turn", do = "game.turns += [me]" }, { event = "round", do = "game.turns = []" }]
"""
    game = game_of("join Ann; join Bob; join Cy; join Di")
    game.do(enact(toml, "turns"), "round Ann Bob Cy Di", "idle Cy", "Ann: end", force=True)
    game.do("idle Bob", "set order Ann", "Ann: end", force=True)
    assert facts(game, "turns") == (("Ann", "Bob", "Di"),)


def test_royal_fires_only_when_a_meeples_action_changes_one():
    game = under(
        """values.log = { of = "game", start = [] }
values.deposed = { of = "game", holds = "meeple" }
when = [{ event = "royal", do = "game.log += [island.name]\\ngame.deposed = was" }]""",
        "set royal.kittens Bob; set Ann.big.position 100; Ann: crown kittens; Ann: crown kittens",
    )
    assert facts(game, "log", "deposed") == (("kittens",), "Bob")
