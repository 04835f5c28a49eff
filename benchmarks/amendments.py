"""What the three real amendments cost the judge, and what extravagant ones cost a reader."""

import subprocess
import sys
import time
from pathlib import Path

from boardgamia.api import read_transcript, simulate

from .measure import PROGRAM, command, interleaved, one_core, row

REAL = ("land_grabbers", "a_study_in_cartography", "snakes")
# A process of its own, since a child's peak memory is known only as the greatest of all children's.
WATCHER = """
import resource, subprocess, sys
answer = subprocess.run(sys.argv[1:], check=True, capture_output=True).stdout
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, len(answer) / 1e6)
"""


def enact(name: str, rules: list[str]) -> str:
    return "\n".join(["enact", "```", f'name = "{name}"', *rules, "```"])


def table(meeples: int, *amendments: str) -> str:
    names = [f"m{n}" for n in range(meeples)]
    return "\n".join([*(f"join {n}" for n in names), f"round {' '.join(names)}", *amendments])


def extravagant() -> dict[str, tuple[str, str]]:
    """The command to measure, and the transcript of its game."""
    two = 'takes = ["a: number", "b: number"]'
    wide = [f"[actions.v{n}]\n{two}" for n in range(80)]
    never = f'{two}\nrequire.r = "a + b < 0 or sum([n for n in range(50)]) < 0"'
    barren = [
        f"[actions.v{n}]\n{never}\n" + "phase = 1\nmandatory = true" * (n < 17) for n in range(80)
    ]
    long = " or ".join(f"me.sprint == {n}" for n in range(205))
    seven = ["[actions.move]", *(f'require.r{n} = "{long}"' for n in range(7))]
    return {
        "10 wide verbs": ("legal", table(12, enact("wide", wide[:10]))),
        "80, for 250 Meeples": ("legal", table(250, enact("wide", wide))),
        "80 barren verbs": ("legal", table(250, enact("barren", barren))),
        "1 long amendment": ("show", table(2, enact("a0", seven))),
        "40 that replace it": ("show", table(2, *(enact(f"a{n}", seven) for n in range(40)))),
    }


def read_extravagant(folder: Path, program: list[str] = PROGRAM) -> None:
    for number, (work, (verb, transcript)) in enumerate(extravagant().items()):
        path, db = folder / f"{number}.txt", ("--db", str(folder / f"{number}.db"))
        path.write_text(transcript, encoding="utf-8")
        command("import", path, "--as", "game", *db, program=program)()
        line = [sys.executable, "-c", WATCHER, *program, verb, "game", "--json", *db]
        seconds, peak, size = map(float, subprocess.check_output(line).split())
        row(work, f"`{verb}` in {peak:.0f} MB, printing {size:.2f} MB", seconds, "<= 2", " s")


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
    read_extravagant(folder)
