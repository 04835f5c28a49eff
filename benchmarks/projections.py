"""What kept projections cost to read as a game grows, and what their readers cost a writer."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from boardgamia.api import Game, Store

from .measure import interleaved, long_game, row

IN_FLIGHT = 20
READS: dict[str, Callable[[Game], object]] = {
    "a page of actions": lambda game: game.log(after=game.actions // 200 * 100, limit=100),
    "the Royal Hand": Game.royal_hand,
    "blame, a quiet fact": lambda game: game.blame("rule.must-move"),
}


def run(folder: Path, longest: int = 100_000) -> None:
    lines = long_game(folder, longest + 50).read_text(encoding="utf-8").splitlines(keepends=True)
    with Store(folder / "games.db") as store:

        def stored(name: str, actions: int) -> Game:
            """Half-way between two bookmarks, as the average read finds a game."""
            (folder / "game.txt").write_text("".join(lines[: actions + 50]), encoding="utf-8")
            return store.import_file(folder / "game.txt", name)

        small, large = stored("small", 1_000), stored("large", longest)
        for work, read in READS.items():
            (first,) = interleaved(partial(read, large), repeats=1)
            read(small)
            few, many = interleaved(partial(read, small), partial(read, large), repeats=21)
            figures = f"{many * 1e3:.1f} ms in {longest:,}; {few * 1e3:.1f} ms in 1,000"
            row(work, f"{figures}; {first:.1f} s to build", many / few, "<= 2")
        _write_among_reads(stored("busy", 10_000))
        _labels(large)


def _write_among_reads(game: Game) -> None:
    write = partial(game.do, "rule other-number any")
    reads = list(READS.values())
    for read in reads:
        read(game)
    (alone,) = interleaved(write)
    seconds = []
    with ThreadPoolExecutor(IN_FLIGHT) as pool:
        for _ in range(7):
            flying = [pool.submit(reads[n % len(reads)], game) for n in range(IN_FLIGHT)]
            start = time.perf_counter()
            write()
            seconds.append(time.perf_counter() - start)
            for reading in flying:
                reading.result()
    busy = median(seconds)
    figures = f"{busy * 1e3:.1f} ms; alone {alone * 1e3:.1f} ms"
    row("a write among 20 reads", figures, busy / alone, "<= 20")


def _labels(game: Game) -> None:
    line, labels = "rule other-number any", count()
    action = game.do(f"@here {line}").action
    plain, noted, labelled, by_number, by_label = interleaved(
        partial(game.do, line),
        partial(game.do, f"{line} -- ask @Ann"),
        lambda: game.do(f"@l{next(labels)} {line}"),
        partial(game.show, action),
        partial(game.show, "@here"),
    )
    for work, cost, without in (
        ("do, @ in its note", noted, plain),
        ("do, with a label", labelled, plain),
        ("show --at @label", by_label, by_number),
    ):
        figures = f"{cost * 1e3:.1f} ms; without {without * 1e3:.1f} ms"
        row(work, figures, (cost - without) * 1e3, "<= 5", " ms more")
