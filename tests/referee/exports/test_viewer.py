"""The exported viewer, in real Chromium."""

import random
from pathlib import Path

import pytest
from helpers import DEMO, HOSTILE, game_of, hostile_game, run
from viewing import action_shown, assert_agrees, opened
from wild import wild_game

from boardgamia.api import open_file, read_transcript


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.slow
def test_the_page_agrees_with_show_stepping_both_ways(page, seed):
    game = wild_game(read_transcript(""), seed, 200) if seed else open_file(DEMO)
    address = opened(page, game)
    assert_agrees(page, game, game.actions)
    rulings = [a.action for a in game.log().actions if a.cause == "ruling"][:3]
    for at in [1, game.actions - 1, *rulings, *random.Random(1).sample(range(2, game.actions), 6)]:
        page.evaluate(f"location.hash = '#{at}'")
        page.wait_for_selector(f"#where b:text-is('Action {at}')")
        for key, lands in (("ArrowLeft", at - 1), ("ArrowRight", at), ("ArrowRight", at + 1)):
            page.keyboard.press(key)
            assert_agrees(page, game, lands)
        page.keyboard.press("Home")
    assert page.asked == [address]


def test_links_keys_and_buttons(page):
    game = open_file(DEMO)
    opened(page, game, "#41")
    assert_agrees(page, game, 41)
    # Turns begin at 41, 45 and 50; rounds 2 and 3 end at 40 and 53; the first foul is 43; 55 and 60 are rulings.
    presses = [("Shift+ArrowRight", 45), ("Shift+ArrowRight", 50), ("Shift+ArrowLeft", 45),
               ("PageDown", 53), ("PageUp", 40), ("f", 43), ("r", 55), ("r", 60), ("Shift+R", 55), ("End", 115), ("ArrowRight", 115), ("Home", 0)]  # fmt: skip
    for key, lands in presses:
        page.keyboard.press(key)
        assert (action_shown(page), page.url.rpartition("#")[2]) == (lands, str(lands))
    for name, lands in (
        ("Next round", 17),
        ("Next Turn", 18),
        ("Next action", 19),
        ("Action 60: a ruling", 60),
    ):
        page.get_by_role("button", name=name, exact=True).click()
        assert action_shown(page) == lands
    assert game.verify().head in page.inner_text("footer")
    assert page.locator("#race polyline").count() == 3


def test_clicking_gives_blame_and_a_foul_its_impact(page):
    game = open_file(DEMO)
    opened(page, game, "#20")

    def listed():
        return [int(link[1:]) for link in page.locator("#inspector .rows a").all_inner_texts()]

    for selector, facts in {
        "[data-square='49']": ["square.49"],
        ".square [data-token='Ann.big']": ["Ann.big.position", "Ann.big.kittens"],
        ".hand[data-fact='Cy.hand']": ["Cy.hand"],
    }.items():
        page.click(selector)
        assert listed() == [c.action for fact in facts for c in game.blame(fact).changes] != []
    page.click("#marks [data-foul='43']")
    assert listed() == [46, 63, 81, 102, 114]
    assert "22 holds Bob's small and big Tokens" in page.inner_text("#inspector")
    assert "A Square that holds a Token can't be painted." in page.inner_text("#inspector")
    assert page.eval_on_selector_all(
        ".square.changed", "all => all.map(s => s.dataset.square)"
    ) == ["17", "22", "23"]


def test_thirty_tokens_on_one_square_are_all_legible_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    opened(page, game_of(*(f"join Meeple{n}" for n in range(10))))
    assert page.inner_text("[data-square='1'] .standing") == "×30"
    boxes = [token.bounding_box() for token in page.locator(".island .token").all()]
    assert len({(box["x"], box["y"]) for box in boxes}) == 30
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_players_text_stays_text(page):
    game = hostile_game()
    address = opened(page, game)
    assert_agrees(page, game, game.actions)
    for finding in game.audit().findings:
        page.click(f"#findings [data-foul='{finding.action}']")
    assert all(text in page.inner_text("#meeples") for text in HOSTILE)
    assert " ".join(HOSTILE) in page.inner_text("#now")
    assert (page.locator("img").count(), page.asked) == (0, [address])


def test_an_empty_game(page):
    opened(page, game := game_of(""), "#99")
    assert_agrees(page, game, 0)


@pytest.mark.slow
def test_demo_writes_the_viewer_and_says_where():
    assert Path("boardgamia-demo.html").resolve().as_uri() in run("demo").stdout
    assert "Action 43" in Path("boardgamia-demo.html").read_text(encoding="utf-8")
