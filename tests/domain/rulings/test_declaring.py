"""A new kind of ruling is one class, and everything else follows from it."""

import json
import subprocess
import sys

import pytest
from helpers import TABLE, game_of, lines

# In a process of its own, since the vocabulary is fixed when it is first imported.
TOY = """
from boardgamia.domain.events.verdicts import ActionReverted
from boardgamia.domain.rulings.actions import Ruling
from boardgamia.domain.rulings.script import ScriptChange

class Strike(Ruling, frozen=True):
    "Leaves out those of its targets that are open fouls."

    usage = "strike ACTION..."
    no_effect = "no foul to strike"
    first_format = 3

    def edit(self, script, rules):
        named = script.numbers(self.targets, rules)
        fouls = [n for n in named if script.standing.status.get(n) == "open"]
        return ScriptChange([ActionReverted(n, None) for n in fouls], dict.fromkeys(fouls))

import json, sys
from boardgamia import api

game = api.read_transcript(sys.argv[1])
told = {"remedy": game.remedies(5)["strike"], "fouled": game.show().facts["Bob.big.position"]}
game.do("strike 4-5")
with open("game.jsonl", "w", encoding="utf-8") as file:
    file.writelines(game.export("jsonl"))
game = api.open_file("game.jsonl")
told |= {
    "struck": game.show().facts["Bob.big.position"],
    "status": game.audit().findings[0].status,
    "sound": game.verify().ok,
    "line": game.log(verb="strike").actions[0].text.partition(" ")[2],
}
game = api.read_transcript("".join(game.export("transcript")) + "overturn 6")
print(json.dumps(told | {"overturned": game.show().facts["Bob.big.position"]}))
"""


def test_a_ruling_declared_in_one_place_is_read_stored_offered_and_overturned(tmp_path):
    played = "\n".join(lines(TABLE, "Bob: move big 1 2"))
    told = subprocess.check_output([sys.executable, "-c", TOY, played], cwd=tmp_path)
    assert json.loads(told) == {
        "remedy": "strike 5",
        "fouled": 4,
        "struck": 1,
        "status": "reverted",
        "sound": True,
        "line": "strike 4-5",
        "overturned": 4,
    }


@pytest.mark.parametrize(
    ("first", "instead", "fact", "value"),
    [
        ("set Ann.sprint 1", "set Di.sprint 2", "Di.sprint", 2),
        ("set royal.kittens Bob", "set royal.kittens Di", "royal.kittens", "Di"),
        ("set order Ann Bob", "set order Bob Di", "order", ("Bob", "Di")),
        ("Ann: move big 1 1", "move small 1 2", "Di.small.position", 4),
    ],
)
def test_an_amendment_may_use_a_name_that_is_newer_than_its_target(first, instead, fact, value):
    assert game_of(TABLE, first, "rename Ann Di", f"amend 5 {instead}").show().facts[fact] == value
