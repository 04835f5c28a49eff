"""A game's log: what every kind can do, and the two kinds that are read from a file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import dropwhile, islice, takewhile

import msgspec

from ...domain.entry import Entry
from ...domain.errors import ConflictError, StorageError
from ...domain.state import State
from .indexes import RetryKeys
from .projection_cache import ProjectionCache
from .records import GENESIS, START, Head, Link, checked, decode, digest_of, entries_of, seal
from .spool import Spool


class Log(ABC):
    @abstractmethod
    def head(self) -> Head:
        """The end of the log, unchecked."""

    @abstractmethod
    def read(self, after: int) -> Iterator[Link]:
        """The links past that event, unchecked."""

    @abstractmethod
    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        """Add the entries, all or none. Raises ConflictError unless the log ends at `after`."""

    def __len__(self) -> int:
        return self.head().action

    def nearest_snapshot(self, action: int) -> tuple[Head, State]:
        """A place at or before that action from which to replay, and the state there."""
        return START, State()

    def check_snapshot(self, head: Head, state: State) -> str | None:
        """What is wrong with the snapshot kept for that place, given the state by replay."""
        return None

    def check_indexes(self, keys: RetryKeys, head: Head) -> Iterator[str]:
        """What is wrong with the tables kept beside it, given its retry keys up to `head`."""
        return iter(())

    def projection_cache(self, projection: str) -> ProjectionCache | None:
        """The saved copy of that projection; None if this kind of log saves none."""
        return None

    def passes_through(self, head: Head) -> bool:
        return any(Head.after(link.record) == head for link in islice(self.read(head.event - 1), 1))

    def retried(self, key: str) -> range | None:
        """The actions that were stored under a retry key."""
        numbers = [link.record.action for link in self.links() if link.record.key == key]
        return range(numbers[0], numbers[-1] + 1) if numbers else None

    def links(self, after: int = 0) -> Iterator[Link]:
        """The links past that action, checked as they are read."""
        head = self.nearest_snapshot(after)[0] if after else START
        links = checked(self.read(head.event), head)
        return dropwhile(lambda link: link.record.action <= after, links) if after else links

    def entries(self, after: int = 0) -> Iterator[Entry]:
        return entries_of(self.links(after))

    def state(self, action: int) -> State:
        """The state just after that action."""
        head, state = self.nearest_snapshot(action)
        for entry in islice(entries_of(checked(self.read(head.event), head)), action - head.action):
            state.advance(entry)
        return state

    def links_after_event(self, event: int) -> Iterator[Link]:
        """Checked like `links`, from the start of the action that the next event belongs to."""
        following = next(self.read(event), None)
        if following is None:
            return iter(())
        links = self.links(following.record.action - 1 if event else 0)
        return dropwhile(lambda link: link.record.event <= event, links)

    def links_until(self, action: int) -> Iterator[Link]:
        return takewhile(lambda link: link.record.action <= action, self.links())


class MemoryLog(Log):
    """A log read from a file. A transcript's entries are sealed only if a digest is asked for."""

    def __init__(self, entries: Iterable[Entry] = (), links: Iterable[Link] = ()) -> None:
        self._entries = list(entries)
        self._links = list(links)

    def __len__(self) -> int:
        return len(self._entries)

    def head(self) -> Head:
        self._seal()
        return self._sealed_to()

    def read(self, after: int) -> Iterator[Link]:
        self._seal()
        return islice(self._links, after, None)

    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        if after != self.head():
            raise ConflictError("the game has moved on")
        self._entries += entries
        self._seal(datetime.now(UTC), key)

    def entries(self, after: int = 0) -> Iterator[Entry]:
        return islice(self._entries, after, None)

    def state(self, action: int) -> State:
        state = State()
        for entry in islice(self._entries, action):
            state.advance(entry)
        return state

    def _sealed_to(self) -> Head:
        return Head.after(self._links[-1].record) if self._links else START

    def _seal(self, recorded: datetime | None = None, key: str | None = None) -> None:
        head = self._sealed_to()
        self._links += seal(self._entries[head.action :], head, recorded, key)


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


def read_export(lines: Iterable[bytes]) -> MemoryLog:
    links = list(checked(links_of(lines)))
    return MemoryLog(entries_of(links), links)


class SpooledLog(Log):
    """An export on its way into a database: checked whole, but not held in memory."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._head = START
        self._lines = Spool(self._checked_lines(lines), bytes)

    def head(self) -> Head:
        return self._head

    def read(self, after: int) -> Iterator[Link]:
        lines = enumerate(islice(self._lines, after, None), after + 1)
        return (Link(decode(line, number), line) for number, line in lines)

    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        raise StorageError("an export can't be added to while it is being imported")

    def _checked_lines(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for link in checked(links_of(lines)):
            if link.record.final:
                self._head = Head.after(link.record)
            yield link.line
