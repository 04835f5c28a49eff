"""The page gives what the terminal gives, from a real MediaWiki on another port and from files."""

import json
from pathlib import Path
from urllib.request import urlopen

import pytest
from edits import table
from firefox import firefox
from helpers import DEMO, ROOT, exported
from visiting import PHONE, downloaded, opened, pasted, settled, viewer

from boardgamia.api import follow, open_file

pytestmark = pytest.mark.slow
WIKI = ROOT / "fixtures" / "wiki"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def verdicts(page):
    shown = json.loads(viewer(page).locator("#edits").text_content())["edits"]
    return [(edit["revision"], edit["verdict"], edit["message"]) for edit in shown]


def assert_same(page, result):
    assert verdicts(page) == [(e.revision, e.verdict, e.message) for e in result.revisions]
    assert downloaded(page) == result.transcript.encode()


def texts_fetched(addresses, wiki):
    """The revisions whose text those requests bring."""
    found = set()
    for address in (each for each in addresses if each.startswith(wiki.api)):
        with urlopen(address, timeout=60) as reply:
            pages = json.load(reply)["query"].get("pages", [])
        found |= {r["revid"] for page in pages for r in page.get("revisions", []) if "slots" in r}
    return found


def test_a_link_gives_what_follow_gives_and_a_reload_takes_only_the_new_edit(visit, site, wiki):
    kept = table()
    kept.edit("Ann: move big 3 4")
    kept.edit("Ann: move small 1 2; seen Ann.small.position 45")
    wiki.save("Daily", kept.pages)
    page = visit(f"#wiki={wiki.api}&page=Daily")
    assert wiki.api in page.inner_text("#source")
    opened(page)
    first = follow("game", wiki.api, page="Daily")
    assert [edit.verdict for edit in first.revisions] == ["opening", "legal", "legal", "foul"]
    assert_same(page, first)
    assert page.inner_text("#visit").startswith("4 edits had to be judged")
    assert texts_fetched(page.asked, wiki) == set(first.new)
    assert any(url.endswith(".wasm") for url in page.asked)  # So the worker's requests are seen.

    kept.edit("Ann: move medium 2 2")
    wiki.save("Daily", kept.pages[-1:])
    before = len(page.asked)
    page.reload()
    opened(page)
    second = follow("game")
    assert_same(page, second)
    assert page.inner_text("#visit").startswith("1 edit had to be judged")
    # A wiki starts only from a revision that exists, so it sends the last known one again.
    assert texts_fetched(page.asked[before:], wiki) == {e.revision for e in second.revisions[-2:]}
    assert page.origins() == {site.removesuffix("/games/isles/"), wiki.address}


def test_a_copied_address_becomes_a_link_that_follows_the_open_edit(visit, site, wiki, dispute):
    page = visit()
    page.fill("#address", f"{wiki.address}/index.php?diff={dispute.foul}&mobileaction=toggle_view_mobile")  # fmt: skip
    page.click("summary")
    page.fill("#referee-page", f"{wiki.address}/index.php/Isles/Referee")
    page.press("#address", "Enter")
    opened(page)
    assert page.url == f"{site}{dispute.link}&r={dispute.foul}"
    with page.expect_popup() as diff:
        viewer(page).get_by_text("Its diff on the wiki").click()
    diff.value.wait_for_url(f"{wiki.address}/index.php?diff={dispute.foul}", wait_until="commit")
    diff.value.close()
    viewer(page).get_by_text("Earlier edit").click()
    page.wait_for_url(f"{site}{dispute.link}&r={dispute.foul - 1}")
    viewer(page).get_by_label("Previous action").click()
    page.wait_for_url(f"{site}{dispute.link}")
    page.goto(f"{site}{dispute.link}&r={dispute.foul}.")
    assert "10, not 45" in viewer(page).locator("#edit").inner_text()
    page.click("[data-tab=report]")
    page.click("text=Copy the report")
    page.wait_for_selector("text=Copied.")
    assert pasted(page) == dispute.file("report.wiki")

    page.click("#leave")  # This wiki has no short addresses, so its api.php has to be looked for.
    page.fill("#address", f"{wiki.address}/wiki/Isles_(2)#Tokens")
    page.press("#address", "Enter")
    opened(page)
    assert page.url == site + dispute.link

    page.click("#leave")
    page.fill("#address", f"{wiki.address}/index.php?diff=next&oldid={dispute.foul - 1}")
    page.press("#address", "Enter")
    opened(page)
    assert page.url == f"{site}{dispute.link}&r={dispute.foul}"


def test_addresses_as_people_copy_them(visit):
    page, host = visit(), "https://wiki.example.org"
    cases = {
        f"{host}/wiki/Isles_tracker/2025#Board": ("/w/api.php", "Isles tracker/2025", None),
        "wiki.example.org/wiki/Caf%C3%A9_100%25?useskin=minerva": ("/w/api.php", "Café 100%", None),
        f"{host}/w/Tracker": ("/w/api.php", "Tracker", None),
        f"{host}/de/wiki/C++": ("/de/w/api.php", "C++", None),
        f"{host}/Tracker": ("/w/api.php", "Tracker", None),
        f"{host}/w/index.php?title=A_%26_B&action=history": ("/w/api.php", "A & B", None),
        f"{host}/wiki/index.php/Tracker": ("/wiki/api.php", "Tracker", None),
        f"{host}/index.php?title=Tracker&diff=24&oldid=23": ("/api.php", "Tracker", "24"),
        f"{host}/index.php?title=Tracker&diff=prev&oldid=24": ("/api.php", "Tracker", "24"),
        f"{host}/wiki/Special:MobileDiff/24": ("/w/api.php", "", "24"),
        f"{host}/wiki/Special:Diff/23/24": ("/w/api.php", "", "24"),
        f"{host}/wiki/Special:History/Tracker": ("/w/api.php", "Tracker", None),
        f"{host}//other.example.org/wiki/Tracker": ("//other.example.org/w/api.php", "Tracker", None),
    }  # fmt: skip
    for address, (api, title, revision) in cases.items():
        read = page.evaluate("(address) => readAddress(address)", address)
        assert (read["apis"][0], read["page"], read["revision"]) == (host + api, title, revision)
        assert all(each.startswith(f"{host}/") for each in read["apis"])


def test_files_and_pasted_rolls_are_judged_here_as_in_the_terminal(visit, site):
    page, game = visit(), open_file(DEMO)
    for name, format in {"game.txt": "transcript", "game.jsonl": "jsonl"}.items():
        Path(name).write_text(text := exported(game, format), "utf-8")
        page.evaluate(DROP, [name, text])
        opened(page)
        assert viewer(page).locator("#head").inner_text() == open_file(name).timeline().head
        assert page.locator("#tabs button:visible").all_inner_texts() == ["Game", "Notes"]
        page.click("#leave")
    page.evaluate(DROP, ["rolls.csv", (WIKI / "rolls.csv").read_text()])
    assert "open the game first" in settled(page)

    with page.expect_file_chooser() as chooser:
        page.click("text=Choose files")
    chooser.value.set_files(WIKI / "history.xml")
    opened(page)
    assert_same(page, follow("game", WIKI / "history.xml"))
    page.fill("#rolls", (WIKI / "rolls.csv").read_text())
    page.click("text=Add them")
    opened(page)
    assert "roll #4719" in verdicts(page)[-1][2]
    assert verdicts(page) == [(e.revision, e.verdict, e.message) for e in follow("game", rolls=WIKI / "rolls.csv").revisions]  # fmt: skip
    assert page.origins() == {site.removesuffix("/games/isles/")}


def test_the_demo_says_what_a_ruling_would_do_even_after_a_cancel(visit):
    page = visit()
    page.click("#demo")
    opened(page)
    page.click("[data-tab=rulings]")
    both = "() => { byId('matters').querySelector('button').click(); byId('cancel').click(); }"
    page.evaluate(both)  # In one step, so that the answer can't come first.
    assert (settled(page), page.inner_text("#ruled")) == (None, "")
    page.click("#matters code:text-is('revert revision:10')")  # fmt: skip
    assert settled(page) is None
    assert "This would close the matter" in page.inner_text("#ruled")
    assert "52" in page.inner_text("#ruled li")
    assert page.input_value("#ruled textarea") == "revert revision:10"
    page.fill("#line", "<img src=x> revision:10")
    page.click("text=Try it")
    assert "<img" in settled(page)
    assert page.locator("img").count() == 0


def test_with_storage_blocked_and_over_plain_http(visit, browser, chromium, site, dispute):
    Path("profile/Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    Path("profile/Default/Preferences").write_text(json.dumps(blocked))
    named = ["--host-resolver-rules=MAP site.test 127.0.0.1", "--no-proxy-server"]  # Loopback's own address counts as secure.  # fmt: skip
    context = browser.browser_type.launch_persistent_context(
        Path("profile").resolve(), executable_path=chromium, args=named, **PHONE
    )
    page = visit(dispute.link, context, site.replace("127.0.0.1", "site.test"))
    opened(page)
    assert page.evaluate("() => [isSecureContext, 'clipboard' in navigator]") == [False, False]
    assert downloaded(page) == dispute.file("game.txt").encode()
    assert "This browser keeps nothing" in page.inner_text("#visit")
    page.tap("[data-tab=repair]")
    page.tap("text=Copy the repair")
    page.wait_for_selector("text=Copied.")
    assert pasted(page) == dispute.file("repair.wiki")

    page.tap("[data-tab=notes]")
    page.fill("#rolls", dispute.kept.save()[1].read_text())
    page.tap("text=Add them")
    page.wait_for_selector("#added:has-text('The rolls are added')")
    with_rolls = downloaded(page)
    page.tap("#again")
    opened(page)
    assert downloaded(page) == with_rolls != dispute.file("game.txt").encode()


def test_firefox(site, dispute):
    with firefox() as browser:
        browser.ask("SetTimeouts", implicit=60_000)
        browser.ask("Navigate", url=f"{site}{dispute.link}&r={dispute.foul}")
        browser.find("//iframe")
        browser.ask("SwitchToFrame", id=0)
        browser.find("//*[@id='edit'][contains(., 'small Token: 10, not 45')]")
        Path("game.txt").write_text(dispute.file("game.txt"), "utf-8")
        browser.find(f"//*[@id='head'][.='{open_file('game.txt').timeline().head}']")
        browser.click("//a[contains(., 'Earlier edit')]")
        browser.find("//*[@id='inspector']//h2[contains(., 'legal')]")
        browser.ask("SwitchToParentFrame")
        assert browser.ask("GetCurrentURL").endswith(f"&r={dispute.foul - 1}")
        browser.click("//button[.='Repair']")
        browser.click("//button[.='Copy the repair']")
        browser.find("//*[.='Copied.']")
        browser.click("//button[.='Check my edit']")
        box = browser.find("//*[@id='wikitext']")
        browser.ask("ElementSendKeys", id=box, text="\ue009av")  # Control, with A and then V.
        browser.click("//button[.='Check it']")
        browser.find("//*[@id='checked'][contains(., 'This edit is a correction')]")


def test_an_answer_goes_when_its_text_changes_and_back_leaves_the_demo(visit):
    page = visit()
    page.click("#demo")
    opened(page)
    page.click("[data-tab=check]")
    page.click("text=Check it")
    assert settled(page) is None
    assert "changes nothing" in page.inner_text("#checked h3")
    page.fill("#wikitext", "Something else")
    assert not page.is_visible("#checked")

    page.click("[data-tab=notes]")
    page.fill("#rolls", "Hello")
    page.click("text=Add them")
    assert "Line 1 of the pasted rolls" in settled(page)
    page.go_back()
    page.wait_for_selector("#demo")
    page.evaluate(DROP, ["shopping.txt", "milk"])
    assert "reads a wiki's export" in settled(page)
