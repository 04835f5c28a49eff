"""The exported viewer, as it is read on a phone and used to settle an argument."""

from itertools import pairwise

import pytest
from helpers import DEMO, ROOT, TABLE, game_of
from viewing import action_shown, in_view, opened, press, scrolls_sideways

from boardgamia.api import open_file, read_transcript, reconstruct

pytestmark = pytest.mark.slow
NAMES = ("Alexandra", "Alexander", "李明", "Дмитрий", "Bob", "Cy")
LEFT_EDGES = """(node, words) => words.map((word) => {
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT), range = new Range();
  while (!texts.nextNode().data.includes(word));
  const start = texts.currentNode.data.indexOf(word);
  range.setStart(texts.currentNode, start);
  range.setEnd(texts.currentNode, start + word.length);
  const { top, left } = range.getBoundingClientRect();
  return [Math.round(top / 12), left];
})"""


def test_a_mark_is_of_its_own_name_and_is_in_the_key(screen):
    names = [*NAMES, *(f"Meeple{n}" for n in range(30))]
    opened(screen, game := game_of(*(f"join {name}" for name in names), "set 李明.big.position 5"))
    key = dict(entry.split()[::-1] for entry in screen.locator("#whose > span:has(.dot)").all_text_contents())  # fmt: skip
    assert key == game.show().meeples()
    assert len(set(key.values())) == len(names)
    assert all(set(mark) <= set(name.upper()) for name, mark in key.items())
    assert screen.inner_text("[data-square='5'] .standing") == "李b"
    assert not scrolls_sideways(screen)


def test_a_mark_is_of_the_name_at_the_time(screen):
    opened(screen, game_of("join Ann; set Ann.big.position 5; rename Ann Zoe"), "#2")
    assert screen.inner_text("[data-square='5'] .standing") == "Ab"
    screen.keyboard.press("End")
    assert screen.inner_text("[data-square='5'] .standing") == "Zb"


def test_right_to_left_names_keep_old_before_new(screen):
    old, new = "אבי", "دانا"
    opened(screen, game_of(f"join {old}; join {new}; set royal.kahuna {old}; set royal.kahuna {new}"))  # fmt: skip
    places = screen.locator("#caption .changes").evaluate(LEFT_EDGES, [old, "→", new])
    assert places == sorted(places)
    opened(screen, game_of(f"join {old}; join {new}; round {old} {new}"))
    places = screen.locator("#caption .sentence").evaluate(LEFT_EDGES, [old, "and", new])
    assert places == sorted(places)


def test_each_step_shows_its_sentence_and_its_token_together(screen):
    game = open_file(DEMO)
    opened(screen, game, "#0")
    button = screen.locator("[data-step='action+']").bounding_box()
    for before, action in pairwise(range(game.actions + 1)):
        screen.mouse.click(button["x"] + 9, button["y"] + 9)  # The button never moves.
        assert action_shown(screen) == action
        assert in_view(screen, "#caption")
        changes = game.diff(before, action).changes
        moved = [change for change in changes if change.fact.endswith(".position") and change.was]
        if len(moved) == 1 and moved[0].to:
            assert in_view(screen, f"[data-square='{moved[0].to}']"), action
            assert f"{moved[0].was} → {moved[0].to}" in screen.inner_text("#caption")
        assert not scrolls_sideways(screen)


def test_a_square_under_two_tokens_is_read_and_tapped_where_it_is(tabs):
    page = tabs("phone")
    told = "join Ann; set Ann.big.position 250; set Ann.small.position 250; set square.250 red"
    opened(page, game_of(told), "#4")
    square = page.locator("[data-square='250']")
    tokens = [token.bounding_box() for token in square.locator(".token").all()]
    assert min(box["y"] for box in tokens) >= square.bounding_box()["y"] + 10  # Below its number.
    square.tap()
    assert page.inner_text("#inspector h2") == "Square 250: red"
    assert in_view(page, "[data-square='250']")
    page.tap("#sheet [data-token='Ann.big']")
    assert "1 → 250" in page.inner_text("#sheet")


@pytest.mark.slow
def test_an_islands_heading_fits_at_every_width(page):
    opened(page, game_of("join Ann"))
    for width in (320, 521, 721, 1001, 1100, 1201):
        page.set_viewport_size({"width": width, "height": 700})
        spill = "all => all.map(header => header.scrollWidth - header.clientWidth)"
        assert page.locator(".island > header").evaluate_all(spill) == [0] * 4, width


def test_no_list_is_cut_without_saying_so(screen):
    opened(screen, game_of(TABLE, *["seen Ann.sprint 1; seen Ann.sprint 2"] * 20, "uphold 5-43"))
    assert screen.locator("#findings [data-foul]").first.inner_text() == "Action 44"  # It is open.
    assert screen.locator("#findings").evaluate("(list) => list.scrollHeight === list.clientHeight")
    press(screen, "#findings :text('Show the other 10')")
    assert screen.locator("#findings [data-foul]").count() == 40
    press(screen, "#meeples [data-fact='Ann.sprint']")
    screen.wait_for_selector("#more")
    screen.locator("#sheet").evaluate("(sheet) => sheet.scrollTo(0, 1e6)")
    screen.wait_for_selector("#more", state="hidden")


def test_the_lists_settle_an_argument(screen):
    opened(screen, open_file(DEMO))

    def row(list, action):
        return " ".join(screen.text_content(f"#{list} [data-action='{action}']").split())

    for words in ("243518 rolled", "run of five, rank 5, sum 23", "Claimed by Bob", "It beat 111223 full house, rank 7, sum 10",
                  "#24 24 rolled", "#39 35 rolled", "#48 18 rolled"):  # fmt: skip
        assert words in row("holdings", 49)
    assert "111223 set" in row("holdings", 5)
    assert "It replaced 243518" in row("holdings", 58)  # A foul beat nothing.
    assert "♛ Ann, Island of Kittens" in screen.inner_text("#reigns")
    press(screen, "#rulings [data-action='60'] .soft a")
    screen.wait_for_selector("#where b:text-is('Action 58')")
    press(screen, "#caption .details")
    press(screen, "#sheet .ruled a")
    screen.wait_for_selector("#where b:text-is('Action 60')")
    assert "It applies to #58" in screen.inner_text("#sheet")
    press(screen, "#findings [data-foul='43']")
    assert "measured at action 115" in screen.inner_text("#impact")


def test_a_claim_of_a_set_hand_is_not_called_rolled(screen):
    told = "set Ann.big.position 101; set Ann.hand 1,1,1,1; Ann: draw 1 3; Ann: move big 1 1; Ann: claim"
    opened(screen, game_of(TABLE, told, "revert 6"))
    assert "holds unrolled numbers" in screen.inner_text("#holdings")
    assert "set by a referee, not rolled" in screen.inner_text("#holdings")
    assert "1 later action fell: #9" in screen.inner_text("#rulings")


def test_a_reconstructed_action_shows_its_evidence(screen):
    wiki = ROOT / "fixtures" / "wiki"
    for rolls, roll, assumed in ((wiki / "rolls.csv", ["roll #4702"], "nothing"), (None, [], "dice assumed")):  # fmt: skip
        game = read_transcript(reconstruct(wiki / "history.xml", rolls=rolls).transcript)
        move = next(a for a in game.log(verb="move").actions if "move small" in a.text)
        screen.goto("about:blank")
        opened(screen, game, f"#{move.action}")
        assert ("partly assumed" in screen.inner_text("#caption")) == (rolls is None)
        press(screen, "#caption .details")
        assert screen.locator("#sheet dd").all_inner_texts() == ["revision 3", *roll, assumed]


def test_undecided_lines_are_counted_and_not_called_legal(screen):
    opened(screen, game_of(TABLE, "set Ann.sprint 9 -- revision 3, undecided"))
    assert "1 undecided" in screen.inner_text("#tally")
    assert "undecided" in screen.inner_text("#caption")
    assert "could not be judged" in screen.text_content("#findings")


def test_a_link_opens_its_action_or_says_why_not(screen):
    address = opened(screen, open_file(DEMO))
    for ending, lands, said in (
        ("43.", 43, ""), ("44)", 44, ""), ("45%29,", 45, ""), ("115", 115, ""),
        ("999", 115, "This page ends at action 115, so it has no action 999."),
        ("43rd", 115, "should end with an action's number"),
    ):  # fmt: skip
        screen.goto("about:blank")
        screen.goto(f"{address}#{ending}")
        assert action_shown(screen) == lands
        assert said in screen.inner_text("#said") if said else not screen.inner_text("#said")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (740, 360), (1024, 768), (1366, 800)])
def test_long_names_and_a_long_order_leave_every_size_usable(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    names = ["W" * 64, *(f"SingularByte{n}" for n in range(20))]
    told = [*(f"join {name}" for name in names), f"set royal.kittens {names[0]}"]
    opened(page, game_of(*told, f"round {' '.join(names)}"), "#23")
    assert not scrolls_sideways(page)
    assert in_view(page, "[data-step='action-']")
    assert page.locator("#dock").bounding_box()["height"] < height * 0.6
    assert page.locator("#meeples [data-token]").first.bounding_box()["height"] < 30  # One line.


def test_rulings_and_reigns_are_told_by_number_with_what_became_of_them(page):
    told = (
        "set Ann.big.position 100; Ann: move small 1 1; @it Ann: crown kittens; revert @it by Bob"
    )
    game = game_of(TABLE, told, "overturn 8; amend 6 move small 1 3; uphold 1")
    assert game.timeline().sentences[7:] == [
        "A ruling entered by Bob reverted action 7.",
        "A ruling overturned action 8.",
        'A ruling amended action 6 to "Ann: move small 1 3".',
        "A ruling found nothing to uphold.",
    ]
    opened(page, game_of(TABLE, told))
    assert "From #7: Ann took the crown of the Island of Kittens. reverted" in page.inner_text(
        "#reigns"
    )
    page.goto("about:blank")
    opened(page, game)
    assert "It applies to #8\nIt brings back #7" in page.inner_text("#rulings")
