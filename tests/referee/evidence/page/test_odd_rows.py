"""The verdicts on a row with no name, and on a turn order that still names an idle Meeple."""

import pytest
from kept import Kept, said, written
from trackers import table

from boardgamia.api import reconstruct
from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.reader import PageReader


def page(*rows, bob="Bob", round=1, ann=10):
    known = f"| Ann || {ann} || 6", f"| {bob} || 20 || 6", "| Cy || 30 || 6"
    players = table("! Meeple !! Big !! Sprint", *known, *rows)
    return f"Round: {round}\n\nTurn order: Ann, Bob, Cy\n{players}"


def judged(first, *later, hours=1):
    kept = Kept(None)
    for text in (first, first):
        kept.edit(text=text)
    for text in later:
        kept.edit(text=text, hours=hours)
    return reconstruct(kept.save()[0])


@pytest.mark.parametrize("name", ["", "{{who|Di}}", "x" * 65], ids=["blank", "template", "long"])
def test_only_the_edits_that_touch_a_nameless_row_are_undecided(name):
    new, moved = f"| {name} || 1 || 6", f"| {name} || 50 || 6"
    result = judged(
        page(),
        page(new),
        page(moved),
        page(moved, ann=18),
        page("| Di || 50 || 6", ann=18),
        page("| Di || 50 || 6", ann=18) + "\nHello",
    )
    assert said(result) == ["undecided", "undecided", "legal", "undecided", "unchanged"]


def test_a_newcomer_who_adds_their_name_at_once_just_joins():
    result = judged(page(), page("| || 1 || 6"), page("| Di || 1 || 6"), hours=0.1)
    assert (said(result), written(result, 4)) == (["draft", "legal"], ["join Di"])


def test_the_turn_order_is_read_without_one_who_is_marked_idle():
    struck = "<s>Bob</s>"
    result = judged(page(), page(bob=struck), page(bob=struck, ann=18))
    assert (said(result), written(result, 3)) == (["legal", "legal"], ["idle Bob"])
    assert result.warnings == []


def test_one_who_returns_while_the_turn_order_still_names_them_is_not_accused():
    struck = "<s>Bob</s>"
    pages = page(), page(bob=struck), page(bob=struck, ann=18), page(ann=18)
    assert said(judged(*pages)) == ["legal", "legal", "undecided"]
    reader = PageReader(Layout())
    orders = [reader.read(text).facts.get("order") for text in (*pages, page(round=2))]
    assert orders[2:] == [("Ann", "Cy"), None, ("Ann", "Bob", "Cy")]


def test_a_name_struck_by_mistake_is_put_back_in_the_turn_order():
    result = judged(page(), page(bob="<s>Bob</s>"), page(), page(ann=18))
    assert said(result) == ["legal", "undo", "legal"]
