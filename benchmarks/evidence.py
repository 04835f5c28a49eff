"""`reconstruct` on a long history, beside merely parsing each of its revisions."""

import json
import sys
import time
from collections import Counter
from pathlib import Path

import mwparserfromhell

from .measure import command, one_core, row
from .scale import peak_mb

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from kept import Kept
from trackers import templated

SAMPLE = 100  # Revisions for the parser, evenly spread. They are all of one size.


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


def _timed(work: str, beside: float, target: str, *arguments: object) -> float:
    start = time.perf_counter()
    done = command("reconstruct", *arguments, "--json")()
    verdicts = Counter(edit["verdict"] for edit in json.loads(done.stdout)["revisions"])
    each = (time.perf_counter() - start) / verdicts.total()
    figures = f"{each * 1e3:.1f} ms a revision, beside {beside * 1e3:.1f} ms; {dict(verdicts)}"
    row(work, figures, each / beside, target)
    return each
