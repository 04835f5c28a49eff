"""How time and memory grow with the size of a game, or the number of games."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from boardgamia.api import Store

from .measure import PROGRAM, command, interleaved, long_game, one_core, row

# From a small parent, since a child starts out with its parent's peak.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def peak_mb(*arguments: object) -> float:
    peak = int(
        subprocess.check_output([sys.executable, "-c", PEAK, *PROGRAM, *map(str, arguments)])
    )
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def import_and_export(folder: Path, transcript: Path) -> None:
    db, exported = ("--db", folder / "memory.db"), folder / "memory.jsonl"
    peaks = {"import of a transcript": peak_mb("import", transcript, "--as", "g", *db)}
    command("export", "g", "-o", exported, *db)()
    peaks["of jsonl"] = peak_mb("import", exported, "--as", "restored", *db)
    peaks["csv export"] = peak_mb("export", "g", "-o", folder / "memory.csv", *db)
    figures = "; ".join(f"{work} {peak:.0f} MB" for work, peak in peaks.items())
    row("memory, 100,000", figures, max(peaks.values()), "<= 150", " MB")


def run(folder: Path) -> None:
    db = ("--db", folder / "games.db")
    longest = long_game(folder, 1_000_000).read_text(encoding="utf-8").splitlines(keepends=True)
    for size in (1_000, 10_000, 100_000, 1_000_000):
        (folder / f"{size}.txt").write_text("".join(longest[:size]), encoding="utf-8")
        command("import", folder / f"{size}.txt", "--as", f"g{size}", *db)()
    del longest

    with one_core():
        with Store(db[1]) as store:
            # 99 actions past a snapshot is the slowest place there is.
            points = [(1_000, 999), (100_000, 99), (100_000, 50_099), (100_000, 99_999)]
            small, *large = interleaved(
                *(partial(store.game(f"g{size}").show, at) for size, at in points), repeats=51
            )
        figures = (
            f"slowest of three places {max(large) * 1e3:.1f} ms; in 1,000 {small * 1e3:.1f} ms"
        )
        row("show --at, 100,000", figures, max(large) / small, "<= 1.5")
        small, whole = interleaved(
            *(command("show", f"g{n}", "--at", n - 1, *db) for n in (1_000, 100_000))
        )
        row(
            "  whole process",
            f"{whole * 1e3:.0f} ms; {small * 1e3:.0f} ms",
            whole / small,
            "<= 1.5",
        )

        for work, game in (
            ("impact, 10,000", ("g10000", *db)),
            ("  from a file", (folder / "10000.txt",)),
        ):
            impact, audit = interleaved(command("impact", *game, 5), command("audit", *game))
            row(
                work,
                f"of the first move {impact:.2f} s; audit {audit:.2f} s",
                impact / audit,
                "<= 4",
            )

        sizes = (100_000, 1_000_000)
        for work, games in (
            ("audit, 1,000,000", [(f"g{size}", *db) for size in sizes]),
            ("  from a file", [(folder / f"{size}.txt",) for size in sizes]),
        ):
            tenth, whole = interleaved(*(command("audit", *game) for game in games), repeats=3)
            row(work, f"{whole:.1f} s; 100,000 in {tenth:.2f} s", whole / tenth / 10, "<= 1.2")
    row("  memory, stored", "peak resident", peak_mb("audit", "g1000000", *db), "<= 300", " MB")

    import_and_export(folder, folder / "100000.txt")

    few, many = (
        peak_mb("simulate", "--games", n, "--rounds", 3, "--jobs", 2) for n in (500, 10_000)
    )
    row(
        "simulate's memory",
        f"10,000 games {many:.0f} MB; 500 games {few:.0f} MB",
        many / few,
        "<= 1.1",
    )
