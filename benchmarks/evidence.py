"""`reconstruct` on a long history, beside merely parsing its revisions; and on slips."""

import json
import sys
import time
from collections import Counter
from contextlib import chdir
from pathlib import Path

import mwparserfromhell

from .measure import command, one_core, row
from .scale import peak_mb

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from habits import BUNDLED, Habits
from kept import Kept
from trackers import templated

SAMPLE = 100  # Revisions for the parser, evenly spread. They are all of one size.
SLIPS = 300  # Each in a game of its own, half of them with rolls.


def run(folder: Path) -> None:
    kept = Kept(templated, seed=1).crowd(12).play(999)
    texts = [text for _, _, text in kept.pages[:: len(kept.pages) // SAMPLE]]
    with one_core():
        start = time.perf_counter()
        for text in texts:
            mwparserfromhell.parse(text)
        parsing = (time.perf_counter() - start) / len(texts)
        history, rolls = kept.save(folder)
        each = _timed("1,000 revisions", parsing, "<= 2", history, "--rolls", rolls)
        _timed("  without rolls", parsing, "<= 10", history)
        peak = peak_mb("reconstruct", history, "--rolls", rolls)
        row("  memory", "peak resident, with rolls", peak, "<= 200", " MB")
        kept.play(9_000).save(folder)
        _timed("10,000, against 1,000", each, "<= 1.1", history, "--rolls", rolls)
    with one_core(), chdir(folder):
        for name, amendments in (("A slip", ()), ("  under three amendments", BUNDLED)):
            games = (Habits(seed, seed % 2, amendments) for seed in range(SLIPS))
            seconds = sorted(_verdict_time(game.keep(1, slips=1)) for game in games)
            row(name, "99th percentile", seconds[SLIPS * 99 // 100 - 1], "<= 2", " s")
            row("  at worst", f"of {SLIPS}", seconds[-1], "<= 10", " s")
            vandalised = Habits(1, amendments=amendments)
            vandalised.edit(*(f"set square.{n} black" for n in range(1, 400)), by="Vandal")
            row("  a blackened board", "399 Squares", _verdict_time(vandalised), "<= 2", " s")


def _verdict_time(game: Habits) -> float:
    """For a history that ends at the slip: an opening, a round, and the slip."""
    del game.pages[3:]
    start = time.process_time()
    game.judged()
    return time.process_time() - start


def _timed(work: str, beside: float, target: str, *arguments: object) -> float:
    start = time.perf_counter()
    done = command("reconstruct", *arguments, "--json")()
    verdicts = Counter(edit["verdict"] for edit in json.loads(done.stdout)["revisions"])
    each = (time.perf_counter() - start) / verdicts.total()
    figures = f"{each * 1e3:.1f} ms a revision, beside {beside * 1e3:.1f} ms; {dict(verdicts)}"
    row(work, figures, each / beside, target)
    return each
