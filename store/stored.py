"""One game's log in a database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, cast

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from ..domain.entry import Entry
from ..domain.errors import DamagedError, StorageError
from ..domain.state import State
from . import snapshots
from .backend import Statement
from .database import Database
from .log import Log
from .records import START, Head, Link, seal

FIRST_PAGE, LARGEST_PAGE = 128, 4096


class StoredLog(Log):
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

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

    def shortcut(self, action: int) -> tuple[Head, State]:
        with self._database.guarded():
            rows = self._snapshots().select_events(self._name, lte=action, desc=True, limit=1)
        for row in rows:
            snapshot = snapshots.decode(row.state) if row.topic == snapshots.TOPIC else None
            if snapshot and snapshot.head.action <= action and self._reached(snapshot.head):
                return snapshot.head, snapshot.state
        return START, State()

    def _reached(self, head: Head) -> bool:
        """Whether this log passes through that place."""
        links = self._select(gt=head.event - 1, limit=1)
        return any(Head.after(link.record) == head for link in links)

    def check_shortcut(self, head: Head, state: State) -> str | None:
        if head.action % snapshots.EVERY:
            return None
        with self._database.guarded():
            rows = self._snapshots().select_events(self._name, gt=head.action - 1, lte=head.action)
        for row in rows:
            right = snapshots.Snapshot(head, state)
            if row.topic == snapshots.TOPIC and snapshots.decode(row.state) != right:
                return f"the snapshot at action {head.action} disagrees with replay"
        return None

    def retried(self, key: str) -> range | None:
        sql = (
            "SELECT first_action, last_action FROM boardgamia_retries WHERE game=? AND retry_key=?"
        )
        for first, last in self._database.query((sql, (self._name, key))):
            return range(first, last + 1)
        return None

    def append(self, entries: Sequence[Entry], after: Head, key: str | None = None) -> None:
        self.extend(seal(entries, after, datetime.now(UTC), key), after)

    def extend(self, links: Iterable[Link], after: Head | None) -> None:
        """Store sealed links in one transaction. With no `after`, they make a new game."""
        batch = list(links)
        due = {}
        if any(link.record.action % snapshots.EVERY == 0 for link in batch):
            due = snapshots.take(batch, self.state(after.action) if after else State())
        also = _retry_keys(self._name, batch)
        if after is None:
            also.insert(0, ("INSERT INTO boardgamia_games VALUES (?)", (self._name,)))
        try:
            with self._database.guarded():
                filed: Any = [(self._name, link) for link in batch]
                self._database.application.events.put(filed, also=also)
        except StorageError as error:
            # A connection can drop after the commit. Our own digest there means it went through.
            if not (batch and after and self._went_through(batch[-1])):
                raise error from None
        self._keep(due)

    def _went_through(self, last: Link) -> bool:
        try:
            return self._reached(Head.after(last.record))
        except StorageError:
            return False

    def _keep(self, due: dict[int, bytes]) -> None:
        rows = [StoredEvent(self._name, at, snapshots.TOPIC, data) for at, data in due.items()]
        if rows:
            # The actions are safe by now, and a missing snapshot only costs time.
            with suppress(StorageError), self._database.guarded():
                self._snapshots().insert_events(rows)


def _retry_keys(game: str, links: Sequence[Link]) -> list[Statement]:
    spans: dict[str, list[int]] = {}
    for link in links:
        if (key := link.record.key) is not None:
            spans.setdefault(key, [link.record.action] * 2)[1] = link.record.action
    sql = "INSERT INTO boardgamia_retries VALUES (?,?,?,?)"
    return [(sql, (game, key, *span)) for key, span in spans.items()]
