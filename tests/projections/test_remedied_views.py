"""The views of a game with late actions, overturned rulings and new names."""

import re

import pytest
from helpers import ROOT, TABLE, exported, game_of, lines, run, run_json

from boardgamia.api import MalformedError
from boardgamia.projections.throws import throws

FORGOTTEN = ROOT / "tests/cases/rulings/forgotten.txt"
MOVED = "Ann: move big 1 1"


def numbers(*command):
    return [int(n) for n in re.findall(r"(?m)^ {3,4}(\d+)  ", run(*command).stdout)]


def changes(game, fact):
    return [(touch.action, touch.was, touch.to) for touch in game.blame(fact).changes]


def test_an_inserted_action_is_told_where_it_belongs():
    played = [1, 2, 3, 4, 5, 10, 6, 7, 11, 8, 9, 12, 13]
    assert numbers("log", FORGOTTEN) == numbers("replay", FORGOTTEN) == played
    assert numbers("log", FORGOTTEN, "--meeple", "Ann") == [1, 10, 6, 7, 11]
    assert numbers("log", FORGOTTEN, "--verb", "adopt") == [10]
    assert "late by ruling 10, as taken just after action 5" in run("log", FORGOTTEN).stdout
    assert numbers("replay", FORGOTTEN, "--from", "10")[0] == 5
    logged = run_json("log", FORGOTTEN)["actions"]
    assert [action["action"] for action in logged] == sorted(played)
    assert logged[9]["late"]["after"] == 5


def test_an_inserted_action_is_in_the_round_of_the_one_before():
    game = game_of(TABLE, MOVED, "Ann: end; Bob: move big 1 1; Bob: end; round Bob Ann")
    game.do("insert 5 Ann: move small 1 1", "insert 10 Bob: colour 9 red")
    late = game.log(round=1, after=9).actions
    assert [(a.action, a.turn, a.late.place) for a in late] == [
        (10, "Ann", (5, 10)),
        (11, "Ann", (5, 10, 11)),
    ]
    assert game.blame("Ann.small").changes[0].late.after == 5


def test_an_overturned_ruling_and_what_it_restores_say_so():
    game = game_of(TABLE, MOVED, "Bob: draw 1 1; revert 5-6; overturn 7")
    assert [action.status for action in game.log(after=4).actions] == [
        None, "open", "overturned", None,
    ]  # fmt: skip
    undone = {action: text for action, _, text in game.timeline().undone}
    assert undone[5].startswith("Restored by action 8")
    assert undone[7].startswith("Overturned by action 8")


def test_a_range_is_told_as_a_range():
    sets = [f"set square.{n} red" for n in range(2, 7)]
    revert, overturn = game_of(*sets, "revert 1-3 5; overturn 6").log(after=5).actions
    assert revert.outcome[0] == "actions 1-3 and 5 are reverted"
    assert overturn.outcome[:2] == ["action 6 is overturned", "actions 1-3 and 5 are restored"]


def test_blame_of_a_meeple_or_a_token_names_each_fact():
    game = game_of(TABLE, MOVED, "set Ann.sprint 2; set Ann.small.kittens 1; set Bob.sprint 1")
    assert [(touch.action, touch.fact) for touch in game.blame("ann").changes] == [
        (5, "Ann.big.position"), (6, "Ann.sprint"), (7, "Ann.small.kittens"),
    ]  # fmt: skip
    assert changes(game, "ann.Small") == [(7, 0, 1)]
    assert "Ann.big.position  1 -> " in run("blame", FORGOTTEN, "Ann").stdout
    with pytest.raises(MalformedError, match="unknown Meeple"):
        game.blame("Zed.small")


def test_the_views_follow_a_meeple_to_a_new_name_and_not_to_its_next_bearer():
    game = game_of(TABLE, "set royal.kittens Ann", MOVED, "rename Ann Di; join Ann")
    game.do("Di: move small 1 3", "set Ann.big.position 9", "set Di.big.position 4")
    assert changes(game, "Di.big.position") == [(6, 1, 3), (11, 3, 4)]
    assert changes(game, "Ann") == [(10, 1, 9)]
    assert changes(game, "royal.kittens") == [(5, None, "Ann")]
    assert [action.action for action in game.log(meeple="Di").actions] == [1, 6, 7, 9]
    assert [(r.meeple, r.since, r.until) for r in game.reigns().reigns] == [("Di", 5, None)]
    assert [(m.meeple, m.rolls) for m in game.dice().meeples] == [("Di", 2), ("Bob", 0), ("Ann", 0)]
    assert {record.action for record in game.events(meeple="Ann")} == {8, 10}
    assert {1, 6, 7, 9, 11} <= {record.action for record in game.events(meeple="Di")}
    assert "Ann is now Di" in exported(game, "csv")


def test_a_hand_is_built_across_a_new_name():
    game = game_of(TABLE, "Ann: draw 1 1; rename Ann Di; Di: draw 2 3; Di: claim; rename Di Flo")
    [held] = game.royal_hand().history
    assert (held.meeple, [roll.action for roll in held.rolls]) == ("Flo", [5, 7])


def test_leaving_and_being_seated_again_is_no_change():
    game = game_of("join Ann; join Bbo; join Cy; set Cy.sprint 2; revert 2; overturn 5")
    assert changes(game, "Bbo") == []
    assert changes(game, "Cy") == [(4, 6, 2)]
    assert "Cy leaves the table" not in game.log().actions[-1].outcome
    assert [name for name, _ in game.timeline().meeples] == ["Ann", "Bbo", "Cy"]


@pytest.mark.parametrize(
    ("told", "standing"),
    [
        (f"insert 4 {MOVED}", ["round Ann Bob", (1, 1)]),
        (f"insert 4 {MOVED}; overturn 5", ["round Ann Bob"]),
        (f"{MOVED}; revert 5; overturn 6", ["round Ann Bob", (1, 1)]),
        (f"{MOVED}; amend 5 move big 1 3; overturn 6", ["round Ann Bob", (1, 1)]),
        ("amend 4 round Bob Ann", ["round Bob Ann"]),
    ],
)
def test_the_throws_are_as_the_rulings_leave_them(told, standing):
    round, *moves = [
        t.action for t in throws(game_of(TABLE, told)._log.entries()).throws if not t.reverted
    ]
    assert [" ".join(["round", *round.meeples]), *(m.rolls()[0].numbers for m in moves)] == standing


def test_the_viewer_follows_it_all(page, tmp_path):
    told = lines(TABLE, MOVED, "join Cy; revert 6; rename Ann Di; insert 4 Di: move small 1 3")
    file = tmp_path / "viewer.html"
    file.write_text(exported(game_of(*told, "set Di.big.position 7"), "html"), encoding="utf-8")
    page.goto(file.as_uri())
    seated = "[...document.querySelectorAll('[data-meeple]')].map((card) => card.dataset.meeple)"
    assert page.evaluate(seated) == ["Di", "Bob"]
    assert page.evaluate("viewer.game.blame('Di.big.position').map((c) => c.action)") == [5, 10]
    page.evaluate("viewer.go(6)")
    assert page.evaluate(seated) == ["Ann", "Bob", "Cy"]
    page.evaluate("viewer.go(4)")
    assert "entered late as #9" in page.inner_text("#now")
