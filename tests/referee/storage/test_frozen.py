"""What formats 2 and 3 stored opens whole, and the frozen games hold every topic and action."""

import json
import shutil
from typing import get_args

import pytest
from helpers import ROOT, exported, run_json

from boardgamia.api import Store, follow, open_file, reconstruct
from boardgamia.domain.transcript.vocabulary import any_action
from boardgamia.referee.storage.records import TOPICS

FIRST, SECOND, THIRD = (ROOT / "fixtures" / f"format-{number}" for number in (1, 2, 3))


def records(folder):
    return list(map(json.loads, (folder / "game.jsonl").read_bytes().splitlines()))


def test_every_topic_and_action_is_in_a_frozen_game():
    events = [record["data"] for record in records(FIRST) + records(SECOND) + records(THIRD)]
    assert {event["type"] for event in events} == set(TOPICS)
    verbs = {event["action"]["verb"] for event in events if event["type"] == "action.taken.v1"}
    kinds = (getattr(kind, "__origin__", kind) for kind in get_args(any_action()))
    assert verbs == {kind.__struct_config__.tag for kind in kinds}
    assert max(record.get("rules", 1) for record in records(THIRD)) == 3


@pytest.mark.parametrize("folder", [SECOND, THIRD], ids=["2", "3"])
def test_what_a_format_stored_still_opens_whole(folder):
    expected = json.loads((folder / "expected.json").read_bytes())
    shutil.copy(folder / "games.db", "games.db")
    for game in ("kept", folder / "game.jsonl", folder / "game.txt"):
        facts = run_json("show", game, "--db", "games.db")["facts"]
        assert {name: facts[name] for name in expected["facts"]} == expected["facts"]
    assert open_file(folder / "game.jsonl").verify(expected["head"]).ok
    with Store("games.db") as store:
        game = store.game("kept")
        assert exported(game, "jsonl").encode() == (folder / "game.jsonl").read_bytes()
        assert game.verify(expected["head"]).ok
        assert game.actions == expected["actions"]


def test_dice_held_by_its_last_ruling_come_back():
    game = open_file(SECOND / "game.jsonl")
    *_, rolled = game.events(topic="dice.rolled.v1")
    *_, held = game.events(topic="roll.held.v1")
    assert (held.rules, held.action, rolled.action) == (2, game.actions, game.actions - 1)
    assert game.do("Di: move small").text.endswith("{} {}".format(*rolled.data.numbers))


def test_a_followed_folder_still_opens():
    shutil.copy(THIRD / "evidence.sqlite", "evidence.sqlite")
    wiki = ROOT / "fixtures" / "wiki"
    whole = reconstruct(wiki / "history.xml", rolls=wiki / "rolls.csv")
    assert follow(".").transcript == whole.transcript
