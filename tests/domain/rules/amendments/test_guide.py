"""The examples in docs/amendments.md do what it says of them."""

import re
import shlex
from pathlib import Path

import pytest
from helpers import ROOT, TABLE, lines, run, verdicts

from boardgamia.api import open_file
from boardgamia.domain import limits
from boardgamia.domain.rules.amendments.document import ActionPart, Parts, ValuePart
from boardgamia.domain.rules.amendments.enacted import PARAMETERS
from boardgamia.domain.rules.amendments.operations import FUNCTIONS
from boardgamia.domain.rules.amendments.triggers import SCOPES

GUIDE = (ROOT / "docs" / "amendments.md").read_text(encoding="utf-8")
PHRASES = dict(re.findall(r"^\| (.*) \| `(.*)` \|$", GUIDE.split("\n## Phrases")[1].split("\n## ")[0], re.M))  # fmt: skip
MOVED = "Ann: move small 2 3"
# What makes each test hold, and what makes it fail, once small is on 6.
TESTS = {
    "has at least 3 Sprint": ("set Ann.sprint 3", "set Ann.sprint 2"),
    "is not on white": ("set square.6 red", ""),
    "is on red or black": ("set square.6 black", "set square.6 green"),
    "is alone on its Square": ("", "set Bob.big.position 6"),
    "has a Token on Kahuna": ("set Ann.big.position 101", "set Bob.big.position 101"),
    "has a Kitten on every Token": ("set Ann.small.kittens 1; set Ann.medium.kittens 2; set Ann.big.kittens 1", "set Ann.small.kittens 3"),
    "the Token last moved is past 50": ("set Ann.small.position 51", "set Ann.small.position 50"),
    "is a Royal": ("set royal.kahuna Ann", "set royal.kahuna Bob"),
    "in an even round": ("set round 2", ""),
}  # fmt: skip
EFFECTS = {
    "loses 2 Sprint": ("", "Ann.sprint", 4),
    "moves 10 on, unless a Gate stops it": ("set Ann.small.position 95", "Ann.small.position", 100),
    "is put on 150, whatever the Gates": ("", "Ann.small.position", 150),
    "its Square turns green": ("", "square.6", "green"),
    "gains a Kitten if on silver": ("set square.6 silver", "Ann.small.kittens", 1),
    "adds a 6 to their Hand": ("set Ann.hand 1,2", "Ann.hand", (1, 2, 6)),
    "Kahuna's Gate opens": ("", "gate.kahuna", "open"),
}


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.M | re.S)


@pytest.fixture(autouse=True)
def fishing():
    Path("fishing.toml").write_text("\n".join(blocks("toml")))


def played(*parts):
    Path("game.txt").write_text("\n".join(lines(*parts)))
    return open_file("game.txt")


def trying(key, phrase, setup):
    verb = f'[actions.test]\nphase = 3\ntakes = ["token"]\n{key} = "{PHRASES[phrase]}"'
    Path("phrase.toml").write_text(f'name = "phrase"\n{verb}')
    return played(TABLE, "enact phrase.toml", MOVED, setup, "Ann: test small")


@pytest.mark.parametrize(
    ("play", "breaks", "fact", "value"),
    [
        ("join Cy", [], "Cy.fish", 2),
        (f"set square.6 turquoise; {MOVED}; Ann: cast small", [], "Ann.fish", 3),
        (f"set Ann.big.kittens 1; {MOVED}; Ann: paint big 7 8 9", [], "Ann.fish", 1),
        (f"set Ann.big.kittens 1; set Ann.fish 0; {MOVED}; Ann: paint big 7 8 9", ["paint.fish"], "Ann.fish", 0),
        ("set Bob.fish 19", [], "winners", ()),
        ("set Bob.fish 20", [], "winners", ("Bob",)),
        ("set order empty; round Ann Bob", [], "Bob.fish", 3),
        (f"set Ann.small.position 300; set Ann.fish 5; {MOVED}", [], "Ann.small.position", 305),
        (f"set Ann.small.position 300; set Ann.fish 4; {MOVED}", [], "Ann.small.position", 300),
        ("set Ann.big.position 100; Ann: retreat big", ["rule.repealed"], "Ann.big.position", 90),
    ],
)  # fmt: skip
def test_the_file_says_what_the_proposal_does(play, breaks, fact, value):
    game = played(TABLE, "enact fishing.toml", play)
    assert [rule for _, rules, _ in verdicts(game) for rule in rules] == breaks
    assert game.show().facts[fact] == value


def test_the_commands_run_and_print_what_is_shown(monkeypatch):
    monkeypatch.setenv("BOARDGAMIA_DB", "games.db")
    Path("trial.txt").write_text(blocks("text")[0])
    run("new", "ours")
    run("do", "ours", *lines(TABLE))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks("console")), re.M)
    assert steps
    for command, shown in steps:
        printed = run(*shlex.split(command)[1:], status=int("OPEN" in shown)).stdout
        assert set(shown.splitlines()) - {"..."} <= set(printed.splitlines())
    for command in "".join(blocks("sh")).splitlines():
        run(*shlex.split(command, comments=True)[1:])
    run("do", "ours", "seen Ann.fish 2")


def test_a_misspelling_is_shown_with_its_line_and_the_nearest_word():
    Path("typo.toml").write_text(text := Path("fishing.toml").read_text().replace("me.fish +=", "me.fsh +="))  # fmt: skip
    said = run("check", "typo.toml", status=2).stderr
    line = text[: text.index("me.fsh")].count("\n") + 1
    assert re.search(rf"\b{line}\b.*fsh.*\bfish\b", said, re.S)


@pytest.mark.parametrize("phrase", TESTS)
def test_a_phrase_for_a_condition(phrase):
    holds, fails = (verdicts(trying("require.it", phrase, setup)) for setup in TESTS[phrase])
    assert (holds, [rules for _, rules, _ in fails]) == ([], [["test.it"]])


@pytest.mark.parametrize("phrase", EFFECTS)
def test_a_phrase_for_an_effect(phrase):
    setup, fact, value = EFFECTS[phrase]
    assert trying("do", phrase, setup).show().facts[fact] == value


def test_nothing_is_left_out():
    assert list(PHRASES) == [*TESTS, *EFFECTS]
    keys = [key for part in (Parts, ValuePart, ActionPart) for key in part.__struct_fields__]
    words = [*keys, *PARAMETERS, *FUNCTIONS, *SCOPES]
    assert [word for word in words if not re.search(rf"[`\[]{word}\b", GUIDE)] == []
    stated = re.findall(r"\| ([\d,]+) \|$", GUIDE.split("### Limits")[1], re.M)
    names = [name for name in vars(limits) if name.isupper()]
    of_amendments = names[names.index("MAX_CHARACTERS") :]
    assert sorted(stated) == sorted(f"{getattr(limits, name):,}" for name in of_amendments)
