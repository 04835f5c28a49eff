"""Each failure gets a plain message and a way on."""

import socket
from pathlib import Path

import pytest
from visiting import PHONE, hosting, opened, settled, viewer

pytestmark = pytest.mark.slow


def trouble_at(page, address):
    page.evaluate("() => hideTrouble()")
    page.goto(address)
    page.wait_for_selector("#trouble")
    assert page.is_visible("#address")
    return settled(page)


def assert_offers_an_export(page, address):
    link = page.get_by_role("link", name="Special:Export").get_attribute("href")
    assert link.startswith(f"{address}/index.php?title=Special%3AExport&pages=Isles")


def test_a_wiki_that_is_down_closed_or_private_and_a_wrong_title(visit, site, wiki, dispute):
    page = visit(**PHONE)
    with socket.socket() as silent:  # It is ours, and doesn't listen.
        silent.bind(("127.0.0.1", 0))
        down = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert "is down" in trouble_at(page, f"{site}#wiki={down}/api.php&page=Isles")
        assert down in page.inner_text("#source")
        assert_offers_an_export(page, down)
        page.fill("#address", f"{down}/wiki/Isles")
        page.press("#address", "Enter")
        assert f"No wiki answered at {down}" in settled(page)
        assert page.get_attribute("#trouble a", "href") == f"{down}/wiki/Special:Export"

    Path("api.php").write_text('{"query": {"pages": []}}')
    with hosting(Path.cwd()) as closed:
        assert "other sites" in trouble_at(page, f"{site}#wiki={closed}/api.php&page=Isles")
        assert_offers_an_export(page, closed)

    said = trouble_at(page, f"{site}#wiki={wiki.api}&page=Iles")
    assert "'Iles'" in said
    assert "copy its address" in said

    export = wiki.export("export.xml", pages="Isles (2)", history=1)
    (wiki.folder / "private").touch()
    try:
        assert "need read permission" in trouble_at(page, site + dispute.link)
    finally:
        (wiki.folder / "private").unlink()
    assert_offers_an_export(page, wiki.address)
    with page.expect_file_chooser() as chooser:
        page.tap("text=Choose the export")
    chooser.value.set_files(export)
    opened(page)
    assert "as 45" in viewer(page).locator("#matters").inner_text()
    assert (page.url, page.inner_text("#source")) == (site, "From your files")


def test_a_bad_link_reads_nothing(visit, site, wiki):
    page, host = visit(), wiki.address.removeprefix("http://")
    links = {
        "wiki=javascript:alert(1)//api.php&page=Isles": "doesn't start with https://",
        "wiki=data:text/html,/api.php&page=Isles": "doesn't start with https://",
        f"wiki=http://Ann:secret@{host}/api.php&page=Isles": "user name or a password",
        f"wiki=//{host}/api.php&page=Isles": "is not a web address",
        f"wiki={wiki.address}/index.php&page=Isles": "doesn't end with api.php",
        f"wiki={wiki.api}?action=purge&page=Isles": "doesn't end with api.php",
        f"wiki={wiki.api}": "cut short",
    }
    for link, words in links.items():
        said = trouble_at(page, f"{site}#{link}")
        assert words in said
        assert "Ask for the link again" in said
    assert page.origins() == {site.removesuffix("/games/isles/")}


def test_the_policy_binds_the_worker_too(browser, site):
    with browser.new_page() as page:
        with page.expect_worker() as started:
            page.goto(site)
        fetches = "(address) => fetch(address).then(() => true, () => false)"
        assert [started.value.evaluate(fetches, each) for each in (site, "data:,")] == [True, False]


def test_wiki_text_stays_text(visit, wiki, dispute):
    markup = "</textarea></script><img src=x onerror=alert(1)>"
    *earlier, (time, editor, text) = dispute.kept.pages
    wiki.save("Marked up", [*earlier, (time, editor, text.replace("45", markup) + markup)])
    page = visit(f"#wiki={wiki.api}&page=Marked_up")
    opened(page)
    assert markup in page.input_value("#wikitext")
    assert page.locator("img").count() == viewer(page).locator("img").count() == 0


def test_the_first_screen_and_progress_come_before_python_and_can_be_cancelled(
    visit, browser, site, wiki, dispute
):
    context, held = browser.new_context(**PHONE), []
    context.route("**/*.wasm", lambda route: held.append(route))
    page = visit(context=context)
    assert "which edits broke a rule" in page.inner_text(".lead")
    assert all(page.is_visible(way) for way in ("#demo", "#address", "#ways [data-pick]"))
    page.goto(site + dispute.link)
    page.wait_for_selector("#stage:has-text('Loading the referee')")
    assert wiki.api in page.inner_text("#source")
    page.tap("#cancel")
    assert settled(page) is None
    context.unroute("**/*.wasm")
    page.tap("text=Open the game")
    opened(page)


def test_no_javascript_and_a_browser_too_old(visit, browser):
    page = visit(java_script_enabled=False)
    assert "needs JavaScript" in page.inner_text("#start")
    assert page.is_hidden("#ways")
    old = browser.new_context()
    old.add_init_script("delete window.WebAssembly")
    page = visit(context=old)
    assert "too old to run the referee" in page.inner_text("#start")
    assert page.is_hidden("#ways")
