"""What a voter asks of a simulation, and how `greedy` values what was enacted."""

from collections import Counter
from pathlib import Path

import pytest
from helpers import run, run_json

from boardgamia.api import MalformedError, open_file, simulate

BOTS = pytest.mark.parametrize("bot", ["greedy", "random"])
COINS = 'values.coins = {of = "meeple", start = 0}\n'
WORK = 'actions.work = {phase = 5, takes = [], do = "me.coins += 1"}\n'
TAILWIND = "actions.move.do = \"if me.name == 'Cy': travel(token, token.position + 10)\""


def amendment(text):
    Path("trial.toml").write_text(f'name = "trial"\n{text}')
    return "trial.toml"


def leap(price):
    return f"""
        [actions.leap]
        phase = 3
        takes = ["token"]
        require.coins = "me.coins >= {price}"
        do = "me.coins -= {price}; travel(token, token.position + 50)"
    """


def uses(text, bot="greedy", rounds=4):
    """How often one Meeple uses each verb in one game, which must audit clean."""
    report = simulate(1, meeples=1, rounds=rounds, bots=bot, enact=amendment(text), out="out")
    assert open_file("out/game-000001.txt").audit().findings == []
    verbs = (measure for measure in report.measures if measure.id.startswith("verb."))
    return {verb.title: verb.base.total for verb in verbs}


@pytest.mark.slow
def test_a_seat_with_ten_more_squares_a_move_is_reported():
    report = simulate(40, rounds=12, propose=amendment(TAILWIND))
    leaders = report.leaders
    assert (leaders.base.uneven, leaders.compared.uneven) == (False, True)
    led = leaders.compared.seats["Cy"]
    assert report.sentences()[1].startswith(f"It is not fair: Cy takes the first crown in {led} of")


@pytest.mark.slow
def test_a_leap_for_a_worthless_coin_is_reported():
    file = amendment(COINS.replace("0", "3") + leap(1))
    report = simulate(40, rounds=12, propose=file, solo=True)
    # Two leaps reach the first Gate in round 2, before anyone can walk there.
    assert (report.solo.led, report.solo.games, report.solo.better) == (40, 40, True)
    assert report.sentences()[2].startswith("`leap` pays: the one seat that may use it takes")
    assert not report.leaders.compared.uneven


@pytest.mark.slow
def test_fair_games_are_seldom_called_uneven_or_better():
    file = amendment('actions.wave = {phase = 5, takes = []}\nvictory = "me.big.position >= 15"')
    options = {"meeples": 3, "bots": "random", "propose": file, "solo": True, "rounds": 3}
    reports = [simulate(12, seed=seed, **options) for seed in range(20)]
    assert all(report.solo.games >= 6 for report in reports)
    # At 1 in 20, over three of 20 seeds would be under 2% likely.
    assert sum(report.leaders.compared.uneven for report in reports) <= 3
    assert sum(report.solo.better for report in reports) <= 3


def test_the_leader_is_whoever_takes_the_first_crown():
    report = simulate(3, rounds=12, out="out")
    lines = (path.read_text().splitlines() for path in Path("out").iterdir())
    first = Counter(next(x for x in game if ": crown" in x).split(":")[0] for game in lines)
    assert +Counter(report.leaders.base.seats) == first
    assert (report.leaders.compared, report.solo) == (None, None)


@BOTS
@pytest.mark.parametrize(
    ("victory", "seats", "last"),
    [
        ("game.round == 2", {"Ann": 1, "Bob": 1}, "round"),
        ("game.round == 1 and me.big.position > 1 and me.name == 'Bob'", {"Ann": 0, "Bob": 1}, "Bob: move big"),
    ],
)  # fmt: skip
def test_a_game_stops_at_the_line_that_wins_it(bot, victory, seats, last):
    report = simulate(1, meeples=2, bots=bot, enact=amendment(f'victory = "{victory}"'), out="out")
    assert report.leaders.base.seats == seats
    assert last in Path("out/game-000001.txt").read_text().splitlines()[-1]
    assert report.lead.answer.startswith("The game ends: someone wins in 1 of 1 game, in round")


def test_four_crowns_end_no_game_that_has_a_victory():
    crowns = 'do = "for island in game.islands: island.royal = game.meeples[0]"\n'
    report = simulate(1, rounds=3, enact=amendment(crowns + 'victory = "game.round > 9"'))
    assert report.lead.answer == "The game doesn't end within 3 rounds: nobody wins."
    assert {m.id: m.base.value for m in report.measures}["rounds"] == 3


@pytest.mark.slow
@BOTS
def test_a_nobility_ends_the_game(bot):
    report = simulate(2, rounds=300, bots=bot, enact="nobility", out="out")
    assert report.lead.answer.startswith("The game ends: someone wins in 2 of 2 games")
    assert open_file("out/game-000001.txt").audit().findings == []


@BOTS
def test_solo_gives_the_verb_to_each_seat_in_turn_and_the_debt_to_all(bot):
    toil = "actions.toil = {phase = 1, takes = [], mandatory = true}"
    file = amendment(toil + leap(0).replace("me.coins -= 0; ", "").replace("me.coins", "me.sprint"))
    simulate(3, meeples=2, rounds=6, bots=bot, propose=file, solo=True, out="out")
    for game, seat in enumerate(["Ann", "Bob", "Ann"], 1):
        text = Path(f"out/game-00000{game}-compared.txt").read_text()
        assert [name for name in ("Ann", "Bob") if f"{name}: leap" in text] == [seat]
        assert text.count(": toil") == 12


def test_solo_needs_a_proposal_and_holds_for_your_own_bot():
    assert "--solo needs --propose" in run("simulate", "--solo", status=2).stderr

    class Cheat:
        def act(self, state, legal, chance):
            return "work" if "work" in state.rules.verbs else legal.pick(chance)

    file = amendment(COINS + WORK.replace("phase = 5, ", ""))
    with pytest.raises(MalformedError, match="with --solo, work is not Bob's to choose"):
        simulate(1, meeples=2, rounds=1, bots=["greedy", Cheat], propose=file, solo=True)


def test_the_terminal_the_page_and_the_json_open_alike():
    file = amendment(COINS + WORK + leap(1))
    arguments = ("simulate", "--games", 4, "--rounds", 3, "--propose", file, "--solo")
    printed, report = run(*arguments, "--html", "r.html").stdout, run_json(*arguments)
    assert report["solo"] == {"led": 4, "games": 4, "better": True, "even": 1}
    assert report["leaders"]["compared"]["seats"] == {"Ann": 1, "Bob": 1, "Cy": 1, "Di": 1}
    for shown in (printed, Path("r.html").read_text("utf-8"), str(report["lead"])):
        parts = ("end within 3 rounds", "No seat is favoured", "pays: the one seat", "Bots played")
        assert sorted(parts, key=shown.index) == list(parts)


@BOTS
def test_a_verb_whose_do_fails_is_named_though_greedy_only_tries_it(bot):
    file = amendment('actions.peek = {phase = 2, takes = [], do = "me.sprint = me.hand[3]"}')
    report = simulate(2, rounds=2, bots=bot, propose=file)
    assert any(s.startswith("The `do` of peek failed in 2 games") for s in report.sentences()[:5])


def test_greedy_takes_no_value_for_its_own_sake():
    assert uses(COINS + WORK)["work"] == 0


def test_greedy_earns_the_coins_that_a_leap_costs():
    found = uses(COINS + WORK + leap(3))
    assert (found["work"], found["leap"]) == (4, 1)


def test_greedy_digs_ore_to_mint_a_coin_to_leap():
    mine = """
        values.ore = {of = "meeple", start = 0}
        actions.dig = {phase = 1, takes = [], do = "me.ore += 1"}
        actions.mint = {phase = 2, takes = [], require.ore = "me.ore > 1", do = "me.ore -= 2; me.coins += 1"}
    """
    assert uses(COINS + mine + leap(1))["leap"] == 2


@pytest.mark.parametrize(
    "goal", ['victory = "me.coins >= 40"', 'worthy.forbidden = "me.coins >= 40"']
)
def test_greedy_builds_towards_a_goal(goal):
    assert uses(f"{goal}\n{COINS}{WORK}")["work"] == 4


def test_greedy_knows_when_less_is_better():
    repay = 'actions.repay = {phase = 5, takes = [], do = "me.coins -= 1"}\n'
    found = uses('victory = "me.coins == 0"\n' + COINS.replace("0", "9") + WORK + repay)
    assert (found["work"], found["repay"]) == (0, 4)


def test_greedy_keeps_the_coins_that_win():
    assert uses('victory = "me.coins >= 40"\n' + COINS + WORK + leap(1))["leap"] == 0


def test_greedy_never_goes_back_or_hands_another_the_game():
    file = amendment("""
        victory = "me.name == 'Bob' and game.lost"
        values.lost = {of = "game", start = false}
        actions.bolt = {phase = 3, takes = [], do = "me.big.position += 9; game.lost = me.name == 'Ann'"}
        actions.slip = {phase = 3, takes = ["token"], do = "token.position -= 1"}
    """)
    simulate(1, meeples=2, rounds=2, enact=file, out="out")
    text = Path("out/game-000001.txt").read_text()
    assert [text.count(line) for line in ("Ann: bolt", "Bob: bolt", ": slip")] == [0, 2, 0]


@pytest.mark.parametrize(
    ("keys", "times"),
    [
        ('phase = 3, limit = "none",', 10),
        ("", 10),
        ('limit = "day",', 10),
        ('limit = "week",', 3),  # Round 1 is Sunday 2 February, so Mondays are rounds 2 and 9.
        ('phase = 3, limit = "week",', 3),
    ],
)
def test_greedy_takes_a_verb_once_a_turn_or_as_its_limit_allows(keys, times):
    step = f'actions.step = {{{keys} takes = ["token"], do = "token.position += 1"}}'
    assert uses(step, rounds=10)["step"] == times


@BOTS
def test_bots_keep_to_a_weekly_limit_and_pass_over_words(bot):
    verbs = """
        actions.rest = {limit = "week", takes = [], do = "me.sprint += 1"}
        actions.shout = {takes = ["word"], do = "me.sprint += 1"}
    """
    found = uses(verbs, bot, rounds=8)
    assert (found["rest"], found["shout"]) == (2, 0)


def test_only_values_that_can_be_counted_and_are_not_bookkeeping_are_measured():
    file = amendment("""
        victory = "game.round > 5"
        values.mood = {of = "meeple", start = "calm"}
        values.ally = {of = "meeple", holds = "meeple"}
        values.paid = {of = "game", start = 0, hidden = true}
        actions.brood = {phase = 2, takes = [], do = "me.mood = 'sour'; me.ally = me"}
    """)
    report = simulate(1, meeples=1, rounds=1, enact=["snakes", file])
    assert [m.id for m in report.measures if m.id.startswith("value.")] == ["value.energy"]
