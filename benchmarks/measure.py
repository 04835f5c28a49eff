"""Timing, and the games that are timed."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from boardgamia.api import simulate

PROGRAM = [str(Path(sys.executable).with_name("boardgamia"))]


@contextmanager
def one_core() -> Iterator[None]:
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def interleaved(
    *works: Callable[[], object], repeats: int = 7, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The median seconds of each, taking turns so that a busy spell slows them all alike."""
    seconds: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, times in zip(works, seconds, strict=True):
            gc.collect()
            start = clock()
            work()
            times.append(clock() - start)
    return [median(times) for times in seconds]


def command(*arguments: object, program: list[str] = PROGRAM) -> Callable[[], object]:
    line = [*program, *map(str, arguments)]
    return lambda: subprocess.run(line, check=True, capture_output=True)


def row(work: str, figures: str, value: float, target: str, unit: str = "x") -> None:
    """`target` is as `>= 2`."""
    sign, bound = target.split()
    met = value >= float(bound) if sign == ">=" else value <= float(bound)
    verdict = f"{value:.2f}{unit} (target {target}{unit}): {'met' if met else 'MISSED'}"
    print(f"  {work:<22} {verdict}\n  {'':<22} {figures}", flush=True)


def long_game(folder: Path, actions: int) -> Path:
    """A transcript of that many legal actions. Three Meeples never crown all four Islands."""
    path = folder / f"long-{actions}.txt"
    out = folder / f"simulated-{actions}"
    simulate(1, meeples=3, rounds=actions // 13 + 1, bots=["random"], out=out)
    lines = next(out.iterdir()).read_text(encoding="utf-8").splitlines(keepends=True)[1:]
    assert len(lines) >= actions
    path.write_text("".join(lines[:actions]), encoding="utf-8")
    return path
