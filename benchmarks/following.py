"""What a day of `follow` costs, beside its first run and beside a history a tenth as long."""

import csv
import sys
import time
from pathlib import Path
from unittest.mock import patch

from boardgamia.api import follow
from boardgamia.referee.follow import following

from .measure import one_core, row

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from invented_wiki import API, InventedWiki
from kept import Kept
from trackers import templated

NEW_EDITS = 5


def run(folder: Path) -> None:
    kept, wiki = Kept(templated, seed=1).crowd(12), InventedWiki()
    pasted = 0

    def day(revisions: int) -> float:
        """The CPU seconds of a run, once the page has so many revisions."""
        nonlocal pasted
        wiki.catch_up(kept.play(revisions - len(kept.pages)))
        with (folder / "paste.csv").open("w", newline="") as file:
            rows = kept.rolls[max(0, pasted - 3) :]
            csv.writer(file).writerows([["id", "time", "name", "comment", "result"], *rows])
        pasted = len(kept.rolls)
        wiki.asked.clear()
        start = time.process_time()
        follow(folder / "game", API, page="Tracker", rolls=folder / "paste.csv", fetch=wiki)
        return time.process_time() - start

    with one_core():
        first, next_day = day(1_000), day(1_000 + NEW_EDITS)
        figures = f"{next_day:.2f} s, beside a first run of {first:.1f} s"
        row("5 new edits after 1,000", figures, next_day / first, "<= 0.1")
        row("  requests", "with no referee page", len(wiki.asked), "<= 3", "")
        with patch.object(following, "viewer", return_value=""):
            short = day(1_000 + 2 * NEW_EDITS)
            day(10_000)
            long = day(10_000 + NEW_EDITS)
        figures = f"{long:.2f} s, beside {short:.2f} s after 1,000"
        row("  after 10,000, with no viewer", figures, long / short, "<= 2")
