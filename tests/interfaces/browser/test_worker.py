"""The built worker in Chromium, with an invented wiki at the site's own origin."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

import pytest
from helpers import ROOT
from invented_wiki import API, InventedWiki
from kept import Kept
from trackers import templated

from boardgamia.api import open_file

pytestmark = pytest.mark.slow

START = """(script) => {
  const worker = new Worker(script, { type: "module" });
  window.ask = (request) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => data.progress || resolve(data.result ?? data.error);
    for (const file of request.files ?? []) file.bytes = Uint8Array.from(file.bytes).buffer;
    worker.postMessage(request);
  });
}"""


@pytest.fixture
def host(site):
    """`cookies` came with the wiki's requests. It has no file that is `lacking`, and gives no file's type but a script's."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path, _, query = self.path.partition("?")
            status, headers, body = 200, {}, b""
            if path == "/":
                headers = {"Set-Cookie": "login=ann", "Content-Type": "text/html"}
            elif path == "/moved/api.php":
                status, headers = 302, {"Location": f"http://localhost:{server.server_port}/api.php?{query}"}  # fmt: skip
            elif path == "/api.php":
                server.cookies.append(self.headers["Cookie"])
                server.meanwhile()
                body = server.wiki(f"{API}?{query}").body
            elif path.endswith(("favicon.ico", *server.lacking)):
                status = 404
            else:
                headers = {"Content-Type": "text/javascript"} if path.endswith("js") else {}
                with urlopen(site + path[1:]) as response:
                    body = response.read()
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.wiki, server.cookies, server.lacking = InventedWiki(), [], []
        server.meanwhile = lambda: None
        server.wiki.catch_up(Kept(templated, seed=1).crowd(3).play(2))
        server.link = {"ask": "wiki", "wiki": f"{server.address}/api.php", "page": "Tracker"}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def tab(browser, site, host):
    with urlopen(site) as index:
        folder = re.search(r'src="(\w+)/', index.read().decode())[1]

    def opened():
        page = context.new_page()
        page.goto(host.address)
        page.evaluate(START, f"/{folder}/worker.js")
        page.ask = lambda request: page.evaluate("(request) => ask(request)", request)
        return page

    with browser.new_context() as context:
        yield opened


def test_every_fixture_has_the_digest_that_it_has_here(tab):
    page, paths = tab(), [*ROOT.glob("fixtures/*/game.*"), *ROOT.glob("fixtures/*.txt")]
    assert len(paths) > 6
    for path in paths:
        shown = page.ask({"ask": "files", "files": [{"name": path.name, "bytes": list(path.read_bytes())}]})  # fmt: skip
        assert shown.get("head") == open_file(path).head().digest, (path, shown.get("message"))


def test_the_wiki_gets_no_cookie_and_a_redirect_is_not_followed(tab, host):
    page = tab()
    error = page.ask(host.link | {"wiki": f"{host.address}/moved/api.php"})
    assert "redirects to another address" in error["message"]
    assert host.cookies == []
    assert page.ask(host.link)["isKept"]
    assert (page.evaluate("document.cookie"), set(host.cookies)) == ("login=ann", {None})


def test_a_slow_tab_does_not_overwrite_the_rolls_of_a_quick_one(tab, host):
    slow, quick, waiting, go_on = tab(), tab(), threading.Event(), threading.Event()
    host.meanwhile = lambda: waiting.is_set() or waiting.set() or go_on.wait(120)
    slow.evaluate("(link) => { window.asked = ask(link); }", host.link)
    assert waiting.wait(120)
    rolls = "id,time,name,comment,result\n7001,2025-02-18 10:13:00,Zed,small,2"
    with_rolls = quick.ask(host.link | {"rolls": rolls})
    go_on.set()
    assert any("roll" in warning for warning in with_rolls["warnings"])
    assert slow.evaluate("asked")["warnings"] == with_rolls["warnings"]
    assert quick.ask(host.link)["warnings"] == with_rolls["warnings"]


def test_with_storage_full_the_folder_stays_in_memory(tab, host):
    page = tab()
    quota = {"origin": host.address, "quotaSize": 1}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    first, second = page.ask(host.link), page.ask(host.link)
    assert (first["isKept"], second["judged"], second["head"]) == (False, 0, first["head"])


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"])
def test_a_file_that_does_not_come_is_told_of(tab, host, file):
    host.lacking.append(file)
    assert tab().ask({"ask": "demo"})["kind"] == "browser"
