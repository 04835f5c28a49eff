"""Both routes to a history, against a real MediaWiki on loopback."""

import os
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen
from xml.sax.saxutils import escape

import pytest
from helpers import exported, needs, run, run_json

from boardgamia.api import read_transcript
from boardgamia.domain.errors import NotFoundError
from boardgamia.referee.evidence.history import revisions

pytestmark = pytest.mark.slow

MEDIAWIKI = Path("/usr/share/mediawiki")
START = datetime(2025, 2, 18, tzinfo=UTC)
EDITORS = ["Ann", "Bob"]
PASSWORD = "only-for-this-test"
SETTINGS = """
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
$wgJobRunRate = 0;
$wgMainCacheType = CACHE_NONE;
$wgCacheDirectory = __DIR__ . '/cache';
"""


class Wiki:
    def __init__(self, folder, port):
        self.folder, self.address = folder, f"http://127.0.0.1:{port}"
        self.api = f"{self.address}/api.php"
        self.env = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(self, script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr

    def install(self):
        self.maintain(
            "install.php",
            *("--dbtype", "sqlite", "--dbname", "wiki", "--dbpath", self.folder),
            *("--confpath", self.folder, "--server", self.address, "--scriptpath", ""),
            *("--pass", PASSWORD, "Invented", EDITORS[0]),
        )
        with (self.folder / "LocalSettings.php").open("a") as settings:
            settings.write(SETTINGS)
        self.maintain("createAndPromote.php", EDITORS[1], PASSWORD)

    def edit(self, title, texts, hours=1):
        """The editors take turns, so many hours apart."""
        edits = "".join(
            f"<revision><timestamp>{START + timedelta(hours=n * hours):%Y-%m-%dT%H:%M:%SZ}</timestamp>"
            f"<contributor><username>{EDITORS[n % 2]}</username></contributor>"
            f"<text>{escape(text)}</text></revision>"
            for n, text in enumerate(texts)
        )
        dump = self.folder / "dump.xml"
        dump.write_text(
            f"<mediawiki><page><title>{title}</title>{edits}</page></mediawiki>", "utf-8"
        )
        self.maintain("importDump.php", "--no-updates", "--username-prefix", "", dump)

    def hide(self, revision, what):
        """What an administrator's RevisionDelete stores."""
        flag = {"text": 1, "user": 4}[what]
        with closing(sqlite3.connect(self.folder / "wiki.sqlite")) as db, db:
            db.execute("UPDATE revision SET rev_deleted = ? WHERE rev_id = ?", (flag, revision))

    def export(self, name, **form):
        address = f"{self.address}/index.php?title=Special:Export&action=submit"
        with urlopen(address, urlencode(form).encode(), timeout=60) as response:
            (self.folder / name).write_bytes(response.read())
        return self.folder / name


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    present = MEDIAWIKI.is_dir() and shutil.which("php")
    needs(present, "no MediaWiki; install Debian's mediawiki, php-cli and php-sqlite3")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    wiki = Wiki(tmp_path_factory.mktemp("wiki"), port)
    wiki.install()
    log = wiki.folder / "server.log"
    command = ["php", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with log.open("w") as out, subprocess.Popen(command, env=wiki.env, stderr=out) as server:
        try:
            while "started" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            yield wiki
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def notes(wiki):
    """Sixty edits, of which the 11th has its text hidden and the 56th its editor."""
    texts = [f"Edit {n}: <b>Zoë</b> & 猫\n| 7" for n in range(60)]
    texts[20] = ""
    wiki.edit("Game notes", texts)
    first = next(revisions([wiki.api], "Game notes", pytest.fail)).id
    wiki.hide(first + 10, "text")
    wiki.hide(first + 55, "user")
    return [
        (
            first + n,
            START + timedelta(hours=n),
            None if n == 55 else EDITORS[n % 2],
            None if n == 10 else text,
            f"{wiki.address}/index.php?diff={first + n}",
        )
        for n, text in enumerate(texts)
    ]


def read(*sources, page=None, warn=pytest.fail):
    return [(r.id, r.time, r.editor, r.text, r.diff) for r in revisions(sources, page, warn)]


def test_the_api_and_an_export_give_the_edits_that_were_made(wiki, notes):
    assert read(wiki.api, page="game_notes") == notes
    assert read(wiki.export("all.xml", pages="Game notes", history=1)) == notes


def test_an_export_is_continued_from_a_time(wiki, notes):
    early = wiki.export("early.xml", pages="Game notes", limit=40)
    late = wiki.export("late.xml", pages="Game notes", offset="2025-02-19T00:00:00Z")
    assert (len(read(early)), len(read(late))) == (40, 35)
    assert read(early, late) == notes


def test_the_export_form_as_it_comes_gives_no_history(wiki, notes):
    warnings = []
    current = wiki.export("current.xml", pages="Game notes", curonly=1)
    assert read(current, warn=warnings.append) == notes[-1:]
    assert "Include only the current revision" in warnings[0]


def test_a_page_that_the_wiki_lacks(wiki):
    with pytest.raises(NotFoundError, match="has no page 'Nowhere'"):
        read(wiki.api, page="Nowhere")
    with pytest.raises(NotFoundError, match="no revisions"):
        read(wiki.export("none.xml", pages="Nowhere", history=1))


def test_a_link_opens_the_diff_of_its_edit(notes):
    with urlopen(notes[3][-1], timeout=60) as response:
        shown = response.read().decode()
    assert "diff-addedline" in shown
    assert "Revision as of 03:00, 18 February 2025" in shown


def test_both_routes_give_the_same_transcript(wiki):
    run("simulate", "--games", 1, "--meeples", 3, "--rounds", 12, "--seed", 1, "--out", "played")
    game = read_transcript(next(Path("played").glob("*.txt")).read_text("utf-8"))
    pages = list(dict.fromkeys(exported(game, "wiki", at) for at in range(4, game.actions + 1)))[
        :60
    ]
    assert len(pages) == 60
    wiki.edit("Tracker", pages, hours=24)  # The bots take a day for each round.
    by_api = run_json("reconstruct", wiki.api, "--page", "Tracker")
    assert run_json("reconstruct", wiki.export("game.xml", pages="Tracker", history=1)) == by_api
    verdicts = [revision["verdict"] for revision in by_api["revisions"]]
    assert len(verdicts) == 60
    assert verdicts[0] == "opening"
    assert set(verdicts[1:]) <= {"legal", "unchanged"}
    assert "legal" in verdicts
