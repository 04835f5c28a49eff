"""What format 2 stored opens whole, and the two frozen games hold every topic and action."""

import json
import shutil
from typing import get_args

from helpers import ROOT, exported, run_json

from boardgamia.api import Store, open_file
from boardgamia.domain.notation.vocabulary import any_action
from boardgamia.referee.storage.records import TOPICS

FIRST, SECOND = (ROOT / "fixtures" / f"format-{number}" for number in (1, 2))


def records(folder):
    return list(map(json.loads, (folder / "game.jsonl").read_bytes().splitlines()))


def test_every_topic_and_action_that_format_1_lacks_is_in_format_2():
    events = [record["data"] for record in records(FIRST) + records(SECOND)]
    assert {event["type"] for event in events} == set(TOPICS)
    verbs = {event["action"]["verb"] for event in events if event["type"] == "action.taken.v1"}
    kinds = (getattr(kind, "__origin__", kind) for kind in get_args(any_action()))
    assert verbs == {kind.__struct_config__.tag for kind in kinds}


def test_what_format_2_stored_still_opens_whole():
    expected = json.loads((SECOND / "expected.json").read_bytes())
    shutil.copy(SECOND / "games.db", "games.db")
    for game in ("kept", SECOND / "game.jsonl", SECOND / "game.txt"):
        facts = run_json("show", game, "--db", "games.db")["facts"]
        assert {name: facts[name] for name in expected["facts"]} == expected["facts"]
    assert open_file(SECOND / "game.jsonl").verify(expected["head"]).ok
    with Store("games.db") as store:
        game = store.game("kept")
        assert exported(game, "jsonl").encode() == (SECOND / "game.jsonl").read_bytes()
        assert game.verify(expected["head"]).ok
        assert game.actions == expected["actions"]


def test_dice_held_by_its_last_ruling_come_back():
    game = open_file(SECOND / "game.jsonl")
    *_, rolled = game.events(topic="dice.rolled.v1")
    *_, held = game.events(topic="roll.held.v1")
    assert (held.rules, held.action, rolled.action) == (2, game.actions, game.actions - 1)
    assert game.do("Di: move small").text.endswith("{} {}".format(*rolled.data.numbers))
