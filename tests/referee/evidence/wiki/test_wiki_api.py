"""A live wiki's moods, acted by a small server on loopback."""

import json
import socket
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

import pytest

from boardgamia.domain.errors import MalformedError, NotFoundError, StorageError
from boardgamia.referee.evidence.wiki import download, wiki_api
from boardgamia.referee.evidence.wiki.history import revisions
from boardgamia.referee.evidence.wiki.revision import Revision


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(dict(parse_qsl(urlsplit(self.path).query)) | dict(self.headers))
        status, headers, body = self.server.replies.pop(0)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def wiki(monkeypatch):
    """Gives its `replies` in turn, and lists what it was `asked` and our `waits`."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.waits, server.replies = [], [], []
        server.api = f"http://127.0.0.1:{server.server_port}/w/api.php"
        monkeypatch.setattr(wiki_api, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def edit(n, **fields):
    usual = {"user": "Ann", "slots": {"main": {"content": f"text {n}"}}}
    return {"revid": n, "timestamp": "2025-02-18T09:14:00Z"} | (fields or usual)


def batch(*edits, onward=None):
    more = {"continue": {"rvcontinue": onward, "continue": "||"}} if onward else {}
    return 200, {}, {"query": {"pages": [{"pageid": 9, "revisions": edits}]}} | more


def read(address, warn=pytest.fail):
    return list(revisions([address], "A & B", warn))


def test_the_next_batch_is_asked_for_when_it_is_needed(wiki):
    wiki.replies = [batch(edit(1), onward="x|2"), batch(edit(2))]
    history = revisions([wiki.api], "A & B", pytest.fail)
    time, diff = datetime(2025, 2, 18, 9, 14, tzinfo=UTC), wiki.api[:-7] + "index.php?diff=1"
    assert next(history) == Revision(1, time, "Ann", "text 1", diff, title="A & B", page_id=9)
    assert len(wiki.asked) == 1
    assert [revision.id for revision in history] == [2]
    asked = wiki.asked[1]
    assert (wiki.asked[0]["titles"], asked["rvcontinue"], asked["maxlag"]) == ("A & B", "x|2", "5")
    assert (asked["pageids"], asked.get("titles")) == ("9", None)  # It may have moved meanwhile.
    assert asked["User-Agent"].startswith("boardgamia/1.")


def test_summaries_gaps_and_imported_editors(wiki):
    later = edit(5, parentid=4, user="oldwiki>Bob", comment="per CfJ", content="")
    wiki.replies, warnings = [batch(edit(1), edit(2) | {"parentid": 1}, later)], []
    found = [(r.editor, r.summary, r.after_gap) for r in read(wiki.api, warnings.append)]
    assert found == [("Ann", "", False), ("Ann", "", False), ("Bob", "per CfJ", True)]
    assert ["between revisions 2 and 5" in warning for warning in warnings] == [True]


def test_a_moved_page_gets_its_new_title(wiki):
    wiki.replies = [batch(edit(7, content="#REDIRECT [[Tracker 2]]"))]
    with pytest.raises(NotFoundError, match="moved to 'Tracker 2'"):
        read(wiki.api)


def test_only_new_revisions_are_read_through_any_fetch():
    asked = []

    def fetch(address):
        asked.append(dict(parse_qsl(urlsplit(address).query)))
        return wiki_api.Answer(200, json.dumps(batch(edit(2), edit(3))[2]).encode())

    page = wiki_api.WikiPage("https://wiki.test/api.php", "Old", fetch, pytest.fail, id=9)
    assert [revision.id for revision in page.revisions(after=2)] == [3]
    assert [(query["pageids"], query["rvstartid"]) for query in asked] == [("9", "2")]


def test_hidden_fields_and_a_wiki_without_slots(wiki):
    hidden = edit(1, userhidden=True, slots={"main": {"texthidden": True}})
    wiki.replies = [batch(hidden, edit(2, user="Bob", content="old"))]
    assert [(r.editor, r.text) for r in read(wiki.api)] == [(None, None), ("Bob", "old")]


def test_it_waits_as_long_as_it_is_told(wiki):
    wiki.replies = [
        (429, {"Retry-After": "7"}, b""),
        (200, {"Retry-After": "3"}, {"error": {"code": "maxlag"}}),
        (503, {"Retry-After": "Tue, 18 Feb 2025 09:14:00 GMT"}, b""),
        (429, {}, b""),
        batch(edit(1)),
    ]
    warnings = []
    assert len(read(wiki.api, warnings.append)) == 1
    assert wiki.waits == [7, 3, 0, 5]
    assert warnings[0] == "the wiki is busy; asking again in 7 s"


REFUSALS = {
    "still busy after 5 tries": [(429, {}, b"")] * 5,
    "wait of more than 60 seconds": [(429, {"Retry-After": "3600"}, b"")],
    "HTTP 403.*log in": [(403, {}, b"")],
    "HTTP 404.*Special:Version": [(404, {}, b"")],
    "HTTP 500.*try again later": [batch(edit(1), onward="2"), (500, {}, b"")],
    "saying 'Private'; log in": [
        (200, {}, {"error": {"code": "readapidenied", "info": "Private"}})
    ],
    "did not answer as a wiki": [(200, {}, b"<html>Are you human?</html>")],
    "check the address": [batch({"revid": "x"})],
    "broke off": [(200, {"Content-Length": 99}, b"{")],
    "stopped partway": [batch(edit(1), onward="1")] * 2,
    "more than 32 MB": [(200, {}, bytes(download.MAX_REPLY_BYTES + 1))],
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_wiki_that_fails_gets_its_cause_and_what_to_do(wiki, message):
    wiki.replies = list(REFUSALS[message])
    with pytest.raises(StorageError, match=message):
        read(wiki.api, warn=lambda _: None)
    assert wiki.replies == []


def test_a_wiki_that_is_down_and_then_silent(monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{ours.getsockname()[1]}/api.php"
        with pytest.raises(StorageError, match=r"can't be reached .Connection refused.*later"):
            read(address)
        ours.listen()
        with pytest.raises(StorageError, match=r"took more than 0\.1 seconds"):
            read(address)


def test_a_reply_that_trickles_has_a_deadline(wiki, monkeypatch):
    monkeypatch.setattr(download, "monotonic", count(step=31).__next__)
    wiki.replies = [batch(edit(1))]
    with pytest.raises(StorageError, match="took more than 30 seconds"):
        read(wiki.api)


def test_a_missing_page(wiki):
    wiki.replies = [(200, {}, {"query": {"pages": [{"missing": True}]}})]
    with pytest.raises(NotFoundError, match="has no page 'A & B'"):
        read(wiki.api)


def test_a_request_that_cannot_be_right_is_not_sent(wiki):
    for sources, page, message in [
        ([wiki.api], None, "--page"),
        ([wiki.api], "A|B", "--page"),
        ([wiki.api, "more.xml"], "A", "give it alone"),
        ([wiki.api.replace("api.php", "Tracker")], "A", "not the address of an api.php"),
        ([wiki.api.replace("//", "//ann:secret@")], "A", "name or password"),
    ]:
        with pytest.raises(MalformedError, match=message):
            list(revisions(sources, page, pytest.fail))
    assert wiki.asked == []
