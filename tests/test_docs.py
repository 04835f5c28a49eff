"""The manual's examples work, and its lists are complete."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, blocks, manual, run

from boardgamia import api
from boardgamia.cli import COMMANDS
from boardgamia.domain.rules.rulebook import articles
from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.referee.storage.records import TOPICS


@pytest.fixture(autouse=True)
def as_in_the_checkout():
    shutil.copytree(ROOT / "fixtures", "fixtures")


def test_the_readme():
    Path("game.txt").write_text(blocks("README.md", "text")[0])
    for line in blocks("README.md", "sh")[1].splitlines():
        run(*shlex.split(line, comments=True)[1:], status=int(" audit " in line))
    assert "0 open" in run("audit", "ours").stdout


@pytest.mark.parametrize(
    "name", ["README.md", "docs/dispute.md", "docs/evidence.md", "docs/follow.md"]
)
def test_a_walk_through_prints_what_it_shows(name):
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(name, "console")), re.M)
    assert steps
    for command, shown in steps:
        answer_is_no = bool(re.search(r", [1-9] open|FOUL|UNUSED", shown))
        printed = run(*shlex.split(command)[1:], status=int(answer_is_no)).stdout.splitlines()
        assert set(shown.splitlines()) - {"..."} <= set(printed), command


def test_the_python_examples():
    results = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert (results.failed, results.attempted > 5) == (0, True)


def test_the_transcript_and_the_bot():
    assert api.read_transcript(blocks("docs/notation.md", "text")[0]).audit().open == 0
    Path("bots.py").write_text(blocks("docs/simulation.md", "python")[0])
    assert api.simulate(1, rounds=2, bots=["bots.py:Dawdler"]).games == 1


def test_nothing_is_left_out():
    assert [
        rule
        for rule, a in articles(Ruleset()).items()
        if f"| `{rule}` | {a.text} |" not in manual("docs/rules.md")
    ] == []
    assert [name for name in COMMANDS if f"`{name}" not in manual("docs/commands.md")] == []
    assert [name for name in api.__all__ if f"`{name}" not in manual("docs/python.md")] == []
    assert [
        topic for topic in TOPICS if f"`{topic[:-3]}`" not in manual("docs/architecture.md")
    ] == []
