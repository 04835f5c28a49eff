"""The simulation report in a browser."""

from functools import cache
from pathlib import Path

import pytest
from helpers import DEMO

from boardgamia.api import open_file, read_transcript, report_page, simulate

RUNS = {
    "setting": lambda: simulate(14, meeples=2, rounds=7, compare={"dice.blue-white": "9/9"}),
    "proposal": lambda: simulate(2, rounds=2, propose="snakes", start=open_file(DEMO), at=43),
    "alone": lambda: simulate(2, rounds=9),
}


@cache
def played(run):
    return RUNS[run]()


def show(page, report, width):
    Path("report.html").write_text(report_page(report), "utf-8")
    page.set_viewport_size({"width": width, "height": 640})
    page.goto(Path("report.html").resolve().as_uri())


@pytest.mark.parametrize("width", [320, 1280])
@pytest.mark.parametrize(
    "run",
    ["setting", *(pytest.param(run, marks=pytest.mark.slow) for run in ("proposal", "alone"))],
)
def test_it_opens_with_the_answer_and_fits(page, run, width):
    report = played(run)
    show(page, report, width)
    sentences = [sentence.replace("`", "") for sentence in report.sentences()]
    assert page.locator(".lead p, .lead li").all_inner_texts() == sentences
    answer = page.locator(".answer").bounding_box()
    assert answer["y"] + answer["height"] < 640
    too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
    assert page.locator("html, .card, th, td").evaluate_all(too_wide) == 0


def test_the_table_stresses_what_changed_and_no_more(page):
    report = played("setting")
    show(page, report, 390)
    bold = (
        "all => all.filter(one => getComputedStyle(one).fontWeight > 400).map(one => one.innerText)"
    )
    changed = [measure.title for measure in report.measures if measure.changed]
    assert page.locator("th[scope=row]").evaluate_all(bold) == changed
    assert "Kittens: reached" in changed
    retreat = page.locator("tr", has_text="retreat").locator("td:not(.bars)")
    assert retreat.all_inner_texts() == ["always 0"] * 2 + ["same in 14 games"]
    assert "Compared dice.blue-white=9/9" in page.locator(".legend").first.inner_text()


@pytest.mark.slow
def test_a_games_name_stays_text(page):
    name = "<img src=x>`" + "w" * 80
    show(page, simulate(1, rounds=1, start=read_transcript("join Ann", name)), 320)
    assert name in page.locator(".played").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
