"""What an action costs a server that has twenty live pages open, in a short game and a long one."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, Response, sync_playwright

from boardgamia.api import Store

from .measure import PROGRAM, long_game, row

PAGES, ACTIONS = 20, 30
SEATS = ("Ann", "Bob", "Cy")  # The other pages only watch.


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(browser: Browser, db: Path, name: str) -> tuple[float, int]:
    """The server's CPU seconds for an action, and the most bytes that one sent to a page."""
    with ExitStack() as stack:
        store = stack.enter_context(Store(db))
        command = [*PROGRAM, "serve", "--port", "0", "--db", str(db)]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        server = stack.enter_context(subprocess.Popen(command, **quiet))
        stack.callback(server.terminate)
        url = server.stdout.readline().split()[-1]
        pages = [stack.enter_context(browser.new_page()) for _ in range(PAGES)]
        received = dict.fromkeys(pages, 0)

        def count(reply: Response) -> None:
            head = sum(len(key) + len(value) + 4 for key, value in reply.headers.items())
            received[reply.frame.page] += head + int(reply.headers["content-length"])

        for page, meeple in zip(pages, [*SEATS, *[None] * PAGES], strict=False):
            page.set_default_timeout(300_000)
            page.goto(f"{url}/games/{name}")
            if meeple:
                page.fill("#key", store.issue_key(name, meeple=meeple)[1])
                page.keyboard.press("Enter")
                page.wait_for_selector("#options h2")
            page.on("response", count)

        game, key = store.game(name), store.issue_key(name, referee="Bench")[1]
        sender, seconds, most = pages[0].request, [], 0
        for _ in range(ACTIONS):
            legal, last = game.legal(), game.actions + 1
            line = legal.actions[-1]["text"] if legal.actions else "round"
            received |= dict.fromkeys(pages, 0)
            start = cpu_seconds(server.pid)
            headers = {"Authorization": f"Bearer {key}"}
            reply = sender.post(
                f"{url}/api/games/{name}/actions", data={"line": line}, headers=headers
            )
            assert reply.ok, reply.text()
            for page in pages:
                catch_up(page, last)
            seconds.append(cpu_seconds(server.pid) - start)
            most = max(most, *received.values())
        return median(seconds), most


def catch_up(page: Page, last: int) -> None:
    shown = f"viewer.game.last === {last} && (seat.shown?.action ?? {last}) === {last}"
    page.wait_for_function(shown, polling=50)


def run(folder: Path) -> None:
    if not (chromium := shutil.which("chromium")):
        print("  skipped: no chromium on PATH")
        return
    db, sizes = folder / "pages.db", (1_000, 100_000)
    with Store(db) as store:
        for size in sizes:
            store.import_file(long_game(folder, size), f"g{size}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        (short, few), (long, many) = (measure(browser, db, f"g{size}") for size in sizes)
    figures = f"{long * 1e3:.0f} ms of server CPU at 100,000 actions, {short * 1e3:.0f} ms at 1,000"
    row(f"an action, {PAGES} pages", figures, long / short, "<= 2")
    figures = f"the most of {ACTIONS} actions, with headers: {many:,} and {few:,} bytes"
    row("sent to a page", figures, max(few, many) / 1e3, "<= 5", " KB")
