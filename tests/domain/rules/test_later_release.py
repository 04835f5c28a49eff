"""A later release, with more verbs, values and names, leaves stored games as they were."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from helpers import ROOT, TABLE, exported, lines, run

from boardgamia.api import MalformedError, Store, open_file, read_transcript
from boardgamia.domain.transcript.vocabulary import any_action
from boardgamia.referee.storage.records import FORMAT

ADDED = {
    "domain/rules/verbs/phase_3.py": """
from ...dice import Roll
from ..meeple_action import MeepleAction
from ..parameters import Dice
from ..tracked import Tracked

VIGOUR = Tracked("vigour", "meeple", 7, "Vigour", format=LATER)


class Wobble(MeepleAction, frozen=True):
    token: OwnToken
    dice: Annotated[Roll | None, Dice()] = None

    phase = 3
    format = LATER
    reaches = (Reach("vigour", "own"),)

    def effects(self, state, me, taken):
        return [VIGOUR.changed(state, me.name, sum(self.dice))]
""",
    "domain/rules/amendments/operations.py": """
FUNCTIONS["twice"] = (lambda _, value: 2 * integer(value), range(1, 2), LATER)
""",
}
OWN = """enact
```
name = "own"
[values.vigour]
of = "meeple"
start = [1]
[actions.wobble]
phase = 3
takes = ["twice: number", "given: dice"]
do = "me.vigour += [twice + given[0]]"
```"""
OPENING = lines(TABLE, "Ann: move big 1 1")


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """Runs a command of the later release, and gives what it printed."""
    package = tmp_path_factory.mktemp("later") / "boardgamia"
    for part in ("domain", "projections", "referee", "interfaces"):
        shutil.copytree(ROOT / part, package / part)
    for module in ("api.py", "cli.py"):
        shutil.copy(ROOT / module, package)
    (package / "__init__.py").touch()
    for name, source in ADDED.items():
        with (package / name).open("a") as file:
            file.write(source.replace("LATER", str(FORMAT + 1)))

    def command(*words, status=0):
        program = [sys.executable, "-c", "from boardgamia.cli import main; main()"]
        environment = os.environ | {"PYTHONPATH": str(package.parent)}
        done = subprocess.run([*program, *words], env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    return command


def test_a_game_keeps_its_own_verb_value_and_names(later):
    with Store("g.db") as store:
        game = store.new("g")
        game.do(*OPENING, "join Wobble", OWN, "Ann: wobble 5 1 3")
        game.do("revert 7", "overturn 9", force=True)
        stored = {format: exported(game, format) for format in ("jsonl", "transcript")}
    assert '["given","dice",[1,3]]' in stored["jsonl"]
    later("verify", "g", "--db", "g.db")
    for format, text in stored.items():
        assert later("export", "g", "--format", format, "--db", "g.db") == text
    later("do", "g", "Ann: end", "Bob: move big 1 1", "Bob: wobble 2 2 4", "--db", "g.db")
    facts = json.loads(run("show", "g", "--json", "--db", "g.db").stdout)["facts"]
    assert (facts["Ann.vigour"], facts["Bob.vigour"]) == ([1, 6], [1, 4])


@pytest.mark.parametrize(
    "line",
    [
        "Ann: wobble big 1 3",
        "insert 5 Ann: wobble big 1 3",
        "seen Ann.vigour 7",
        'enact\n```\nname = "a"\nrepeal = ["wobble"]\n```',
        'enact\n```\nname = "a"\nworthy.kahuna = "twice(me.sprint) > 3"\n```',
        'enact\n```\nname = "a"\nworthy.kahuna = "me.vigour > 3"\n```',
    ],
)
def test_what_only_the_later_release_knows_asks_for_an_upgrade(later, line):
    Path("g.txt").write_text("\n".join([*OPENING, line]))
    later("export", "g.txt", "-o", "g.jsonl")
    with pytest.raises(MalformedError, match="upgrade boardgamia"):
        open_file("g.jsonl").show()


def test_an_amendment_takes_over_a_built_in_value_that_is_in_use(later):
    Path("g.txt").write_text("\n".join([*OPENING, "set Ann.vigour 2", OWN]))
    assert json.loads(later("show", "g.txt", "--json"))["facts"]["Ann.vigour"] == [1]


def test_the_rolls_of_a_new_verb_are_counted_and_checked(later):
    Path("g.txt").write_text("\n".join([*OPENING, "Ann: wobble big 2 4"]))
    Path("rolls.csv").write_text(
        "id,time,name,comment,result\n"
        '1,2025-02-18 10:00:00,Ann,big,"1, 1"\n2,2025-02-18 10:01:00,Ann,wobbles big,"2, 4"\n'
    )
    report = json.loads(later("dice", "g.txt", "--rolls", "rolls.csv", "--json"))
    assert (report["meeples"][0]["rolls"], report["meeples"][0]["mean"]) == (2, 4)
    assert report["rolls"] == []


@pytest.mark.slow
def test_reconstruct_still_finds_the_two_fouls(later):
    wiki = ROOT / "fixtures" / "wiki"
    words = ("reconstruct", wiki / "history.xml", "--rolls", wiki / "rolls.csv", "--json")
    now, then = run(*words, status=1).stdout, later(*words, status=1)
    fouls = [
        [
            (e["revision"], e["rules"])
            for e in json.loads(found)["revisions"]
            if e["verdict"] == "foul"
        ]
        for found in (now, then)
    ]
    assert (len(fouls[1]), fouls[1]) == (2, fouls[0])


def test_every_action_says_which_format_brought_it():
    kinds = [getattr(kind, "__origin__", kind) for kind in get_args(any_action())]
    assert [kind for kind in kinds if not hasattr(kind, "format")] == []


def test_an_argument_may_be_named_like_an_attribute_that_actions_gained():
    game = read_transcript("\n".join([*OPENING, OWN, "Ann: wobble 5 1 3"]))
    assert game.show().facts["Ann.vigour"] == (1, 6)
