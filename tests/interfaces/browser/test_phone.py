"""A player at 390 px opens the link, finds the foul, checks an edit and copies the repair."""

import pytest
from viewing import scrolls_sideways
from visiting import PHONE, opened, pasted, settled, viewer

pytestmark = pytest.mark.slow
PAGE_COLOURS = {"light": "rgb(244, 241, 233)", "dark": "rgb(18, 22, 28)"}


def by_touch(page, target):
    target.tap()


def by_keyboard(page, target):
    for _ in range(80):
        if target.evaluate("(node) => node === document.activeElement && document.hasFocus()"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    return pytest.fail(f"Tab never reaches {target}")


def assert_seen_whole(part, within):
    box = part.bounding_box()
    assert within["y"] <= box["y"] <= box["y"] + box["height"] <= within["y"] + within["height"] + 1
    assert 0 <= box["x"] <= box["x"] + box["width"] <= 390


def assert_tells_the_foul(page):
    told = {"h2": "Ann's edit", ".rule": "should agree with the log", ".should": "small Token: 10, not 45"}  # fmt: skip
    for selector, words in told.items():
        part = viewer(page).locator(f"#inspector {selector}").first
        assert words in part.inner_text()
        assert_seen_whole(part, viewer(page).locator("#inspector").bounding_box())
        assert_seen_whole(part, {"y": 0, **PHONE["viewport"]})


@pytest.mark.parametrize("scheme", PAGE_COLOURS)
def test_from_the_link_to_the_repair(visit, dispute, scheme):
    page = visit(f"{dispute.link}&r={dispute.foul}", color_scheme=scheme, **PHONE)
    opened(page)
    assert_tells_the_foul(page)  # With no tap.
    for body in (page.locator("body"), viewer(page).locator("body")):
        assert body.evaluate("(node) => getComputedStyle(node).backgroundColor") == PAGE_COLOURS[scheme]  # fmt: skip

    for press in (by_touch, by_keyboard):
        press(page, page.get_by_role("button", name="Game", exact=True))
        press(page, viewer(page).locator("#close"))
        press(page, viewer(page).locator("#matters a").first)
        assert_tells_the_foul(page)

        press(page, page.get_by_role("button", name="Check my edit"))
        repair = dispute.file("repair.wiki")
        tried = {dispute.kept.pages[-1][2].replace("37", "87"): "would be a foul", repair: "is a correction"}  # fmt: skip
        for text, verdict in tried.items():
            page.fill("#wikitext", text)
            press(page, page.get_by_role("button", name="Check it"))
            assert settled(page) is None
            assert verdict in page.inner_text("#checked h3")
            assert_seen_whole(page.locator("#checked h3").first, page.locator("#check").bounding_box())  # fmt: skip

        page.press("#wikitext", "Control+A")
        page.keyboard.type("not the repair")
        for keys in ("Control+A", "Control+C"):
            page.keyboard.press(keys)
        press(page, page.get_by_role("button", name="Repair", exact=True))
        press(page, page.get_by_role("button", name="Copy the repair"))
        page.wait_for_selector("text=Copied.")
        assert not scrolls_sideways(page)
        assert pasted(page) == repair
