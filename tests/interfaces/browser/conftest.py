import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from edits import table
from helpers import ROOT, needs
from visiting import PATIENCE_MS, hosting

from boardgamia.api import follow


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of the built site, which is not at its host's root."""
    needs(shutil.which("npm"), "no npm on PATH")
    root = tmp_path_factory.mktemp("host")
    build = [sys.executable, "-m", "boardgamia.interfaces.browser.build", root / "games" / "isles"]
    subprocess.run(build, cwd=ROOT, check=True, timeout=600)
    with hosting(root) as address:
        yield f"{address}/games/isles/"


@pytest.fixture(scope="module")
def dispute(wiki, tmp_path_factory):
    """An invented game on the wiki, with a foul that has been ruled on, and what `follow` makes of it."""
    kept, folder = table(), tmp_path_factory.mktemp("dispute")
    kept.edit("Ann: move big 3 4")
    kept.edit("Ann: move small 1 2; seen Ann.small.position 45")
    wiki.save("Isles (2)", kept.pages)
    foul = follow(folder / "unruled", wiki.api, page="Isles (2)").revisions[-1].revision
    wiki.save("Isles/Referee", [(kept.time, "Bob", f"<pre>\nrevert revision:{foul}\n</pre>")])
    follow(folder / "ruled", wiki.api, page="Isles (2)", referee_page="Isles/Referee")
    return SimpleNamespace(
        link=f"#wiki={wiki.api}&page=Isles_%282%29&referee=Isles/Referee",
        kept=kept,
        foul=foul,
        file=lambda name: Path(folder, "ruled", name).read_text("utf-8"),
    )


@pytest.fixture
def visit(browser, site):
    """Opens the site in a fresh profile. A script's error or a breach of the policy fails the test."""
    contexts, errors = [], []

    def tab(link="", context=None, address=site, **options):
        contexts.append(context := context or browser.new_context(**options))
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.asked = []
        context.on("request", lambda request: page.asked.append(request.url))
        page.origins = lambda: {"{}://{}".format(*urlsplit(url)[:2]) for url in page.asked if not url.startswith(("blob:", "data:"))}  # fmt: skip
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("dialog", lambda dialog: errors.append(dialog.message))
        page.goto(address + link)
        return page

    yield tab
    for context in contexts:
        context.close()
    assert errors == []
