"""Pages in the players' own words, and those that write only what differs from the start."""

import pytest
from trackers import table

from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.reader import PageReader

PLAYERS = table("! Player !! Sprint", "| Ann || 6")


def read(text):
    return PageReader(Layout()).read(text)


@pytest.mark.parametrize(
    "lists",
    [
        "== Board ==\n* {{Swatch|red}} '''Red''': 7, 120\n* Green: 36\n* Black: none",
        "Red Squares: 7 and 120.<br>Green Squares: 36",
        "== Board ==\n* Red:\n** 7\n** 120\n* Green: 36",
    ],
)
def test_squares_that_are_in_no_list_are_white(lists):
    facts = read(f"{PLAYERS}\n{lists}").facts
    squares = {name: v for name, v in facts.items() if name.startswith("square.")}
    assert len(squares) == 399
    assert {name: v for name, v in squares.items() if v != "white"} == {
        "square.7": "red",
        "square.120": "red",
        "square.36": "green",
    }


def test_the_faces_of_a_red_die_are_no_squares():
    assert read(f"{PLAYERS}\n== Dice colours ==\n* Red: 1, 3, 4").facts == {"Ann.sprint": 6}


@pytest.mark.parametrize("line", ["Purpel: 18", "Purple: l8"])
def test_a_mistyped_list_turns_no_square_white(line):
    page = read(f"{PLAYERS}\n== Board ==\n* Red: 7\n* {line}")
    assert (page.facts["square.7"], "square.18" in page.unread) == ("red", True)


def test_a_bare_position_has_no_kittens_if_others_show_theirs():
    page = read(table("! Player !! Small !! Medium !! Big", "| Ann || 4 || 9 (2 kittens) || 7 (1)"))
    assert (page.facts["Ann.small.kittens"], page.facts["Ann.medium.kittens"]) == (0, 2)
    assert "Ann.big.kittens" in page.unread


@pytest.mark.parametrize(("cell", "after"), [("9 (1 kitten)", 0), ("9 (5 kittens)", None)])
def test_the_last_kitten_can_be_spent(cell, after):
    reader = PageReader(Layout())
    pages = [reader.read(table("! Player !! Big", f"| Ann || {at}")) for at in (cell, 9, 12)]
    assert [page.facts.get("Ann.big.kittens") for page in pages[1:]] == [after, after]


def test_a_board_with_no_colour_yet_is_all_white():
    facts = read(f"{PLAYERS}\n== Board ==\n* Red: none\n* Green: none").facts
    assert [v for name, v in facts.items() if name.startswith("square.")] == ["white"] * 399


def test_a_legend_colours_no_square():
    page = read(f"{PLAYERS}\n== Board ==\n* Yellow: rusts in Phase 2")
    assert (page.facts, page.unread) == ({"Ann.sprint": 6}, {})


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("We are in '''Round 5'''.", {"round": 5}),
        ("Round 4 was slow.", {}),
        ("A round is 4 Turns.", {}),
        ("The Royal Hand to beat is 1-1-1-2-2-3.", {"royal-hand": (1, 1, 1, 2, 2, 3)}),
        ("Still to play:\n# Bob \u2190 up now\n# Ann", {"order": ("Bob", "Ann")}),
        ("Still to play:\n''nobody, roll a new round''", {"order": ()}),
        ("Kahuna Royal: vacant", {"royal.kahuna": None}),
    ],
)
def test_facts_in_the_players_own_words(text, facts):
    players = table("! Player !! Sprint left", "| Ann || 4/6", "| Bob || 6")
    page = read(f"{players}\n{text}")
    assert (page.facts, page.unread) == ({"Ann.sprint": 4, "Bob.sprint": 6} | facts, {})


@pytest.mark.parametrize("order", ["Bob, Ann \u2190 up now", "nobody, then Ann"])
def test_a_remark_that_may_change_the_order_leaves_it_unread(order):
    players = table("! Player !! Sprint", "| Ann || 6", "| Bob || 6")
    assert list(read(f"{players}\nTurn order: {order}").unread) == ["order"]
