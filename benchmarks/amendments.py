"""What the three real amendments cost the judge."""

import time
from pathlib import Path

from boardgamia.api import read_transcript, simulate

from .measure import interleaved, one_core, row

REAL = ("land_grabbers", "a_study_in_cartography", "snakes")


def played(folder: Path, amendments: tuple[str, ...]) -> tuple[int, list[str]]:
    """How many actions random bots took, and their transcripts."""
    report = simulate(5, bots=["random"], enact=amendments, out=folder)
    assert not report.stuck
    return report.actions, [path.read_text(encoding="utf-8") for path in folder.iterdir()]


def run(folder: Path) -> None:
    plain_actions, plain = played(folder / "plain", ())
    amended_actions, amended = played(folder / "amended", REAL)
    with one_core():
        without, under = interleaved(
            lambda: list(map(read_transcript, plain)),
            lambda: list(map(read_transcript, amended)),
            clock=time.process_time,
        )
    usual, rate = plain_actions / without, amended_actions / under
    figures = f"{rate:,.0f} actions a CPU second; {usual:,.0f} with no amendment"
    row("judge, all three", figures, rate / usual, ">= 0.334")
