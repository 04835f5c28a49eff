"""The built site on loopback, and what a visitor does there."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 60_000


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """A static host's address. It lets no other origin read it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def viewer(page):
    return page.frame_locator("#game iframe")


def settled(page):
    """Wait until the work is done. Returns the trouble that the page shows, if any."""
    page.wait_for_selector("#progress", state="hidden")
    return page.inner_text("#trouble") if page.is_visible("#trouble") else None


def opened(page):
    page.wait_for_selector("#game iframe, #trouble:visible", state="attached")
    assert not (trouble := settled(page)), trouble
    viewer(page).locator("#where b").wait_for(state="attached")


def downloaded(page):
    page.click("[data-tab=notes]")
    with page.expect_download() as download:
        page.click("#download")
    return download.value.path().read_bytes()


def pasted(page):
    """What is on the clipboard."""
    page.click("[data-tab=check]")
    page.fill("#wikitext", "")
    page.press("#wikitext", "Control+V")
    return page.input_value("#wikitext")
