"""The exported viewer, by keyboard alone."""

import pytest
from helpers import DEMO, TABLE, game_of
from viewing import action_shown, opened

from boardgamia.api import open_file

pytestmark = pytest.mark.slow


def focus_is(page, selector):
    return page.evaluate("(selector) => document.activeElement.matches(selector)", selector)


def test_a_fouls_sheet_moves_on_with_f(page):
    opened(page, game_of(TABLE, "seen Ann.sprint 1; set square.5 red; seen Ann.sprint 2"))
    page.press("#findings [data-foul='5']", "Enter")
    for key, foul in (("f", 7), ("f", 7), ("Shift+F", 5)):
        page.keyboard.press(key)
        assert page.inner_text("#inspector h2") == f"The foul at action {foul} open"
    page.keyboard.press("Escape")
    page.keyboard.press("f")
    assert (action_shown(page), page.is_hidden("#inspector")) == (7, True)


def test_keys_scroll_a_new_sheet_and_never_the_page_behind(screen):
    opened(screen, game_of(TABLE, *["set Ann.sprint 1; set Ann.sprint 2"] * 20))
    for fact, scrolls in (("Ann.sprint", True), ("Bob.sprint", False)):
        screen.press(f"#meeples [data-fact='{fact}']", "Enter")
        before = screen.evaluate("scrollY")
        for key in ("ArrowUp", "ArrowDown", "Space", "ArrowDown"):
            screen.keyboard.press(key, delay=60)
        assert (screen.evaluate("byId('sheet').scrollTop") > 0) == scrolls
        assert screen.evaluate("scrollY") == before
        screen.keyboard.press("Escape")


def test_tab_goes_on_from_the_section_that_a_button_leads_to(page):
    opened(page, open_file(DEMO))
    for part in ("meeples", "findings", "rulings", "holdings", "reigns", "rules"):
        page.press(f"[data-part='{part}']", "Enter")
        page.keyboard.press("Tab")
        assert focus_is(page, f"section:has(#{part}) *"), part


def test_a_sheets_link_keeps_the_focus(page):
    opened(page, open_file(DEMO))
    page.press("#findings [data-foul='43']", "Enter")
    page.press("#sheet a[href='#63']", "Enter")
    page.wait_for_selector("#where b:text-is('Action 63')")
    assert focus_is(page, "#sheet a[href='#63']")
    page.locator("#sheet [data-fact]").first.press("Enter")  # Another sheet takes its place.
    assert focus_is(page, "#sheet")
    page.keyboard.press("Escape")
    assert focus_is(page, "#findings [data-foul='43']")


def test_the_blame_field_takes_what_blame_takes(page):
    game = game_of(TABLE, 'join "Mary Jo"; join "J.R."; join Straße; enact snakes')
    opened(page, game)
    for name, *spellings in (
        ("Square 22: white", "square.22", "Square 22", "SQUARE.022"),
        ("Ann", "ann", "Ann's"),
        ("Ann.small", "Ann.Small", "Ann\u2019s.small"),
        ("Ann.small.position", "Ann's small.position", "ann small position"),
        ("Ann.energy", "Ann energy"),
        ("Mary Jo.hand", '"Mary Jo".hand', "mary jo's hand"),
        ("J.R..sprint", "J.R..sprint", "j.r. sprint", "J.R.sprint"),
        ("Straße", "STRASSE"),
        ("gate.kittens", "gate.The Island of Kittens", "Gate kittens"),
        ("royal.forbidden", "royal Forbidden Island"),
        ("rule.adjacency", "Rule.Adjacency"),
    ):
        for typed in spellings:
            page.fill("#fact", typed)
            page.keyboard.press("Enter")
            assert page.inner_text("#inspector h2").removeprefix("Blame: ") == name, typed
            assert game.blame(typed).fact == name.replace("Square 22: white", "square.22")
            page.keyboard.press("Escape")
    for typed in ("Square 400", "Anne", "Ann.rank", "square", ""):
        page.fill("#fact", typed)
        page.keyboard.press("Enter")
        assert "There is no such fact" in page.inner_text("#said"), typed
