"""The viewer of a followed game, as a player who was sent a link to an edit sees it."""

from dataclasses import replace as with_fields
from pathlib import Path

import pytest
from following import case_of
from helpers import ROOT
from msgspec.structs import replace
from viewing import action_shown, in_view, press, scrolls_sideways

from boardgamia.api import read_transcript
from boardgamia.referee.follow.matters import Matter, matters
from boardgamia.referee.follow.viewer import edits_of, viewer

slow = pytest.mark.slow
WIKI = ROOT / "fixtures" / "wiki"
MISCOUNT = "rolled 2 and 6 for big (roll #4719), which takes it from 44 to 52, but the page puts it on 53"  # fmt: skip


@pytest.fixture(scope="module")
def case():
    return case_of(WIKI / "history.xml", WIKI / "rolls.csv")


def opened(page, case, fragment="", found=None):
    file = Path("index.html").resolve()
    file.write_text(viewer(case, matters(case) if found is None else found), encoding="utf-8")
    page.goto(file.as_uri() + fragment)
    return file.as_uri()


def with_last_edit(case, **fields):
    *earlier, last = case.result.revisions
    result = replace(case.result, revisions=[*earlier, replace(last, **fields)])
    return with_fields(case, result=result)


def test_the_head_digest_is_that_of_the_transcript(case):
    head = read_transcript(case.result.transcript).timeline().head
    assert f'<code id="head">{head}</code>' in viewer(case, [])


def test_the_latest_foul_comes_first_with_its_repair_in_words(case):
    shown = edits_of(case, matters(case))
    assert [(m.kind, m.revision) for m in shown.matters] == [("foul", 10), ("foul", 6), ("roll", 5)]
    assert shown.matters[0].should == [("the Position of Ann's big Token", "52", "53")]
    assert (45, "Roll #4719, by Ann: 2 and 6 came up for 'big'.") in shown.edits[-1].rolls


def test_the_page_is_said_to_stand_only_if_that_was_worked_out(case):
    harmless = replace(matters(case)[0], changes=[])
    untried = replace(harmless, call=None)
    assert [edits_of(case, [m]).matters[0].stands for m in (harmless, untried)] == [True, False]


def test_an_edit_without_play_shows_the_board_of_the_one_before(case):
    shown = edits_of(with_last_edit(case, actions=[], fouls=[]), [])
    assert [edit.after for edit in shown.edits[-2:]] == [42, 42]


@slow
@pytest.mark.parametrize(
    ("fragment", "who", "rule", "should"),
    [
        ("#r10", MISCOUNT, "should agree with the log", "Ann's big Token: 52, not 53"),
        ("#r6.", "by Bob, 18 February 14:14: painted", "can't be painted", "Square 23: white, not"),
    ],
)
def test_a_link_to_a_foul_tells_it_all_at_once(tabs, case, fragment, who, rule, should):
    phone = tabs("phone")
    phone.set_viewport_size({"width": 390, "height": 664})
    opened(phone, case, fragment)
    sheet = phone.locator("#sheet").bounding_box()
    for selector, words in {"#edit > p": who, "#edit .rule": rule, "#edit .should": should}.items():
        part = phone.locator(selector).first
        box = part.bounding_box()
        assert words in part.inner_text()
        assert in_view(phone, selector)
        assert box["y"] + box["height"] <= sheet["y"] + sheet["height"]
    assert not scrolls_sideways(phone)


@slow
def test_from_what_needs_attention_to_an_edit_its_foul_and_back(screen, case):
    address = opened(screen, case)
    assert in_view(screen, "#matters a")
    assert "Roll #4706, by Bob" in screen.inner_text("#matters")
    press(screen, "#matters a")
    screen.wait_for_selector("#edit")
    assert screen.url == f"{address}#r10"
    assert "Roll #4719, by Ann: 2 and 6" in screen.inner_text("#edit")
    diff = screen.get_by_text("Its diff").get_attribute("href")
    assert diff == "https://wiki.example.org/index.php?diff=10"
    press(screen, "#edit [data-foul]")
    assert MISCOUNT in screen.inner_text("#sheet")
    press(screen, "#sheet [href='#r10']")
    press(screen, "#edit [href='#r9']")
    screen.wait_for_selector("#inspector h2:has-text('Cy')")
    assert action_shown(screen) == 42
    assert not scrolls_sideways(screen)


@slow
def test_the_keys_open_an_edit_and_a_step_closes_it(page, case):
    address = opened(page, case)
    page.focus("#matters [href='#r6']")
    page.keyboard.press("Enter")
    page.wait_for_selector("#sheet:focus")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")  # The focus is back on the link.
    page.wait_for_selector("#edit")
    page.keyboard.press("ArrowRight")
    assert page.is_hidden("#inspector")
    assert page.url == f"{address}#32"


@slow
def test_a_pending_ruling_is_on_its_edit(page):
    opened(page, case_of(WIKI / "history.xml", WIKI / "rolls.csv", "revert revision:10"), "#r10")
    assert "pending ruling" in page.inner_text("#inspector h2")
    assert "The page should say\nThe Position of Ann's big Token: 52" in page.inner_text("#edit")


@slow
def test_a_revision_that_is_not_there_gets_a_message(page, case):
    opened(page, case, "#r11", found=[])
    assert "no revision 11. Its latest is revision 10" in page.inner_text("#said")
    assert page.inner_text("#matters").startswith("Nothing does.")


@slow
def test_wiki_text_stays_text_and_a_diff_is_only_a_web_address(page, case):
    text = "</script><img src=x><b>bold</b>"
    odd = with_last_edit(case, editor=text, message=text, diff="javascript:void(0)")
    opened(page, with_fields(odd, title=text), "#r10", [Matter("roll", None, text, [text], [])])
    for part in ("h1", "#inspector h2", "#edit", "#matters", "#edit-list"):
        assert text in page.inner_text(part)
    assert page.locator("img, a:not([href^='#'])").count() == 0
