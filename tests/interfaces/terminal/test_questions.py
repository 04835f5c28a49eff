"""Narrowing `log` and `replay`, asking `legal` while waiting, and a Turn as a point."""

from pathlib import Path

import pytest
from helpers import TABLE, game_of, lines, run, run_json
from served import API, serving

from boardgamia.api import MalformedError

PLAYED = """
    2025-02-01T10:00Z Ann: move small 1 2 by Bob -- Dice Roller entry 7;
    2025-02-01T11:00Z Ann: end;
    2025-02-02T10:00Z Bob: move big 2 3 by Cy -- from the roller;
    2025-02-02T11:00Z Bob: end by Bob;
    rename Ann "Mary Lou";
    2025-02-03T10:00Z round Bob "Mary Lou";
    Bob: move small 3 3
"""  # Actions 5 to 11.


@pytest.fixture(autouse=True)
def written(own_folder):
    Path("g.txt").write_text("\n".join(lines(TABLE, PLAYED)))


@pytest.mark.parametrize(
    ("options", "actions"),
    [
        ("--from 6 --to 8", [6, 7, 8]),
        ("--from 2025-02-01T11:00Z --to 2025-02-02T10:00Z", [6, 7]),
        ("--from round:2", [10, 11]),
        ("--from turn:1:bob --to turn:1:bob", [7, 8]),
        ("--by bob", [5, 8]),
        ("--by bob --by CY --to 7", [5, 7]),
        ("--note ROLLER", [5, 7]),
    ],
)
def test_log_is_narrowed(options, actions):
    assert [a["action"] for a in run_json("log", "g.txt", *options.split())["actions"]] == actions


def test_a_note_must_hold_every_word_and_a_limit_counts_what_passes():
    game = game_of(TABLE, PLAYED)
    assert [a.action for a in game.log(note="entry dice").actions] == [5]
    assert [a.action for a in game.log(by="Cy", limit=1).actions] == [7]


def test_replay_stops_at_a_point():
    turns = run_json("replay", "g.txt", "--from", 7, "--to", 7)["turns"]
    assert [[a["action"] for a in turn] for turn in turns] == [[7]]


@pytest.mark.parametrize("command", ["log", "replay"])
def test_a_range_that_runs_backwards_is_an_error(command):
    assert "9" in run(command, "g.txt", "--from", 9, "--to", 5, status=2).stderr


@pytest.mark.parametrize(
    ("point", "action"),
    [("1:Ann", 6), ("1:mary lou", 6), ('1:"Mary Lou"', 6), ("1:Bob", 8), ("2:Bob", 11)],
)
def test_a_turn_is_a_point(point, action):
    assert game_of(TABLE, PLAYED).state(f"turn:{point}").action == action


@pytest.mark.parametrize(
    ("point", "why"),
    [("2:Mary Lou", "no Turn in round 2"), ("3:Bob", "no Turn"), ("1:Bobb", "mean 'Bob'")],
)
def test_a_turn_that_has_not_been_is_no_point(point, why):
    with pytest.raises(MalformedError, match=why):
        game_of(TABLE, PLAYED).state(f"turn:{point}")


def test_a_reopened_turn_ends_when_it_is_ended_again():
    game = game_of(TABLE, "Ann: move small 1 2; Ann: end; revert 6")
    assert game.state("turn:1:Ann").action == 7
    game.do("Ann: end", "Bob: move big")
    assert game.state("turn:1:Ann").action == 8


def test_someone_waiting_is_told_what_they_may_do_and_when_they_play():
    out = run("legal", "g.txt", "--meeple", "mary lou").stdout
    assert "Mary Lou's Turn comes after Bob, in round 2." in out
    assert '"Mary Lou": colour 2  (or any of 2-3, 5, 8-399)' in out  # Tokens hold the rest.
    assert '"Mary Lou": penalty' in out


def test_what_someone_waiting_may_do_follows_the_clocks():
    game = game_of(TABLE, PLAYED)
    early = game.legal(7, meeple="Ann")  # Bob's Turn is 23 hours old.
    assert ([a["verb"] for a in early.actions], early.ahead) == (["colour"], None)
    assert "next Turn is in round 2" in early.advice
    game.do(*(action["text"] for action in game.legal(meeple="Mary Lou").actions))
    assert game.legal(meeple="Mary Lou").actions == []
    assert game.legal(meeple="bob") == game.legal()


def test_the_server_answers_the_same_questions():
    run("import", "g.txt", "--as", "g", "--db", "games.db")
    with serving("--db", "games.db") as client:
        page = client.get(f"{API}/actions?from=6&to=turn:1:Bob&by=cy&note=roller").json()
        assert [action["action"] for action in page["actions"]] == [7]
        assert client.get(f"{API}/legal?meeple=Mary Lou").json()["ahead"] == ["Bob"]
