"""One write to a log, worked out in full before the database is locked for it."""

from collections.abc import Callable, Iterable, Iterator

from ...domain.state import State
from .backend import Row
from .indexes import RetryKeys
from .records import FIRST_FORMAT, Head, Link, Record
from .snapshots import Due
from .spool import Spool


class Batch:
    """The rows for these links, and what follows from them. It holds few of them in memory.

    `opening` gives the state before the first, and is called only if a snapshot falls due.
    """

    def __init__(self, game: str, links: Iterable[Link], opening: Callable[[], State]) -> None:
        self.keys = RetryKeys()
        self.snapshots = Due(opening)
        self.format = FIRST_FORMAT
        self._last: Record | None = None
        self.rows = Spool(self._filed(game, links), Row)

    @property
    def head(self) -> Head | None:
        """None if it is empty."""
        return Head.after(self._last) if self._last else None

    def _filed(self, game: str, links: Iterable[Link]) -> Iterator[Row]:
        for link in links:
            self._last = record = link.record
            self.keys.add(record)
            self.snapshots.add(record)
            self.format = max(self.format, record.format)
            yield Row(game, record.event, record.data.topic, link.line)
