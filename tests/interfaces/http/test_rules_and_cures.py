"""The rules at a moment and cured fouls, over HTTP and on the live board."""

import httpx
import pytest
from helpers import CURED, TABLE, lines
from viewing import press

slow = pytest.mark.slow


def test_the_rules_route_gives_the_rules_at_a_point(table):
    table.start(f"{TABLE}; rule adjacency grid; enact snakes")

    def get(path, **query):
        return httpx.get(f"{table.network.url}{path}", params=query, trust_env=False, timeout=30)

    route = f"/api/games/{table.name}/rules"
    then, now = get(route, at=4).json(), get(route, name="adjacency").json()
    assert (then["action"], then["settings"]["adjacency"], then["amendments"]) == (4, "track", [])
    assert (now["action"], now["settings"]["adjacency"]) == (6, "grid")
    assert [(a["name"], a["enacted"]) for a in now["amendments"]] == [("snakes", 6)]
    assert [rule["id"] for rule in now["rules"]] == ["adjacency"]
    assert [get(route, at=7).status_code, get(route, name="nonesuch").status_code] == [400, 400]
    assert "/api/games/{game}/rules" in get("/openapi.json").json()["paths"]


@slow
def test_the_live_board_follows_the_rules(table, page):
    game = table.start(TABLE)
    table.watch(page)
    game.do("enact snakes")
    page.wait_for_selector("#rules :text('Amended by snakes')")
    page.keyboard.press("ArrowLeft")
    page.wait_for_selector("#rules .provisions:not(:has-text('snakes'))")


@slow
def test_a_cure_comes_and_goes_and_the_referee_settles_it(table, screen):
    *played, cure = lines(CURED)
    game = table.start("; ".join(played))
    table.sit(screen, referee="Rex")
    for line, status in ((cure, "cured"), ("overturn 8", "open"), (cure, "cured")):
        game.do(line, force=True)
        table.caught_up(screen)
        assert screen.inner_text("#findings [data-action='6'] .badge") == status
    press(screen, "#findings [data-foul='6']")
    assert "Cured by #10" in screen.inner_text("#sheet")
    assert screen.locator("#impact").count() == 0
    press(screen, "#sheet :text('Settle it')")
    screen.wait_for_selector("#desk [aria-pressed='true']")
    press(screen, "#desk > button")
    press(screen, "#preview .decision .primary")
    screen.wait_for_selector("#findings [data-action='6'] .badge:text-is('settled')")


@slow
def test_a_player_is_told_when_the_revert_of_their_move_is_overturned(table, page):
    game = table.start(TABLE)
    table.sit(page, meeple="Ann")
    table.use(page, "move small")
    game.do("revert 5")
    page.wait_for_selector("#said :text('Reverted by action 6')")
    game.do("overturn 6")
    page.wait_for_selector("#said :text('and it stands. Restored by action 7')")
    assert "Reverted" not in page.inner_text("#said")
