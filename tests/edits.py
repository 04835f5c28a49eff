"""A small invented game on a wiki, and what `reconstruct` makes of its edits."""

from kept import Kept
from trackers import templated

from boardgamia.api import reconstruct

MOVES = "Ann: move small 1 3; Ann: move medium 2 4; Ann: move big 3 5"
SPREAD = "; ".join(
    f"set {name}.{token}.position {at}"
    for name, places in {"Ann": (10, 20, 30), "Bob": (40, 50, 60), "Cy": (70, 80, 110)}.items()
    for token, at in zip(("small", "medium", "big"), places, strict=True)
)


def table(*setup, render=templated):
    """Two revisions, after which Ann is Current."""
    kept = Kept(render)
    kept.edit("join Ann; join Bob; join Cy", SPREAD, *setup)
    kept.edit("round Ann=1 Bob=2 Cy=3")
    return kept


def heard(kept, rolls=True, **options):
    history, log = kept.save()
    return reconstruct(history, rolls=log if rolls else None, **options)


def showing(kept, *cells, by="Ann", minutes=5):
    """Save the page with those cells changed by hand, and wait so long before the next edit."""
    return kept.edit(*(f"set {cell}" for cell in cells), by=by, hours=minutes / 60)
