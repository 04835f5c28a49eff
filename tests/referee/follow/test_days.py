"""However the evidence is cut into days, or a run is cut short, the game is the same."""

import csv
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from habits import BUNDLED, Habits
from invented_wiki import API, InventedWiki

from boardgamia.api import follow, reconstruct

SLOW = pytest.mark.slow


def lines_for(game, pick):
    """The referee's lines, each with the revision after which they write it."""
    lines = [(0, f"2025-02-01 enact {name}") for name in game.amendments]
    for slip in game.slips:
        verb = pick.choice(["revert", "uphold", "settle", "accept"])
        lines.append((slip + pick.randint(0, 9), f"{verb} revision:{slip}"))
    place = pick.randrange(len(game.pages))
    lines.append((place + 5, f"{game.pages[place][0]:%Y-%m-%dT%H:%MZ} rule one-crown off"))
    return sorted(lines, key=lambda line: line[0])


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=SLOW) for seed in range(1, 8))])
def test_the_game_has_the_bytes_of_one_reconstruction(seed):
    pick, wiki = random.Random(seed), InventedWiki()
    amendments = BUNDLED * (seed == 3)
    game = Habits(seed, amendments=amendments).keep(24 if seed % 3 else 12, slips=0.15)
    lines, pasted, day = lines_for(game, pick), 0, 0
    Path("game").mkdir()
    while day < len(game.pages) + 10:
        day += pick.randint(1, 7)
        wiki.catch_up(game, day)
        now = f"{game.pages[min(day, len(game.pages)) - 1][0]:%Y-%m-%d %H:%M:%S}"
        rolled = sum(row[1] <= now for row in game.rolls)
        rolled = max(pasted, rolled - pick.randint(0, 3) * (day < len(game.pages)))
        with Path("paste.csv").open("w", newline="") as file:
            rows = game.rolls[max(0, pasted - 2) : rolled]
            csv.writer(file).writerows([["id", "time", "name", "comment", "result"], *rows])
        pasted = rolled
        Path("game/referee.txt").write_text("".join(f"{line}\n" for at, line in lines if at <= day))
        result = follow("game", API, page="Tracker", rolls=rows and "paste.csv", fetch=wiki)
    history, rolls = game.save()
    whole = reconstruct(history, rolls=rolls, with_lines="game/referee.txt")
    assert Path("game/game.txt").read_text() == whole.transcript
    assert [(e.verdict, e.message, e.open) for e in result.revisions] == [(e.verdict, e.message, e.open) for e in whole.revisions]  # fmt: skip
    assert result.rolls == whole.rolls


# Dies at once, with no clean-up, at the nth thing that it does to the folder.
KILLED = """
import os, sys
from boardgamia.api import follow
left = int(sys.argv[1])
def audit(event, arguments):
    global left
    if "game" in str(arguments[:1]).replace("boardgamia", "").replace(os.getcwd(), ""):
        left -= event in ("open", "os.rename", "os.remove", "os.mkdir", "sqlite3.connect")
        if left < 0:
            os._exit(9)
sys.addaudithook(audit)
follow(sys.argv[2], "history.xml", rolls="rolls.csv")
"""


@SLOW
@pytest.mark.parametrize("has_run", [False, True])
def test_a_run_that_is_killed_at_any_point_changes_nothing_for_the_next(has_run):
    game = Habits(1).keep(4, slips=0.3)
    Path("before").mkdir()
    first = game.save("before")
    game.keep(3).save()

    def next_run(name, step):
        if has_run:
            follow(name, first[0], rolls=first[1])
        status = subprocess.run([sys.executable, "-c", KILLED, str(step), name]).returncode
        result = follow(name, "history.xml", rolls="rolls.csv")
        made = {p.name: p.read_bytes() for p in Path(name).iterdir() if "." in p.name}
        del made["evidence.sqlite"]
        return status, result, made

    _, _, whole = next_run("game", 10**6)
    step, status = 0, 9
    while status:
        status, result, made = next_run(f"game{step}", step)
        assert (status in (0, 9), made, bool(result.new)) == (True, whole, bool(status))
        step += 2
    assert step > 20


@SLOW
def test_runs_at_once_give_the_game_that_one_does():
    history, rolls = Habits(1).keep(10, slips=0.1).save()
    command = [sys.executable, "-m", "boardgamia", "follow", "game", history, "--rolls", rolls]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ) for _ in range(3)]
    said = [run.communicate()[0] for run in runs]
    assert sorted(b"Nothing is new" in text for text in said) == [False, True, True]
    assert Path("game/game.txt").read_text() == reconstruct(history, rolls=rolls).transcript
