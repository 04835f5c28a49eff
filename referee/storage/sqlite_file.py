"""Connections to an SQLite file, which this user may be able to read but not write."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from eventsourcing.persistence import OperationalError
from eventsourcing.sqlite import SQLiteConnection, SQLiteDatastore

from .backend import LOCK_TIMEOUT

_WITHOUT_SIDE_FILES = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
Answer = TypeVar("Answer")
Question = Callable[[sqlite3.Connection], Answer]


class Datastore(SQLiteDatastore):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path.as_uri()}?mode=rw",
            lock_timeout=LOCK_TIMEOUT,
            pool_timeout=LOCK_TIMEOUT,
            originator_id_type="text",
        )
        self._path = path
        self._writable = _writable(path)

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        if not self._writable and not _writable(self._path):
            raise OperationalError("the file or its folder is readonly for this user")
        with super().get_connection(commit=commit) as connection:
            connection._sqlite_conn.row_factory = sqlite3.Row  # The library reads columns by name.
            if commit:
                # Some builds default to less, and would lose an acknowledged action to a power cut.
                connection.cursor().execute("PRAGMA synchronous=FULL")
            yield connection

    def read(self, ask: Question[Answer]) -> Answer:
        if not self._writable:
            return read_once(self._path, ask)
        with self.get_connection(commit=False) as connection:
            connection._sqlite_conn.row_factory = None  # Tuples are quicker.
            return ask(connection._sqlite_conn)


def connect(path: Path, how: str) -> closing[sqlite3.Connection]:
    uri = f"{path.as_uri()}?{how}"
    return closing(sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT, isolation_level=None))


def read_once(path: Path, ask: Question[Answer]) -> Answer:
    """Ask in one transaction, on a connection of its own.

    Even a reader makes files beside a WAL database. One who can't must call it immutable, and
    then takes no lock and sees no change. So the answer counts only if no writer came meanwhile.
    """
    if _writable(path):
        return _ask(path, "mode=rw", ask)
    deadline = time.monotonic() + LOCK_TIMEOUT
    while time.monotonic() < deadline:
        before = _at_rest(path)
        try:
            answer = _ask(path, "mode=ro&immutable=1" if before else "mode=ro", ask)
        except sqlite3.DatabaseError as error:
            # A writer that is arriving or leaving has only some of its files in place.
            passing = error.sqlite_errorcode & 0xFF in _WITHOUT_SIDE_FILES and not before
            if not passing and _at_rest(path) == before:
                raise
        else:
            if not before or _at_rest(path) == before:
                return answer
        time.sleep(0.01)
    raise OperationalError("it can't be read beside its -wal file without leave to write there")


def _ask(path: Path, how: str, ask: Question[Answer]) -> Answer:
    with connect(path, how) as connection:
        connection.execute("BEGIN")
        return ask(connection)


def _writable(path: Path) -> bool:
    return os.access(path.resolve().parent, os.W_OK) and os.access(path, os.W_OK)


def _at_rest(path: Path) -> tuple[int, ...] | None:
    """What a write would change; None while a writer has it open."""
    if Path(f"{path.resolve()}-wal").exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
