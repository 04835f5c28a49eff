"""An exported log, read back."""

from collections.abc import Iterable, Iterator

import msgspec

from .log import MemoryLog
from .records import GENESIS, Link, checked, decode, digest_of, entries_of


def links_of(lines: Iterable[bytes]) -> Iterator[Link]:
    """The links that the lines hold, unchecked."""
    previous = GENESIS
    for number, line in enumerate(filter(None, map(bytes.strip, lines)), 1):
        record = decode(line, number)
        if digest_of(previous, line) != record.digest:
            # A JSON tool may have respaced the line, or sorted its keys, and changed nothing.
            line = msgspec.json.encode(record)
        previous = record.digest
        yield Link(record, line)


def read(lines: Iterable[bytes]) -> MemoryLog:
    links = list(checked(links_of(lines)))
    return MemoryLog(entries_of(links), links)
