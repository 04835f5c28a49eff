"""Remakes the README's picture of the viewer: `make screenshot`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from boardgamia.api import open_file

DOCS = Path(__file__).resolve().parent

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    viewer = Path(folder, "viewer.html")
    game = open_file(DOCS.parent / "fixtures" / "disputed-game.txt")
    viewer.write_text("".join(game.export("html")), encoding="utf-8")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.goto(viewer.as_uri())
    page.click("#marks [data-foul='43']")
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=DOCS / "viewer.png")
