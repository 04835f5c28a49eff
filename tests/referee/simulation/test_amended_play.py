"""Bots under amendments: `enact=`, `propose=`, and games that already have some."""

from pathlib import Path

import pytest
from helpers import game_of, run, run_json

from boardgamia.api import MalformedError, open_file, simulate
from boardgamia.referee.simulation.measures import new_values

CASES = Path(__file__).parents[2] / "cases" / "amendments"
ENERGY = CASES / "energy.toml"
BOTS = pytest.mark.parametrize("bot", ["greedy", "random"])


def amendment(text):
    Path("trial.toml").write_text(f'name = "trial"\n{text}')
    return "trial.toml"


def played(file, bot, rounds=6, **options):
    """One game of two Meeples, which must audit clean; and its measures by id."""
    report = simulate(1, meeples=2, rounds=rounds, bots=[bot], enact=file, out="out", **options)
    game = open_file("out/game-000001.txt")
    assert (game.audit().findings, game.actions) == ([], report.actions)
    return {measure.id: measure.base.value for measure in report.measures}


def test_a_proposal_is_played_with_and_without_on_the_same_seeds():
    options = {"games": 2, "rounds": 4, "bots": ["random"]}
    both = simulate(propose=ENERGY, jobs=2, **options)
    assert (both.enacted, both.proposed) == ([], ["energy"])
    assert [m.compared for m in both.measures] == [
        m.base for m in simulate(enact=[ENERGY], **options).measures
    ]
    without = {m.id: m.base for m in both.measures}
    assert all(without[m.id] == m.base for m in simulate(**options).measures)
    assert (without["verb.dash"].value, without["value.energy"].value) == (0, None)


@BOTS
def test_an_amendment_that_touches_no_play_changes_no_game(bot):
    idle = amendment('[values.luck]\nof = "meeple"\nstart = 2')
    report = simulate(1, rounds=25, bots=[bot], propose=idle)
    assert {m.difference.value for m in report.measures} == {0, None}


def test_new_values_are_averaged_over_their_holders():
    file = amendment("""
        values.coins = {of = "meeple", start = 1}
        values.land = {of = "token", start = ["red"]}
        values.storm = {of = "game", start = false}
        [[when]]
        event = "round"
        do = "game.meeples[0].coins += 1; game.meeples[0].big.land += [1]; game.storm = True"
        [[when]]
        event = "round"
        do = "game.meeples[9].coins = 0"
    """)
    found = played(file, "greedy", rounds=3)
    # Ann has 4 coins and Bob 1; one Token of six has 4 items and the others 1.
    assert [found[f"value.{name}"] for name in ("coins", "land", "storm")] == [2.5, 1.5, 1]
    assert found["failed_effects"] == 3


def test_the_terminal_and_the_page_show_what_is_new():
    arguments = ("simulate", "--games", 2, "--rounds", 2, "--propose", ENERGY)
    table = run(*arguments, "--html", "r.html").stdout
    for shown in (table, Path("r.html").read_text("utf-8")):
        assert all(part in shown for part in ("the amendment energy", "dash", "Per Meeple at end"))
    assert max(map(len, table.split("\n\n")[-2].splitlines())) <= 80
    assert run_json(*arguments)["proposed"] == ["energy"]


@pytest.mark.parametrize("flag", ["--enact", "--propose"])
def test_a_mistake_shows_before_any_game(flag):
    file = amendment('[actions.paint]\nrequire.fit = "me.sprnt > 1"')
    error = run("simulate", flag, file, "--out", "out", status=2).stderr
    assert ("trial.toml:3" in error, "sprint" in error, Path("out").exists()) == (True, True, False)
    assert "is being read" in run("simulate", flag, file, "--html", file, status=2).stderr


def test_a_real_game_keeps_its_amendments_in_other_processes():
    start = open_file(CASES / "energy.txt")
    more = amendment('[actions.nap]\nphase = 5\ntakes = []\ndo = "me.energy += 1"')
    report = simulate(2, rounds=2, start=start, propose=more, jobs=2)
    assert report == simulate(2, rounds=2, start=start, propose=more)
    assert (report.enacted, report.proposed) == (["energy"], ["trial"])
    with pytest.raises(MalformedError, match="already in force"):
        simulate(1, start=start, propose=ENERGY)


def test_random_plays_every_type_of_argument_and_verbs_outside_the_turn():
    file = amendment("""
        actions.wave = {takes = ["meeple"]}
        actions.bet = {phase = 2, takes = ["number", "dice", "colour"]}
        actions.point = {phase = 5, takes = ["token", "square"], require.near = "square.number < 3"}
        actions.poke = {phase = 3, takes = ["any-token"]}
    """)
    found = played(file, "random")
    assert all(found[f"verb.{verb}"] for verb in ("wave", "bet", "point", "poke"))


def test_greedy_spends_a_value_on_moving_its_tokens_and_not_on_paint():
    found = played(ENERGY, "greedy", rounds=12)
    # Each of two Meeples gets 3 + 12 energy, which pays for 7 dashes.
    assert (found["verb.dash"], found["verb.paint"], found["value.energy"]) == (2 * 7, 0, 1)


def test_greedy_pays_a_debt_cheaply_and_begs_for_no_coin_that_buys_nothing():
    file = amendment("""
        values.coins = {of = "meeple", start = 50}
        actions.colour.do = "me.coins -= 1"
        actions.move.do = "me.coins -= sprint"
        actions.beg = {phase = 5, takes = [], limit = "none", do = "me.coins += 3"}
        [actions.tax]
        phase = 2
        takes = ["number"]
        mandatory = true
        do = "me.coins -= 1 + number"
    """)
    found = played(file, "greedy")
    assert (found["verb.tax"], found["verb.beg"], found["value.coins"]) == (12, 0, 50 - 6)


@BOTS
@pytest.mark.parametrize(
    "text",
    [
        'repeal = ["move", "adopt", "colour"]',
        'actions.move.require.slow = "sprint == 1"',
        'actions.paint.require.odd = "all(s.number % 2 for s in squares)"',
        "actions.retreat.mandatory = true\nactions.paint.mandatory = true",
        'actions.adopt.waive = ["turn.once", "turn.phase"]\nactions.draw.waive = ["turn.island"]',
        "actions.colour.phase = 3",
    ],
)
def test_bots_keep_to_changed_rules(text, bot):
    assert played(amendment(text), bot, rounds=10)["stuck.share"] == 0


@BOTS
def test_a_debt_that_is_owed_for_ever_stops_the_game(bot):
    file = amendment('actions.toil = {phase = 2, takes = [], mandatory = true, limit = "none"}')
    report = simulate(2, bots=[bot], propose=file, rounds=2)
    stuck = next(measure for measure in report.measures if measure.id == "stuck.share")
    assert (report.stuck, stuck.base.value, stuck.compared.value) == ({"toil": 2}, 0, 1)
    assert "`toil` still kept it from ending" in report.sentences()[-1]


@BOTS
def test_the_real_amendments_are_played_by_name(bot):
    found = played(["land_grabbers", "a_study_in_cartography", "snakes"], bot, rounds=10)
    assert (found["stuck.share"], found["failed_effects"]) == (0, 0)


def test_released_bookkeeping_is_not_measured():
    rules = game_of("enact snakes; enact land_grabbers").state().rules
    assert [value.name for value in new_values(rules)] == ["energy", "land"]


@BOTS
def test_bots_keep_daily_and_weekly_limits_roll_other_dice_and_pass_over_words(bot):
    file = amendment("""
        actions.toil = {phase = 1, takes = ["rolled-colour"], limit = "week", mandatory = true}
        actions.leap = {takes = ["token", "die 20"], limit = "day", do = "token.position += die"}
        actions.boast = {phase = 3, takes = ["word"], do = "me.big.position += 9"}
    """)
    measures = played(file, bot, rounds=3)  # From Sunday 2 February, so in two weeks.
    assert (measures["verb.toil"], measures["verb.boast"]) == (2 * 2, 0)
    assert 0 < measures["verb.leap"] <= 2 * 3
