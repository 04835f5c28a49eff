"""How rightly `reconstruct` judges invented games that are kept with players' habits."""

import sys
from collections import Counter
from contextlib import chdir
from itertools import count, cycle, product
from pathlib import Path

from .measure import row

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from habits import BUNDLED, Habits

INNOCENT, SLIPS = 5_000, 300


def run(folder: Path) -> None:
    tally: Counter[str] = Counter()
    kinds = cycle(product((True, False), ((), BUNDLED)))
    with chdir(folder):
        for seed, (rolls, amendments) in zip(count(), kinds):
            if tally["innocent"] >= INNOCENT and tally["slips"] >= SLIPS:
                break
            tally += Habits(seed, rolls, amendments).keep(60, slips=0.1).judged()[1]
    innocent = f"of {tally['innocent']:,} innocent edits in {seed} games"
    explained = 100 - 100 * (tally["unexplained"] + tally["accused"]) / tally["innocent"]
    row("accused", innocent, tally["accused"], "<= 0", "")
    row("explained", innocent, explained, ">= 99", "%")
    row("actions invented", innocent, tally["invented"], "<= 0", "")
    caught = 100 * tally["caught"] / tally["slips"]
    row("slips called foul", f"of {tally['slips']}, on the right edit", caught, ">= 99", "%")
