"""`do --file` and `do --dry-run`."""

from pathlib import Path

import pytest
from helpers import ROOT, TABLE, game_of, lines, run, run_json

from boardgamia.api import MalformedError, RefusedError, Store

SNAKES = (ROOT / "fixtures" / "amendments" / "snakes.toml").read_text("utf-8")


@pytest.fixture
def ours(monkeypatch):
    monkeypatch.setenv("BOARDGAMIA_DB", "games.db")
    with Store() as store:
        game = store.new("g")
        game.do(*lines(TABLE))
        yield game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_played_as_a_transcript_is_written(ours, encoding):
    posts = f"# Monday\n\nAnn: move small -- café\n> # aside\nenact\n```\n{SNAKES}\n```\n"
    Path("day.txt").write_text(posts, encoding, newline="\r\n")
    assert run_json("do", "g", "--file", "day.txt")["action"] == 6
    move, enact = ours.log(start=5).actions
    assert (move.note, move.source, enact.verb) == ("café", "here", "enact")


@pytest.mark.parametrize(
    ("bad", "status", "said"),
    [
        ("Ann: mvoe small", 2, "<stdin>:4, 'Ann: mvoe small': unknown verb"),
        ("Bob: end", 1, "<stdin>:4: this would be a foul"),
        ("enact\n```\n# why\nname = = 3\n```", 2, "<stdin>:7: "),
    ],
)
def test_a_bad_line_is_named_and_none_is_stored(ours, bad, status, said):
    posts = f"# Monday\nAnn: move small 1 2\n\n{bad}\n"
    assert said in run("do", "g", "--file", "-", input=posts, status=status).stderr
    assert ours.actions == 4


def test_an_amendment_is_found_beside_the_file_and_a_retry_stores_nothing(ours):
    Path("posts").mkdir()
    Path("posts/new.toml").write_text(SNAKES, "utf-8")
    Path("posts/day.txt").write_text("enact new.toml")
    assert [ours.do(file="posts/day.txt", key="k").repeated for _ in "12"] == [False, True]
    assert ours.actions == 5


def test_lines_come_from_one_place(ours):
    assert "give a LINE, or --file" in run("do", "g", status=2).stderr
    assert "not both" in run("do", "g", "Ann: end", "--file", "-", status=2).stderr
    assert "no actions" in run("do", "g", "--file", "-", input="# quiet\n", status=2).stderr


def test_a_dry_run_answers_and_stores_nothing(ours):
    head = ours.head()
    out = run("do", "g", "--dry-run", "Ann: move small 1 2", "Ann: end").stdout
    assert "from 1 to 4" in out
    assert "This would be taken. Nothing was rolled or stored." in out
    assert run_json("do", "g", "--dry-run", "Ann: end", status=1)["rules"] == ["turn.owed"]
    assert ours.do("Ann: end", dry_run=True, force=True).actions[0].foul
    assert ours.head() == head


def test_a_dry_run_shows_neither_a_fresh_roll_nor_a_held_one():
    game = game_of(TABLE)
    for _ in "fresh", "held":
        (done,) = game.do("Ann: move small", dry_run=True).actions
        assert (done.text.endswith("Ann: move small"), done.outcome) == (True, [])
        game.do(f"revert {game.do('Ann: move small').action}")


def test_a_line_after_a_roll_is_judged_if_every_roll_agrees():
    game = game_of(TABLE)
    assert game.do("Ann: move small", "Ann: end", "Bob: move big", dry_run=True).unjudged == []
    with pytest.raises(RefusedError, match=r"line 2.*\(turn.current\), whatever they roll"):
        game.do("Ann: move small", "Bob: move big", dry_run=True)


@pytest.mark.parametrize("held", [False, True])
def test_a_verdict_that_waits_on_a_roll_is_not_given(ours, held):
    if held:
        ours.do("Ann: move small", "revert 5")
    asked = "Ann: move small", "Bob: colour 7 red", "Ann: end"  # The Token may land on 7.
    out = run("do", "g", "--dry-run", *asked).stdout
    assert f"Actions {ours.actions + 2}-{ours.actions + 3} can't be judged without" in out


def test_lines_that_cannot_be_judged_are_still_read():
    game = game_of("join Ann; join Bob")
    assert game.do("round", "Ann: move small", dry_run=True).unjudged == [4]
    with pytest.raises(MalformedError, match="line 3"):
        game.do("round", "Ann: move small", "Ann: ned", dry_run=True)
