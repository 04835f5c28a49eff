"""Remakes the manual's pictures of the viewer, the live board and the site: `make screenshot`."""

import base64
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, Page, sync_playwright

from boardgamia.api import Store, open_file

DOCS = Path(__file__).resolve().parent
DEMO = DOCS.parent / "fixtures" / "disputed-game.txt"
PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}


def viewer(browser: Browser, folder: Path) -> None:
    (file := folder / "viewer.html").write_text("".join(open_file(DEMO).export("html")), "utf-8")
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.goto(file.as_uri())
    page.click("#marks [data-foul='43']")
    page.screenshot(path=DOCS / "viewer.png")


def phone_screens(browser: Browser, store: Store, url: str) -> Iterator[bytes]:
    def seated(**holder: str) -> Page:
        page = browser.new_page(device_scale_factor=2, **PHONE)
        page.goto(f"{url}/games/disputed-game")
        page.fill("#key", store.issue_key("disputed-game", **holder)[1])
        page.keyboard.press("Enter")
        page.wait_for_selector("#options h2")
        return page

    referee = seated(referee="Rex")
    referee.evaluate("location.hash = '#43'")
    referee.wait_for_selector("#caption .badge")
    referee.evaluate("byId('whose').scrollIntoView(), scrollBy(0, -8)")
    yield referee.screenshot()
    for step in ("#caption .details", "#sheet .tools button", "#desk :text-is('revert')"):
        referee.tap(step)
    referee.tap("#desk > button")
    referee.wait_for_selector("#preview .decision")
    yield referee.screenshot()
    player = seated(meeple="Bob")
    player.tap("[data-control='move medium'] button")
    player.wait_for_selector("#options[aria-busy='false']")
    yield player.screenshot()


def live_board(browser: Browser, folder: Path) -> None:
    serve = [sys.executable, "-m", "boardgamia", "serve", "--port", "0", "--db", folder / "t.db"]
    with Store(folder / "t.db") as store:
        store.import_file(DEMO, "disputed-game")
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                url = server.stdout.readline().decode().split()[-1]
                foul, desk, play = phone_screens(browser, store, url)
            finally:
                server.terminate()
    side_by_side(browser, [play, foul, desk], "phone.png")


def site_screens(browser: Browser, url: str) -> Iterator[bytes]:
    page = browser.new_page(device_scale_factor=2, **PHONE)
    page.set_default_timeout(120_000)
    page.goto(url)
    yield page.screenshot()
    page.tap("#demo")
    page.frame_locator("iframe").locator("#matters a").first.tap()
    page.frame_locator("iframe").locator("#edit").wait_for()
    page.wait_for_timeout(500)  # lets the highlight of the tap fade
    yield page.screenshot()
    page.emulate_media(color_scheme="dark")
    page.tap("[data-tab=check]")
    page.fill("#wikitext", page.input_value("#wikitext").replace("30|White", "30|Purple"))
    page.tap("#check-form button")
    page.wait_for_selector("#checked h3")
    yield page.screenshot()


def site(browser: Browser, folder: Path) -> None:
    build = [sys.executable, "-m", "boardgamia.interfaces.browser.build", folder / "site"]
    subprocess.run(build, check=True)
    files = partial(SimpleHTTPRequestHandler, directory=folder / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        screens = list(site_screens(browser, f"http://127.0.0.1:{host.server_port}/"))
        host.shutdown()
    side_by_side(browser, screens, "browser.png")


def side_by_side(browser: Browser, screens: list[bytes], name: str) -> None:
    page = browser.new_page(viewport={"width": 1234, "height": 792})
    sources = (base64.b64encode(screen).decode() for screen in screens)
    images = "".join(f'<img width="390" src="data:image/png;base64,{each}">' for each in sources)
    page.set_content(f'<body style="display:flex;gap:16px;margin:16px;background:#345">{images}')
    page.screenshot(path=DOCS / name)


with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    viewer(chromium, Path(temporary))
    live_board(chromium, Path(temporary))
    site(chromium, Path(temporary))
