"""The live board by keyboard, in large text, and in browsers that lack something."""

import json
from pathlib import Path

import pytest
from helpers import TABLE
from tables import ON_KAHUNA
from viewing import in_view

pytestmark = pytest.mark.slow
IS_UNCOVERED = """async () => {
  await new Promise((then) => requestAnimationFrame(() => requestAnimationFrame(then)));
  const node = document.activeElement, { left, top, width, height } = node.getBoundingClientRect();
  return [top + 2, top + height - 2].every((y) => node.contains(document.elementFromPoint(left + width / 2, y)));
}"""
DOUBLE_THE_TEXT = """() => {
  const sizes = [...document.querySelectorAll("body *")].map((node) => [node, parseFloat(getComputedStyle(node).fontSize)]);
  for (const [node, size] of sizes) node.style.fontSize = `${2 * size}px`;
}"""


def assert_plays(table, page):
    game = table.start(TABLE)
    table.watch(page)
    game.do("Bob: colour 70 red")
    page.wait_for_function("viewer.game.last === 5")
    assert page.inner_text("#connection") == "live"
    page.evaluate("() => { news.listen().catch((error) => (window.failure = error.name)); }")
    assert page.evaluate("pause(0.2).then(() => window.failure)") is None
    table.sit(page, meeple="Ann")
    table.network.once_posted = "cut"
    page.click("[data-control='move small'] button")
    page.wait_for_selector("#said :text('Checking whether')")
    table.network.restore()
    page.wait_for_selector("#said a:text-is('#6')")
    page.wait_for_selector("#connection:text-is('live')")
    assert game.actions == 6


def test_with_cookies_blocked(table, browser, chromium):
    preferences = Path("profile/Default/Preferences")
    preferences.parent.mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    preferences.write_text(json.dumps(blocked))
    launch = browser.browser_type.launch_persistent_context
    with launch(Path("profile").resolve(), executable_path=chromium) as context:
        page = context.new_page()
        assert_plays(table, page)
        with pytest.raises(Exception, match="SecurityError"):
            page.evaluate("sessionStorage.length")


def test_without_abort_signal_any(table, page):
    page.add_init_script("delete AbortSignal.any; delete AbortSignal.timeout")
    assert_plays(table, page)


def test_without_light_dark_the_dock_still_hides_what_is_behind_it(table, browser):
    def unknown_to_the_browser(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace("light-dark(", "unknown("))

    table.start(TABLE)
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        page.route(f"**/games/{table.name}", unknown_to_the_browser)
        table.watch(page)
        colour = page.evaluate("getComputedStyle(byId('dock')).backgroundColor")
    assert colour == "rgb(255, 253, 248)"


def test_tab_never_lands_on_a_control_that_is_covered(table, screen):
    kittens = (f"set Ann.{size}.kittens 2" for size in ("small", "medium", "big"))
    table.start(TABLE, "Ann: move small 1 1; set Ann.small.position 1", *kittens)
    table.sit(screen, meeple="Ann")
    screen.focus("#leave")
    stops = screen.locator("#options :is(button, input, select)").count() - 1
    assert stops > 20
    for key in ["Tab"] * stops + ["Shift+Tab"] * stops:
        screen.keyboard.press(key)
        assert screen.evaluate(IS_UNCOVERED), screen.evaluate("document.activeElement.outerHTML")


def test_a_map_of_three_colours_is_shown_whole(table, tabs):
    page = tabs("phone")
    table.start(TABLE, "enact a_study_in_cartography; set Ann.map turquoise,magenta,purple")
    table.sit(page, meeple="Ann")
    assert "Map turquoise, magenta, purple" in page.inner_text("#options .values")
    assert page.locator("#options .values").evaluate("(p) => p.scrollWidth <= p.clientWidth")


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (740, 360)])
def test_large_text_leaves_both_ends_on_the_screen(table, tabs, size):
    page = tabs("phone")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    table.start(TABLE, ON_KAHUNA, "Ann: move small 1 1")
    table.sit(page, meeple="Ann")
    page.evaluate(DOUBLE_THE_TEXT)
    page.evaluate("byId('seat').scrollIntoView()")
    for end in ("[data-step='last']", "[data-control='end']"):
        assert in_view(page, end)
        box = page.locator(end).bounding_box()
        assert box["x"] + box["width"] <= size[0]  # A phone's window widens to fit what overflows.


def test_ordinary_text_keeps_the_steppers_in_one_row(table, screen):
    table.start(TABLE)
    table.watch(screen)
    tops = screen.locator(".steppers button").evaluate_all("(all) => all.map((b) => b.offsetTop)")
    assert len(set(tops)) == 1
