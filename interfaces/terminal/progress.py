"""Progress, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

import click

from .output import warn


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar at a terminal; elsewhere a line every few seconds. Call it after each item."""
    if sys.stderr.isatty():
        with click.progressbar(count(), total, label, show_pos=True, file=sys.stderr) as bar:
            yield lambda _: bar.update(1)
        return
    due = time.monotonic() + 2

    def tell(done: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            warn(f"{done:,}{f' of {total:,}' if total else ''} {label.lower()}", "progress")
            due = time.monotonic() + 5

    yield tell
