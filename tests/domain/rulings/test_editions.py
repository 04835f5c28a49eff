"""A stored ruling keeps the result that its edition gave, and says what it cured."""

from helpers import ROOT, TABLE, exported, game_of, run, run_json

from boardgamia.api import open_file, read_transcript
from boardgamia.domain.rulings.history import History
from boardgamia.referee.storage.records import seal

MARKER = ROOT / "tests" / "cases" / "rulings" / "marker-put-back.txt"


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
