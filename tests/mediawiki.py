"""A real MediaWiki on loopback. Tests get one from the `wiki` fixture."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen
from xml.sax.saxutils import escape

from helpers import needs

MEDIAWIKI = Path("/usr/share/mediawiki")
START = datetime(2025, 2, 18, tzinfo=UTC)
EDITORS = ["Ann", "Bob"]
PASSWORD = "only-for-this-test"
SETTINGS = """
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
$wgJobRunRate = 0;
$wgMainCacheType = CACHE_NONE;
$wgCacheDirectory = __DIR__ . '/cache';
$wgGroupPermissions['*']['read'] = !file_exists(__DIR__ . '/private');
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
        edits = enumerate(texts)
        self.save(
            title, [(START + timedelta(hours=n * hours), EDITORS[n % 2], t) for n, t in edits]
        )

    def save(self, title, pages):
        """Each is a time, an editor and a text."""
        if not pages:
            return
        edits = "".join(
            f"<revision><timestamp>{time:%Y-%m-%dT%H:%M:%SZ}</timestamp>"
            f"<contributor><username>{editor}</username></contributor>"
            f"<text>{escape(text)}</text></revision>"
            for time, editor, text in pages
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

    def rendered(self, text):
        """What `action=parse` makes of wikitext as it would be saved, signatures and all."""
        form = {"action": "parse", "text": text, "contentmodel": "wikitext", "pst": 1}
        form |= {"format": "json", "formatversion": 2}
        with urlopen(self.api, urlencode(form).encode(), timeout=60) as response:
            return json.load(response)["parse"]


@contextmanager
def running(folder):
    present = MEDIAWIKI.is_dir() and shutil.which("php")
    needs(present, "no MediaWiki; install Debian's mediawiki, php-cli and php-sqlite3")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    wiki = Wiki(folder, port)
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
