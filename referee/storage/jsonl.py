"""An exported log, read back."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from ...domain.entry import Entry
from ...domain.errors import StorageError
from .log import Log, MemoryLog
from .records import GENESIS, START, Head, Link, checked, decode, digest_of, entries_of
from .spool import Spool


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


class SpooledLog(Log):
    """An export on its way into a database: checked whole, but not held in memory."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._head = START
        self._lines = Spool(self._followed(lines), bytes)

    def head(self) -> Head:
        return self._head

    def read(self, after: int) -> Iterator[Link]:
        lines = enumerate(islice(self._lines, after, None), after + 1)
        return (Link(decode(line, number), line) for number, line in lines)

    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        raise StorageError("an export can't be added to while it is being imported")

    def _followed(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for link in checked(links_of(lines)):
            if link.record.final:
                self._head = Head.after(link.record)
            yield link.line
