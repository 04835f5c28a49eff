"""Both routes to a history, against a real MediaWiki on loopback."""

import json
from datetime import timedelta
from pathlib import Path
from random import Random
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from helpers import exported, run, run_json
from mediawiki import EDITORS, START
from odd_markup import COLOURS, SEEN, odd_page

from boardgamia.api import read_transcript
from boardgamia.domain.errors import NotFoundError
from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.markup.blocks import Grid
from boardgamia.referee.evidence.page.markup.parser import Parser
from boardgamia.referee.evidence.wiki.history import revisions

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def notes(wiki):
    """Sixty edits, of which the 11th has its text hidden and the 56th its editor."""
    texts = [f"Edit {n}: <b>Zoë</b> & 猫\n| 7" for n in range(60)]
    texts[20] = ""
    wiki.edit("Game notes", texts)
    first = next(revisions([wiki.api], "Game notes", pytest.fail)).id
    wiki.hide(first + 10, "text")
    wiki.hide(first + 55, "user")
    return [
        (
            first + n,
            START + timedelta(hours=n),
            None if n == 55 else EDITORS[n % 2],
            None if n == 10 else text,
            f"{wiki.address}/index.php?diff={first + n}",
        )
        for n, text in enumerate(texts)
    ]


def read(*sources, page=None, warn=pytest.fail):
    return [(r.id, r.time, r.editor, r.text, r.diff) for r in revisions(sources, page, warn)]


def test_the_api_and_an_export_give_the_edits_that_were_made(wiki, notes):
    assert read(wiki.api, page="game_notes") == notes
    assert read(wiki.export("all.xml", pages="Game notes", history=1)) == notes


def test_an_export_is_continued_from_a_time(wiki, notes):
    early = wiki.export("early.xml", pages="Game notes", limit=40)
    late = wiki.export("late.xml", pages="Game notes", offset="2025-02-19T00:00:00Z")
    assert (len(read(early)), len(read(late))) == (40, 35)
    assert read(early, late) == notes


def test_the_export_form_as_it_comes_gives_no_history(wiki, notes):
    warnings = []
    current = wiki.export("current.xml", pages="Game notes", curonly=1)
    assert read(current, warn=warnings.append) == notes[-1:]
    assert "Include only the current revision" in warnings[0]


def test_a_page_that_the_wiki_lacks(wiki):
    with pytest.raises(NotFoundError, match="has no page 'Nowhere'"):
        read(wiki.api, page="Nowhere")
    with pytest.raises(NotFoundError, match="no revisions"):
        read(wiki.export("none.xml", pages="Nowhere", history=1))


def test_a_link_opens_the_diff_of_its_edit(notes):
    with urlopen(notes[3][-1], timeout=60) as response:
        shown = response.read().decode()
    assert "diff-addedline" in shown
    assert "Revision as of 03:00, 18 February 2025" in shown


def test_both_routes_give_the_same_transcript(wiki):
    run("simulate", "--games", 1, "--meeples", 3, "--rounds", 12, "--seed", 1, "--out", "played")
    game = read_transcript(next(Path("played").glob("*.txt")).read_text("utf-8"))
    pages = list(dict.fromkeys(exported(game, "wiki", at) for at in range(4, game.actions + 1)))[
        :60
    ]
    assert len(pages) == 60
    wiki.edit("Tracker", pages, hours=24)  # The bots take a day for each round.
    by_api = run_json("reconstruct", wiki.api, "--page", "Tracker")
    assert run_json("reconstruct", wiki.export("game.xml", pages="Tracker", history=1)) == by_api
    verdicts = [revision["verdict"] for revision in by_api["revisions"]]
    assert len(verdicts) == 60
    assert verdicts[0] == "opening"
    assert set(verdicts[1:]) <= {"legal", "unchanged"}
    assert "legal" in verdicts


def test_odd_markup_shows_the_cells_that_a_browser_does(wiki, browser, monkeypatch):
    monkeypatch.setattr(Grid, "spread", lambda caption, rows: rows)
    tab = browser.new_page()
    for seed in range(50):
        text = odd_page(Random(seed))
        form = {"action": "parse", "text": text, "contentmodel": "wikitext", "format": "json"}
        with urlopen(wiki.api, urlencode(form).encode(), timeout=60) as response:
            tab.set_content("<!doctype html>" + json.load(response)["parse"]["text"]["*"])
        blocks = (block for part in Parser(Layout().shows).sections(text) for block in part)
        tables = [[list(map(as_seen, row)) for row in b] for b in blocks if type(b) is tuple]
        assert tables == tab.evaluate(SEEN), text


def as_seen(cell):
    paint = cell.background and f"rgb({COLOURS[cell.background]})"
    return ["".join(cell.text.split()), paint, cell.rowspan, cell.colspan]
