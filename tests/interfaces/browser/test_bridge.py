"""The worker's Python, run natively with the worker's loop around it."""

import json
from datetime import UTC, datetime

import pytest
from helpers import ROOT
from invented_wiki import API, InventedWiki
from kept import Kept
from trackers import templated

from boardgamia import api
from boardgamia.interfaces.browser.bridge import DEMO, Bridge
from boardgamia.referee.evidence.wiki import wiki_api

EXPORT, ROLLS = ((name, (DEMO / name).read_bytes()) for name in ("history.xml", "rolls.csv"))
LINK = {"wiki": API, "page": "Tracker"}
NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


class Worker:
    def __init__(self, home, wiki=None, kept=()):
        home.mkdir()
        self.bridge, self.wiki, self.kept, self.tries = Bridge(home, lambda *_: None), wiki, kept, 0

    def __call__(self, ask, files=(), **request):
        while True:
            self.tries += 1
            reply = json.loads(
                self.bridge.ask(json.dumps({"ask": ask, **request}), files, self.kept)
            )
            if not (wanted := reply.get("wanted")):
                break
            while wanted:
                wanted = self.bridge.answer(wanted, *self.wiki(wanted))
        self.bridge.forget_answers()
        if reply.get("result", {}).get("wiki"):
            self.kept = self.bridge.kept()
        return reply.get("result") or reply["error"]


@pytest.fixture
def ask(tmp_path):
    return Worker(tmp_path / "home")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    ask = Worker(tmp_path_factory.mktemp("demo") / "home")
    return ask, ask("demo")


@pytest.fixture(scope="module")
def game():
    return Kept(templated, seed=1).crowd(3).play(4)


@pytest.fixture
def wiki(game):
    wiki = InventedWiki()
    wiki.catch_up(game, until=-1)
    return wiki


def test_the_demo_is_what_reconstruct_gives(demo):
    _, shown = demo
    transcript = api.reconstruct(DEMO / "history.xml", rolls=DEMO / "rolls.csv").transcript
    assert shown["transcript"] == transcript
    assert shown["head"] == api.read_transcript(transcript).head().digest
    assert (shown["meeples"], shown["judged"]) == (["Ann", "Bob", "Cy"], 10)
    assert shown["matters"][0]["closing"][0] == "revert revision:6"


def test_a_ruling_and_an_edit_are_tried_and_not_kept(demo):
    ask, shown = demo
    kept = ask.bridge.kept()
    ruled = ask("ruling", line="revert revision:6")
    assert ruled["closes"]
    assert "Square 23 should be white, not purple." in ruled["changes"]
    assert ask("ruling", line="uphold revision:6")["changes"] == []
    assert not ask("ruling", line="uphold revision:99")["closes"]
    assert ask("ruling", line="rvert 6")["message"].startswith("the referee writes only rulings")
    assert ask("try", text=shown["page"], editor="Cy")["message"] == "If saved now by Cy: changed nothing that is tracked."  # fmt: skip
    assert ask.bridge.kept() == kept


@pytest.mark.slow
def test_files_are_told_apart_by_what_they_hold(ask, demo):
    assert ask("files", [("a", EXPORT[1])])["transcript"] != demo[1]["transcript"]
    added = ask("files", [("../b", ROLLS[1])])
    assert (added["isAdded"], added["transcript"]) == (True, demo[1]["transcript"])


@pytest.mark.slow
def test_the_referees_lines_may_come_with_an_export(ask):
    shown = ask("files", [EXPORT, ("referee.txt", b"revert revision:6")])
    assert shown["repair"] not in (None, shown["page"])


@pytest.mark.parametrize("format", ["transcript", "jsonl"])
def test_a_game_file_keeps_its_digest(ask, demo, format):
    text = "".join(api.read_transcript(demo[1]["transcript"]).export(format))
    shown = ask("files", [("ours", text.encode())])
    assert (shown["head"], shown["isFollowed"]) == (demo[1]["head"], False)
    assert ask("try", text="")["kind"] == "input"
    assert "#4706" in str(ask("files", [ROLLS])["warnings"])


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ([ROLLS], "these are rolls; open the game first"),
        ([("referee.txt", b"")], "drop referee.txt together with"),
        ([("a.txt", b"Ann: frobnicate")], "a.txt:1"),
        ([("a.png", b"\x89PNG" + bytes(99))], "a.png is not a text file"),
        ([("a.db", b"SQLite format 3\0")], "a.db: this is a database; drop"),
        ([EXPORT, ("a.txt", b"hello")], "a.txt is neither an export nor rolls"),
        ([EXPORT, ("referee.txt", b"\nhello")], "referee.txt:2"),
    ],
)
def test_a_bad_file_is_named_with_no_path_or_flag(ask, files, said):
    error = ask("files", files)
    assert (error["kind"], error["message"][: len(said)]) == ("input", said)
    assert "--" not in error["message"]


def test_a_second_visit_judges_only_the_new_edit(tmp_path, wiki, game):
    first = Worker(tmp_path / "first", wiki)
    assert first("wiki", **LINK)["judged"] == len(game.pages) - 1
    wiki.catch_up(game)
    second = Worker(tmp_path / "second", wiki, first.kept)
    shown = second("wiki", **LINK)
    assert (shown["new"], shown["judged"]) == ([len(game.pages)], 1)
    assert shown["transcript"] == api.follow(tmp_path / "cli", API, page="Tracker", fetch=wiki).transcript  # fmt: skip
    wiki.is_down = True
    assert second("try", text=shown["page"])["verdict"] == "unchanged"


def test_a_long_history_is_fetched_once_in_few_tries(tmp_path, wiki, game, monkeypatch):
    monkeypatch.setitem(wiki_api._QUERY, "rvlimit", "1")
    ask = Worker(tmp_path / "home", wiki)
    ask("wiki", **LINK)
    assert (ask.tries, len(wiki.asked)) == (3, len(game.pages))


def test_a_link_uses_only_its_own_referee_page(tmp_path, wiki):
    wiki.save("Rulings", NOON, "Eve", "<pre>uphold revision:999</pre>")
    plain, other = Worker(tmp_path / "plain", wiki), Worker(tmp_path / "other", wiki)
    plain("wiki", **LINK)
    assert "999" in str(other("wiki", **LINK, referee="Rulings")["warnings"])
    plain.kept = other.kept
    assert "999" not in str(plain("rolls", text="id,time,name,comment,result\n1,2024-01-01 10:00:00,Al,small,2")["warnings"])  # fmt: skip


def test_a_damaged_folder_is_read_afresh(tmp_path, wiki):
    ask = Worker(tmp_path / "home", wiki, [("evidence.sqlite", b"damaged" * 99)])
    assert "read afresh" in ask("wiki", **LINK)["warnings"][-1]


@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (403, b"", "refused"),
        (200, b'{"error": {"code": "readapidenied"}}', "refused"),
        (200, b'{"query": {"pages": [{"missing": true}]}}', "missing"),
        (200, b"<html>", "unreachable"),
        (500, b"", "unreachable"),
    ],
)
def test_a_wikis_failures_are_told_apart(tmp_path, status, body, kind):
    assert Worker(tmp_path / "home", lambda _: (status, body, ""))("wiki", **LINK)["kind"] == kind


def test_a_busy_wiki_is_waited_for_once_a_try_and_then_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(wiki_api, "sleep", (waits := []).append)
    error = Worker(tmp_path / "home", lambda _: (429, b"", "7"))("wiki", **LINK)
    assert "still busy after 5 tries" in error["message"]
    assert sum(waits) == 4 * 7


@pytest.mark.parametrize("address", [str(ROOT / "fixtures/wiki/history.xml"), "ftp://wiki.example.org/api.php", "https://a:b@wiki.example.org/api.php", "https://wiki.example.org/"])  # fmt: skip
def test_only_an_api_over_http_is_asked(ask, address):
    assert ask("wiki", wiki=address, page="Tracker")["kind"] == "input"
