"""A stored ruling keeps the result that its edition gave, and says what it cured."""

import pytest
from helpers import ROOT, TABLE, exported, game_of, run, run_json

from boardgamia.api import open_file, read_transcript
from boardgamia.domain.rulings.history import History
from boardgamia.referee.storage.records import seal

MARKER = ROOT / "tests" / "cases" / "rulings" / "marker-put-back.txt"
EDITION_2 = ROOT / "tests" / "cases" / "edition-2"  # Invented games, as that edition stored them.
SNAKES = "join Ann; set square.5 red; enact snakes; set Ann.energy 7"


def judged_by_edition_1(game):
    history = History()
    for entry in game._log.entries():
        history.add(history.decide(entry.taken, 1))
    return read_transcript("".join(link.line.decode() + "\n" for link in seal(history.entries)))


def test_an_old_ruling_keeps_its_result_verifies_and_is_exported_with_a_warning():
    old = judged_by_edition_1(open_file(MARKER))
    assert old.show().facts["order"] == ("Bob", "Cy")  # Bob's innocent Turn fell.
    assert old.verify().ok
    assert read_transcript(exported(old)).show().facts["order"] == ("Cy",)
    assert "ruling 13 was made under an earlier edition" in old.warnings[0]


def test_only_a_ruling_that_the_editions_decide_differently_is_stamped_2():
    assert [r.action for r in open_file(MARKER).events(topic="action.taken") if r.rules == 2] == [
        13
    ]
    alike = game_of(TABLE, "Ann: move big 1 1; Ann: end; Bob: move big 1 1; revert 6")
    assert alike.head() == judged_by_edition_1(alike).head()
    exported(alike)
    assert alike.warnings == []


def test_audit_names_a_cured_foul_until_the_cure_is_overturned():
    told = f"{TABLE}; Ann: move big 1 1; Bob: move big 1 1; Bob: hop; insert 5 Ann: end"
    assert [f.cured for f in game_of(told).audit().findings] == [True, False]
    assert [f.cured for f in game_of(told, "overturn 8").audit().findings] == [False, False]


def test_impact_previews_any_ruling():
    ruling = ("impact", MARKER, "--ruling", "overturn 13")
    assert {"fact": "Ann.small.position", "from": 3, "to": 5} in run_json(*ruling)["changes"]
    assert "Position of Ann's small Token to 5" in run(*ruling, "--draft").stdout
    assert "a ruling begins with" in run("impact", MARKER, "--ruling", "join Di", status=2).stderr
    assert "--ruling" in run("impact", MARKER, status=2).stderr


@pytest.mark.parametrize("ruling", ["revert 2", "amend 2 set square.5 green", "insert 2 round Ann"])
def test_an_overturn_keeps_the_amendments_that_it_replays(ruling):
    game = game_of(SNAKES, ruling, "overturn 5")
    assert game.show().facts == game_of(SNAKES).show().facts
    assert [r.rules for r in game.events(topic="action.taken")][-1] == 3


def test_verify_passes_a_lost_amendment_and_gives_the_way_back():
    path = EDITION_2 / "lost-amendment.jsonl"
    said = " ".join(run("verify", path).stdout.split())
    assert "action 6 (overturn 5) wrongly left out the amendment snakes (action 3)" in said
    old = open_file(path)
    assert "Ann.energy" not in old.show().facts
    assert read_transcript(exported(old)).show().facts == game_of(SNAKES).show().facts
    old.do("enact snakes")
    assert "has enacted snakes again since, so use `insert`" in old.verify().warnings[0]


@pytest.mark.parametrize("name", ["misstamped", "renumbered"])
def test_what_edition_2_stored_is_sound(name):
    result = open_file(EDITION_2 / f"{name}.jsonl").verify()
    assert (result.problems, result.warnings) == ([], [])


def test_a_ruling_is_stamped_with_an_edition_that_decides_it_so():
    game = game_of("join Ann; round Ann")
    game.do("Ann: move small", "amend 3 move big 1 1", "revert 3")
    assert [r.rules for r in game.events(topic="action.taken")] == [1, 1, 1, 2, 2]
    assert game.verify().ok


@pytest.mark.parametrize(
    "between",
    ["revert 5; revert 3", "revert 3; revert 5", "revert 5; amend 3 set round 9",
     "set round 2; revert 5", "revert 5; set round 2", "revert 4; revert 3; round Ann"],
)  # fmt: skip
def test_held_dice_come_back_whatever_the_round_is_now_numbered(between):
    game = game_of("join Ann; rule dice.blue-white 1,2,3,4,5,6,7,8,9/10,20,30,40,50,60,70,80,90")
    rolled = game.do("set round 5", "round Ann", "Ann: move small").text.partition(" ")[2]
    game.do(*between.split("; "), force=True)
    assert game.do("Ann: move small").text.partition(" ")[2] == rolled
    assert game.verify().ok
