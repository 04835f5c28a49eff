"""The site's size, and its speed in Chromium beside the same Python run natively."""

import csv
import gzip
import shutil
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import mkdtemp

from playwright.sync_api import Browser, sync_playwright

from boardgamia.interfaces.browser.bridge import DEMO
from boardgamia.interfaces.browser.build import build

from .measure import command, interleaved, row

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from invented_wiki import API, InventedWiki
from kept import Kept
from trackers import templated

ASK = """([script, request]) => new Promise((resolve, reject) => {
  const worker = new Worker(script, { type: "module" });
  worker.onerror = reject;
  worker.onmessage = ({ data }) =>
    data.error ? reject(data.error.message) : data.result && resolve();
  worker.postMessage(request);
})"""
BARE = """import { loadPyodide } from "./pyodide.mjs";
loadPyodide().then(() => postMessage({ result: true }));"""
FOLLOW = """import sys, tempfile
from boardgamia.api import follow
follow(tempfile.mkdtemp(dir=sys.argv[1]), sys.argv[2], page="Tracker", rolls=sys.argv[3])"""


class Host(SimpleHTTPRequestHandler):
    """Serves the site, and an invented wiki beside it."""

    wiki = InventedWiki()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if path != "/api.php":
            return super().do_GET()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.wiki(f"{API}?{query}").body)
        return None

    def log_message(self, *_: object) -> None:
        pass


def run(folder: Path) -> None:
    if not (shutil.which("npm") and (chromium := shutil.which("chromium"))):
        print("  skipped: it needs npm and chromium on PATH")
        return
    build(site := folder / "site")
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    size = sum(len(gzip.compress(data, 6)) for data in files)
    row("site, compressed", f"{sum(map(len, files)) / 1e6:.1f} MB plain", size / 1e6, "<= 9", " MB")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        address = f"http://127.0.0.1:{server.server_port}"
        first_screen(browser, address)
        verdicts(browser, address, site)
        server.shutdown()


def first_screen(browser: Browser, address: str) -> None:
    with browser.new_context() as context:
        # Python never loads here, so a first screen that waited for it would time out.
        context.route("**/*.{wasm,zip}", lambda _: None)
        page, start = context.new_page(), time.perf_counter()
        page.goto(address, wait_until="commit")
        page.locator("#demo").wait_for()
        took = time.perf_counter() - start
        context.unroute_all(behavior="ignoreErrors")
    row("first screen", "until the demo is offered, with Python held back", took, "<= 1", " s")


def verdicts(browser: Browser, address: str, site: Path) -> None:
    scripts = next(site.glob("*/worker.js")).parent
    (scripts / "bare.js").write_text(BARE)

    def in_browser(script: str, **request: str) -> Callable[[], None]:
        """A first visit: a context of its own has nothing cached or kept."""
        context = browser.new_context()
        page = context.new_page()
        page.goto(f"{address}/{scripts.name}/")
        return lambda: (page.evaluate(ASK, [script, request]), context.close())[0]

    def visits(count: int, script: str, **request: str) -> Callable[[], None]:
        ready = [in_browser(script, **request) for _ in range(count)]
        return lambda: ready.pop()()

    def native(history: object, rolls: Path) -> Callable[[], object]:
        folder = mkdtemp(dir=site.parent)
        return command("-c", FOLLOW, folder, history, rolls, program=[sys.executable])

    ours, bare, alone = interleaved(
        visits(5, "worker.js", ask="demo"),
        visits(5, "bare.js"),
        native(DEMO / "history.xml", DEMO / "rolls.csv"),
        repeats=5,
    )
    figures = f"{ours:.2f} s, less {bare:.2f} s for Pyodide's start, beside {alone:.2f} s"
    row("the demo's verdicts", figures, (ours - bare) / alone, "<= 3")

    kept, wiki = Kept(templated, seed=1).crowd(12), f"{address}/api.php"
    Host.wiki.catch_up(kept.play(1_000 - len(kept.pages)))
    with (rolls := site.parent / "rolls.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "time", "name", "comment", "result"], *kept.rolls])
    link = {"wiki": wiki, "page": "Tracker", "rolls": rolls.read_text()}
    ours, alone = interleaved(
        visits(1, "worker.js", ask="wiki", **link), native(wiki, rolls), repeats=1
    )
    figures = f"{ours:.1f} s with Python's start, beside {alone:.1f} s"
    row("1,000 revisions", figures, ours / alone, "<= 4")
