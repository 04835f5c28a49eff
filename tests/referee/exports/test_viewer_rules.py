"""What the viewer says of the rules at a moment, and of a foul that a ruling has cured."""

from pathlib import Path

import pytest
from helpers import CURED, ROOT, exported, game_of, run
from viewing import in_view, opened, press, scrolls_sideways

slow = pytest.mark.slow
FAIR = (ROOT / "tests" / "interfaces" / "fair.toml").read_text("utf-8")
AMENDED = "join Ann; rule adjacency grid; enact snakes; set square.5 red; revert 3"


def test_a_timeline_names_each_change_of_the_rules():
    game = game_of(AMENDED)
    assert game.timeline().rule_changes == [2, 3, 5]
    assert game.timeline(after=3).news()["rule_changes"] == [5]


@pytest.mark.parametrize(
    ("later", "cures"),
    [
        ("note -- nothing", [(6, 8)]),
        ("set square.5 red; revert 9", [(6, 8)]),
        ("overturn 8", []),
        ("overturn 8; insert 5 Ann: end", [(6, 10)]),
        ("settle 6", []),
    ],
)
def test_a_timeline_pairs_a_cured_foul_with_its_ruling(later, cures):
    game = game_of(CURED, later)
    assert game.timeline().cures == game.timeline(after=7).cures == cures
    assert [f.cured for f in game.timeline().findings] == [bool(cures), False]
    assert [f.cured for f in game.audit().findings] == [bool(cures), False]


@slow
def test_a_cured_foul_says_so_and_links_to_its_ruling(screen):
    opened(screen, game_of(CURED), "#6")
    assert "cured foul" in screen.inner_text("#caption")
    assert "2 open, 1 of them cured" in screen.inner_text("#tally")
    assert screen.locator("#marks [data-foul]").all_text_contents() == ["▽", "▼"]
    assert "It cured 1 foul: #6" in screen.inner_text("#rulings")
    press(screen, "#findings [data-foul='6']")
    assert "A ruling has cured it. To close it: settle 6\nCured by #8" in screen.inner_text(
        "#sheet"
    )
    assert "revert" not in screen.text_content("#sheet")


@slow
def test_the_rules_are_in_the_words_of_the_command_at_every_action(page):
    game = game_of(AMENDED)
    game.do(f"enact\n```\n{FAIR}\n```", "rule kahuna original")
    opened(page, game, "#0")
    Path("game.jsonl").write_text(exported(game, "jsonl"), encoding="utf-8")
    for at in range(game.actions + 1):
        printed = run("rules", "--game", "game.jsonl", "--at", at).stdout.partition("\n")[2]
        shown = page.inner_text("#rules .provisions")
        assert shown.replace("\x1b", r"\x1b").split() == printed.split()  # A terminal spells it.
        page.keyboard.press("ArrowRight")


@slow
def test_a_mark_leads_to_the_rules_that_it_changed(screen):
    opened(screen, game_of(AMENDED))
    assert screen.locator("#marks button").all_text_contents() == ["§", "§", "◆"]
    press(screen, "#marks [data-go='3']")
    press(screen, "[data-part='rules']")
    assert screen.inner_text("#rules-since") == "in force since #3"
    assert in_view(screen, "#rules :text('Amended by snakes')")
    assert "adjacency grid" in screen.text_content("#rules details")
    assert not scrolls_sideways(screen)


@slow
def test_rules_that_the_page_has_no_room_for_give_the_command(page, monkeypatch):
    monkeypatch.setattr("boardgamia.referee.exports.pages.page.RULEBOOK_BYTES", 1)
    opened(page, game_of(AMENDED))
    assert "Settings changed: adjacency grid" in page.inner_text("#rules")
    page.keyboard.press("ArrowLeft")
    assert "boardgamia rules --game GAME --at 3" in page.inner_text("#rules")
