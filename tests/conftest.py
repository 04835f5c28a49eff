import os
import random
import shutil
import uuid
from urllib.parse import quote

import pytest
from helpers import DEMO, TABLE, lines, needs
from hypothesis import HealthCheck, settings
from mediawiki import running

from boardgamia.api import Store

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True},
}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("BOARDGAMIA_EXAMPLES", "15")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test sees the user's own database, terminal settings or working folder."""
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("BOARDGAMIA_DB", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """A test rolls the same in every run. A server that it starts does not: see `Table.start`."""
    seeded = random.Random(request.node.nodeid + os.environ.get("BOARDGAMIA_DICE", ""))
    monkeypatch.setattr(random.SystemRandom, "getrandbits", seeded.getrandbits)


@pytest.fixture
def postgres():
    """The URL of an empty schema."""
    url = os.environ.get("BOARDGAMIA_TEST_POSTGRES")
    needs(url, "no PostgreSQL server; run `.ci/with-postgres make test`")
    import psycopg

    schema = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{url}?options={quote(f'-csearch_path={schema}')}"
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path, monkeypatch):
    """An address with nothing at it yet, which commands use too."""
    sqlite = request.param == "sqlite"
    address = str(tmp_path / "games.db") if sqlite else request.getfixturevalue("postgres")
    monkeypatch.setenv("BOARDGAMIA_DB", address)
    return address


@pytest.fixture
def store(db):
    with Store(db) as opened:
        yield opened


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    """An empty MediaWiki."""
    with running(tmp_path_factory.mktemp("wiki")) as started:
        yield started


@pytest.fixture(scope="module")
def chromium():
    found = os.environ.get("BOARDGAMIA_TEST_CHROMIUM") or shutil.which("chromium")
    needs(found, "no chromium on PATH or in $BOARDGAMIA_TEST_CHROMIUM")
    return found


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tabs(browser, request):
    """Opens tabs of one browser. Each fails its test on any console error, and lists its requests in `asked`."""
    contexts, errors = {}, []

    def tab(screen="desktop"):
        if screen not in contexts:
            contexts[screen] = browser.new_context(ignore_https_errors=True, **SCREENS[screen])
        page = contexts[screen].new_page()
        page.asked = []
        page.set_default_timeout(20_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("dialog", lambda dialog: errors.append(dialog.message))
        page.on("request", lambda request: page.asked.append(request.url))
        return page

    yield tab
    for context in contexts.values():
        context.close()
    if "table" in request.fixturenames:  # The browser logs each refusal and cut that a test makes.
        errors = [error for error in errors if not error.startswith("Failed to load resource")]
    assert errors == []


@pytest.fixture
def page(tabs):
    return tabs()


@pytest.fixture(params=["desktop", "phone"])
def screen(request, tabs):
    """A page at each size in turn."""
    return tabs(request.param)


@pytest.fixture
def demo(monkeypatch):
    """The demo game, stored in SQLite as g."""
    monkeypatch.setenv("BOARDGAMIA_DB", "demo.db")
    with Store() as store:
        yield store.import_file(DEMO, "g")


@pytest.fixture
def game(store):
    """A stored game g, with Ann Current."""
    game = store.new("g")
    game.do(*lines(TABLE))
    return game
