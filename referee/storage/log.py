"""One game's log, wherever it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import dropwhile, islice, takewhile

from ...domain.entry import Entry
from ...domain.errors import ConflictError
from ...domain.state import State
from .indexes import RetryKeys
from .kept import Shelf
from .records import START, Head, Link, checked, entries_of, seal


class Log(ABC):
    @abstractmethod
    def head(self) -> Head:
        """Where the log ends, as it claims: reading it is what checks that."""

    @abstractmethod
    def read(self, after: int) -> Iterator[Link]:
        """The links past that event, unchecked."""

    @abstractmethod
    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        """All or none, and only if the log still ends at `after`; else ConflictError."""

    def __len__(self) -> int:
        return self.head().action

    def shortcut(self, action: int) -> tuple[Head, State]:
        """A place at or before that action from which to replay, and the state there."""
        return START, State()

    def check_shortcut(self, head: Head, state: State) -> str | None:
        """What is wrong with the shortcut kept for that place, given the state by replay."""
        return None

    def check_indexes(self, keys: RetryKeys, head: Head) -> Iterator[str]:
        """What is wrong with the tables kept beside it, given its retry keys up to `head`."""
        return iter(())

    def shelf(self, projection: str) -> Shelf | None:
        """Where that projection is kept, if this log keeps any."""
        return None

    def passes_through(self, head: Head) -> bool:
        return any(Head.after(link.record) == head for link in islice(self.read(head.event - 1), 1))

    def retried(self, key: str) -> range | None:
        """The actions that were stored under a retry key."""
        numbers = [link.record.action for link in self.links() if link.record.key == key]
        return range(numbers[0], numbers[-1] + 1) if numbers else None

    def links(self, after: int = 0) -> Iterator[Link]:
        """The links past that action, checked as they are read."""
        head = self.shortcut(after)[0] if after else START
        links = checked(self.read(head.event), head)
        return dropwhile(lambda link: link.record.action <= after, links) if after else links

    def entries(self, after: int = 0) -> Iterator[Entry]:
        return entries_of(self.links(after))

    def state(self, action: int) -> State:
        """The state just after that action."""
        head, state = self.shortcut(action)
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
