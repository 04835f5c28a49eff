"""Tells whoever ran a command that writes whether it was stored, whatever else goes wrong."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ...api import StorageError, UnknownOutcomeError
from .output import warn


@contextmanager
def storing(retry: str, *, again: bool = False) -> Iterator[None]:
    """Around the write. `retry` says how to try it safely; `again`, that this may be a retry."""
    try:
        yield
    except UnknownOutcomeError as error:
        raise UnknownOutcomeError(f"unknown: {retry}\n{error}") from None
    except StorageError as error:
        raise StorageError(f"not stored{' by this try' if again else ''}: {error}") from None
    except KeyboardInterrupt:
        warn(f"unknown: {retry}", "stopped")
        raise


@contextmanager
def reporting(stored: str) -> Iterator[None]:
    """Around the report of a write that succeeded, which no failure here may disguise."""
    try:
        yield
        sys.stdout.flush()
    except (OSError, StorageError) as error:
        _flush_or_discard(sys.stdout)
        with suppress(OSError):
            warn(f"{stored}, but the result couldn't be shown: {error}", "stored")
        _flush_or_discard(sys.stderr)


def _flush_or_discard(stream: TextIO) -> None:
    """Python flushes again as it exits, and a failure then would change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
