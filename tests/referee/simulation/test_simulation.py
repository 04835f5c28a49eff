import json
import os
import signal
import time
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from helpers import DEMO, TABLE, lines, process, run, run_json, spawn

from boardgamia.api import MalformedError, odds, open_file, rank, simulate
from boardgamia.referee.simulation.bots import seeded

SMALL = ("simulate", "--games", 6, "--meeples", 3, "--rounds", 12, "--seed", 7)
MIXED = (*SMALL, "--bot", "greedy", "--bot", "random", "--json")


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def measures(report):
    return {measure.id: measure for measure in report.measures}


@pytest.mark.parametrize("bot", ["greedy", "random"])
@pytest.mark.parametrize(
    "rules",
    [{}, {"kahuna": "original", "must-move": "one", "adjacency": "grid", "kitten-caps": "1,2,3",
          "crown-needs-worthy": "on", "other-number": "different", "dice.blue-white": "0,9/1,20"}],
)  # fmt: skip
def test_simulated_games_audit_clean_and_the_report_counts_what_they_hold(bot, rules):
    report = simulate(3, rounds=45, bots=[bot], rules=rules, out="games")
    games = [open_file(path) for path in sorted(Path("games").iterdir())]
    assert [(game.audit().findings, game.warnings) for game in games] == [([], [])] * 3
    assert report.actions == sum(game.actions for game in games)
    for verb in ("colour", "move", "claim"):
        used = sum(len(game.log(verb=verb).actions) for game in games)
        assert measures(report)[f"verb.{verb}"].base.value == pytest.approx(used / 3, abs=1e-4)
    crowned = [
        [a.round for a in g.log().actions if a.text.endswith("crown kittens")] for g in games
    ]
    firsts = Counter(rounds[0] for rounds in crowned if rounds)
    assert measures(report)["crown.kittens.round"].by_round == [sorted(firsts.items())]


def test_greedy_really_plays_and_stops_when_all_four_are_crowned():
    found = measures(simulate(6, rounds=200))
    assert found["all_crowned.share"].base.value == 1
    assert found["rounds"].base.value == found["all_crowned.round"].base.value < 200
    assert all(
        found[f"verb.{verb}"].base.value >= 1 for verb in ("adopt", "claim", "crown", "gate")
    )
    race = measures(simulate(16, meeples=2, bots=["greedy", "random"], rounds=10))
    assert race["crowns.taken.greedy"].base.low > race["crowns.taken.random"].base.high


def test_a_seed_gives_the_same_bytes_whatever_the_jobs_or_hash_seed():
    first = run(*MIXED, "--out", "a").stdout
    again = process(*MIXED, "--out", "b", "--jobs", 2, env=os.environ | {"PYTHONHASHSEED": "99"})
    assert (again[0], again[1], files("b")) == (0, first, files("a"))
    run(*MIXED, "--seed", 8, "--out", "c")
    assert (
        files("c")["game-000001.txt"].split(b"\n")[1:]
        != files("a")["game-000001.txt"].split(b"\n")[1:]
    )
    assert "already holds" in run(*MIXED, "--out", "a", status=2).stderr


def test_chance_rests_on_what_every_python_promises():
    import random

    draw, chance = random.Random("7/1/dice").random, seeded(7, 1, "dice")
    assert [chance(6) for _ in range(50)] == [int(draw() * 6) for _ in range(50)]


@pytest.mark.slow
def test_a_dask_cluster_plays_the_same_games():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    options |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, scheduler_port=0, **options) as cluster:
        there = run(*MIXED, "--out", "b", "--scheduler", cluster.scheduler_address).stdout
        assert cluster.scheduler.n_tasks > 0
    assert (there, files("b")) == (run(*MIXED, "--out", "a").stdout, files("a"))


def test_compare_plays_both_on_the_same_seeds():
    alone = simulate(5, rounds=20, rules={"dice.blue-white": "9/9"})
    both = simulate(5, rounds=20, compare={"dice.blue-white": "9/9"})
    assert [m.compared for m in both.measures] == [m.base for m in alone.measures]
    # 18 a move and 6 Sprint make 24 a round: 100 is first reached in round 5.
    assert measures(both)["crown.kittens.round"].compared.value <= 5
    assert measures(both)["crown.kittens.round"].difference.high < 0
    same = simulate(5, rounds=20, compare={"must-move": "all"})
    assert {m.difference.value for m in same.measures} == {0, None}


def test_what_happened_before_the_bots_took_over_is_not_measured():
    found = measures(simulate(1, rounds=1, start=open_file(DEMO), at=43))
    assert ("crown.kittens.share" in found, "gate.kittens.share" in found) == (False, True)


def test_playing_on_from_the_middle_of_a_real_turn():
    run("simulate", "--from", DEMO, "--at", 43, "--games", 1, "--rounds", 2, "--out", "on")
    game = open_file("on/game-000001.txt")
    assert game.state(43) == open_file(DEMO).state(43)
    assert (game.audit().open, len(game.audit().findings), game.state().round) == (0, 1, 5)


BOT = """
class Mine:
    def act(self, state, legal, chance):
        return {}
"""


def test_a_bot_of_ones_own():
    Path("mine.py").write_text(BOT.format('legal.owed[0] if legal.owed else "end"'))
    found = measures(simulate(2, meeples=2, rounds=3, bots=["mine.py:Mine"], jobs=2))
    assert (found["verb.move"].base.value, found["verb.colour"].base.value) == (18, 0)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [('"end"', "turn.owed"), ('"move big 4 8"', "its own dice"), ("1 / 0", r"ZeroDivision.* at .*bad.py:4"), ("None", "no Turn action")],
)  # fmt: skip
def test_a_bot_that_cheats_or_fails_is_named(choice, cause, tmp_path):
    (tmp_path / "bad.py").write_text(BOT.format(choice))
    with pytest.raises(MalformedError, match=cause):
        simulate(1, bots=[f"{tmp_path / 'bad.py'}:Mine"])


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_finished(jobs):
    arguments = (
        "simulate",
        "--games",
        10**6,
        "--rounds",
        5,
        "--jobs",
        jobs,
        "--out",
        "o",
        "--json",
    )
    with spawn(
        *arguments,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        while not Path("o/game-000002.txt").exists():
            assert child.poll() is None
            time.sleep(0.02)
        os.killpg(child.pid, signal.SIGINT)
        out, err = child.communicate(timeout=60)
    report = json.loads(out)
    assert (child.returncode, report["interrupted"], "Traceback" in err) == (130, True, False)
    assert report["games"] == len(files("o"))


def test_the_table_fits_and_the_page_has_plots(page):
    table = run(*SMALL, "--compare", "must-move=one", "--html", "r.html").stdout
    assert max(map(len, table.split("\n\n")[-2].splitlines())) <= 80
    page.goto(address := Path("r.html").resolve().as_uri())
    assert (page.locator("figure polyline").count(), page.asked) == (18, [address])


def test_odds_from_an_empty_hand():
    ways = [10, 228, 360, 366, 2916, 1800, 5984, 8946, 13464, 6030, 6336, 216]
    ranks = run_json("odds")["ranks"]
    assert [Fraction(*ranks[str(n)]) for n in range(1, 13)] == [Fraction(n, 46656) for n in ways]
    # Only a 4 from each die: 1 face of 6, twice.
    assert run_json("odds", 4, 4, 4, 4)["ranks"]["1"] == [1, 36]
    assert "each draw adds two" in run("odds", 1, status=2).stderr
    with pytest.raises(MalformedError, match="too many"):
        odds(dice="/".join([",".join(map(str, range(100)))] * 2))


def test_odds_of_beating_the_royal_hand_with_that_meeples_dice():
    setup = "set Bob.dice red-silver; rule dice.red-silver 1,2,2/2,7; set Bob.hand 1,2; set royal-hand 2,2,2,2,1,1"
    Path("g.txt").write_text("\n".join(lines(TABLE, setup)))
    hands = [(1, 2, *rolls) for rolls in product(*[(1, 2, 2), (2, 7)] * 2)]
    wins = sum(rank(hand).beats(rank((2, 2, 2, 2, 1, 1))) for hand in hands)
    found = run_json("odds", "--game", "g.txt", "--meeple", "bob")["beats_royal_hand"]
    assert Fraction(*found) == Fraction(wins, 36) == Fraction(1, 9)
