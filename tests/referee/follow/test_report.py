"""report.wiki, as text and as MediaWiki shows it."""

from dataclasses import replace as with_fields

import pytest
from edits import MOVES, table
from following import case_of
from msgspec.structs import replace

from boardgamia.api import read_transcript
from boardgamia.projections.changes import Change
from boardgamia.referee.follow.matters import Call, Dependent, Matter, matters
from boardgamia.referee.follow.report import report

DIFF = "https://wiki.example.org/index.php?diff=3"
HOSTILE = (
    "{{subst:Main Page}} [[Category:X]] [http://a.example b] http://c.example ~~~~ __NOTOC__ "
    "<b>x</b> </code> <!-- ''y'' &amp; -{z}- ISBN 0306406152 RFC\N{NO-BREAK SPACE}1\n|}\n== h ==\n* i"
)


def built_on():
    """Ann miscounts onto a purple Square, and adopts there in her next Turn."""
    kept = table("set square.41 purple")
    kept.edit(f"{MOVES}; set Ann.big.position 41; Ann: end")
    for name in ("Bob", "Cy"):
        kept.edit(MOVES.replace("Ann", name), f"{name}: end")
    kept.edit("round Ann=1 Bob=2 Cy=3")
    kept.edit("Ann: adopt big")
    return kept


def written(case, **more):
    return report(case, matters(case), **more)


def test_nothing_is_open():
    text = written(case_of(*table().save()))
    assert text.endswith("(18 February 2025 10:14 UTC). Nothing is open.\n")


def test_a_pending_ruling_with_its_author_and_what_has_no_cell():
    kept = table()
    kept.edit("Ann: move big 3 5; set Ann.big.position 41")
    case = case_of(*kept.save(), lines="revert revision:3", authors={"referee.txt:1": "Kay"})
    text = written(case, by_hand=[Change("square.5", "red", "white")])
    assert "1 ruling is pending." in text
    assert "Call for Judgment" not in text
    assert "* Set the Position of Ann&#39;s big Token to 38.\n" in text
    assert "no cell for these:\n\n* Set Square 5 to white.\n" in text
    assert text.endswith("<code>revert revision&#58;3</code> was added by <bdi>Kay</bdi>.\n")


@pytest.fixture
def shown(wiki, page):
    def show(text):
        parsed = wiki.rendered(text)
        assert parsed["templates"] == parsed["links"] == parsed["categories"] == []
        page.set_content("<!doctype html>" + parsed["text"])
        return parsed["externallinks"], page.inner_text("body")

    return show


@pytest.mark.slow
def test_mediawiki_shows_a_foul_with_the_call_that_impact_drafts(shown):
    case = case_of(*built_on().save())
    links, text = shown(written(case))
    assert DIFF in links
    assert "Revision 7: Ann adopted" in text.partition("Built on it")[2]
    impact = read_transcript(case.result.transcript).impact(*case.result.revisions[2].fouls)
    assert impact.title == "Revert the tracker's error in revision 3"
    assert impact.reason.endswith("1 later action; see revision 7.")
    assert impact.title in text
    assert f"{impact.reason} The edit is at {DIFF}" in text
    assert "Set the Position of Ann's big Token to 38.\nSet the Kittens of Ann's big" in text


@pytest.mark.parametrize("diff", [f"{DIFF}&x={HOSTILE}", f"javascript:{HOSTILE}"])
@pytest.mark.slow
def test_players_text_stays_text(shown, page, diff):
    case = case_of(*table().save(), lines="accept roll:1", authors={"referee.txt:1": HOSTILE})
    case = with_fields(case, title=HOSTILE, latest=replace(case.latest, diff=diff))
    matter = Matter(
        *("roll", 2, HOSTILE, [HOSTILE.replace("\n", " ")]),
        diff=diff,
        roll=HOSTILE,
        rules={HOSTILE: HOSTILE},
        built_on=[Dependent(2, HOSTILE, HOSTILE)],
        call=Call(HOSTILE, HOSTILE, [HOSTILE]),
    )
    links, _ = shown(report(case, [matter]))
    assert [link[: len(DIFF)] for link in links] == [DIFF] * diff.startswith(DIFF)
    page.evaluate("document.querySelectorAll('#toc, .mw-editsection').forEach(e => e.remove())")
    # The title, the author and ten places in the matter; and the address, where it is shown.
    assert page.inner_text("body").count(" ".join(HOSTILE.split())) == 12 + len(links)
    assert page.locator("h2, h3, h4").count() == 4
    assert page.locator("a").count() == 3 * len(links)


def test_the_report_says_who_won():
    won = 'enact\n```\nname = "race"\nvictory = "me.big.position >= 9"\n```'
    kept = table()
    kept.edit("Ann: move big 3 5")
    case = case_of(*kept.save(), lines=f"2025-02-18T00:00Z {won}")
    assert case.result.winners == ("Ann",)
    assert "'''The game is over: Ann has won.'''" in written(case)
