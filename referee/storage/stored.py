"""One game's log in a database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, cast

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from ...domain.entry import Entry
from ...domain.errors import (
    ConflictError,
    DamagedError,
    NotFoundError,
    StorageError,
    UnknownOutcomeError,
)
from ...domain.state import State
from . import snapshots
from .backend import Row, Statement
from .database import Database
from .indexes import Indexes, RetryKeys
from .log import Log
from .projection_cache import ProjectionCache, discarding
from .records import FIRST_FORMAT, START, Head, Link, Record, seal
from .snapshots import DueSnapshots
from .spool import Spool

FIRST_PAGE, LARGEST_PAGE = 128, 4096


class Batch:
    """The rows for these links, and what follows from them. It holds few of them in memory.

    `opening` gives the state before the first, and is called only if a snapshot falls due.
    """

    def __init__(self, game: str, links: Iterable[Link], opening: Callable[[], State]) -> None:
        self.keys = RetryKeys()
        self.snapshots = DueSnapshots(opening)
        self.format = FIRST_FORMAT
        self._last: Record | None = None
        self.rows = Spool(self._rows(game, links), Row)

    @property
    def head(self) -> Head | None:
        """Where the log will end; None if the batch is empty."""
        return Head.after(self._last) if self._last else None

    def _rows(self, game: str, links: Iterable[Link]) -> Iterator[Row]:
        for link in links:
            self._last = record = link.record
            self.keys.add(record)
            self.snapshots.add(record)
            self.format = max(self.format, record.format)
            yield Row(game, record.event, record.data.topic, link.line)


class StoredLog(Log):
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name
        self._indexes = Indexes(database, name)

    def _select(self, **bounds: Any) -> Iterator[Link]:
        with self._database.guarded():
            return cast(
                "Iterator[Link]", self._database.application.events.get(self._name, **bounds)
            )

    def _snapshots(self) -> AggregateRecorder:
        store = self._database.application.snapshots
        assert store
        return store.recorder

    def head(self) -> Head:
        for link in self._select(desc=True, limit=1):
            if not link.record.final:
                cause = f"the log stops in the middle of action {link.record.action}"
                raise DamagedError(link.record.event + 1, cause)
            return Head.after(link.record)
        return START

    def read(self, after: int) -> Iterator[Link]:
        size = FIRST_PAGE
        while True:
            count = 0
            # From the start, take rows numbered below 1 too: they are damage, and must show.
            for link in self._select(gt=after or None, limit=size):
                count += 1
                yield link
            if count < size:
                return
            after, size = link.record.event, min(size * 2, LARGEST_PAGE)

    def nearest_snapshot(self, action: int) -> tuple[Head, State]:
        with self._database.guarded():
            rows = self._snapshots().select_events(self._name, lte=action, desc=True, limit=1)
        for row in rows:
            snapshot = snapshots.decode(row.state) if row.topic == snapshots.TOPIC else None
            if snapshot and snapshot.head.action <= action and self.passes_through(snapshot.head):
                return snapshot.head, snapshot.state
        return START, State()

    def passes_through(self, head: Head) -> bool:
        links = self._select(gt=head.event - 1, limit=1)
        return any(Head.after(link.record) == head for link in links)

    def check_snapshot(self, head: Head, state: State) -> str | None:
        if head.action % snapshots.EVERY:
            return None
        with self._database.guarded():
            rows = self._snapshots().select_events(self._name, gt=head.action - 1, lte=head.action)
        for row in rows:
            right = snapshots.Snapshot(head, state)
            if row.topic == snapshots.TOPIC and snapshots.decode(row.state) != right:
                return f"the snapshot at action {head.action} disagrees with replay"
        return None

    def check_indexes(self, keys: RetryKeys, head: Head) -> Iterator[str]:
        return self._indexes.faults(keys, head)

    def rebuild_indexes(self) -> None:
        keys, head = RetryKeys(), START
        for link in self.links():
            keys.add(link.record)
            head = Head.after(link.record)
        cached = discarding(self._database, self._name)
        self._write([], [*self._indexes.rebuilding(keys, head), *cached])

    def delete(self) -> None:
        """Delete the log and all that is kept beside it, in one transaction."""
        events = f"DELETE FROM {self._database.events_table} WHERE originator_id=?"
        cached = discarding(self._database, self._name)
        self._write([], [(events, (self._name,)), *self._indexes.ending(), *cached])

    def projection_cache(self, projection: str) -> ProjectionCache:
        return ProjectionCache(self._database, self._name, projection)

    def retried(self, key: str) -> range | None:
        return self._indexes.retried(key)

    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        self.extend(seal(entries, after, datetime.now(UTC), key), after)

    def extend(self, links: Iterable[Link], after: Head | None) -> None:
        """Store sealed links in one transaction. With no `after`, they make a new game."""
        batch = Batch(self._name, links, lambda: self.state(after.action) if after else State())
        if after is None:
            self._database.create()  # Only now, so that links which fail leave no database behind.
        also = self._indexes.starting() if after is None else self._indexes.continuing(after)
        also += self._indexes.adding(batch.keys)
        if batch.format > FIRST_FORMAT:
            also += self._database.marking(batch.format)
        try:
            self._write(batch.rows, also)
        except UnknownOutcomeError as unknown:
            self._check_commit(unknown, batch.head)
        except ConflictError:
            if after and not self._database.holds(self._name):
                raise NotFoundError(f"the game {self._name} has been deleted") from None
            raise
        self._save_snapshots(batch.snapshots.taken)

    def _write(self, rows: Iterable[Row], also: list[Statement]) -> None:
        with self._database.guarded():
            # Not through the library's EventStore, which would gather them all in a list.
            self._database.application.recorder.insert_events(cast("Any", rows), also=also)

    def _check_commit(self, unknown: UnknownOutcomeError, head: Head | None) -> None:
        """Find out what became of a COMMIT that got no reply. Returns if it went through."""
        try:
            self._database.await_writers()  # It may still be on its way.
            stored = self.passes_through(head) if head else self._database.holds(self._name)
        except StorageError:
            raise unknown from None
        if not stored:
            raise StorageError(f"the connection to {self._database.where} broke; try again")

    def _save_snapshots(self, due: dict[int, bytes]) -> None:
        rows = [StoredEvent(self._name, at, snapshots.TOPIC, data) for at, data in due.items()]
        if rows:
            # The actions are safe by now, and a missing snapshot only costs time.
            with suppress(StorageError), self._database.guarded():
                self._snapshots().insert_events(rows)
