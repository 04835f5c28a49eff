"""SQLite: the default, with nothing to set up."""

import sqlite3
import time
from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import Any, cast
from uuid import UUID

from eventsourcing.persistence import InfrastructureFactory, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteDatastore,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from ...domain.errors import MalformedError, NotFoundError
from .backend import LOCK_TIMEOUT, OWN_TABLES, Backend, Row, Statement
from .records import FIRST_FORMAT, FORMAT, NewerFormatError
from .spool import PAGE, pages
from .sqlite_file import Datastore, connect, read_once

APPLICATION_ID = int.from_bytes(b"BGam")
_LAST_VERSION = 2**63 - 1


class Rows(SQLiteAggregateRecorder):
    datastore: Datastore

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            for sql, parameters in kwargs.get("also", ()):
                cursor.execute(sql, parameters)
            for page in pages(stored_events, PAGE):
                SQLiteAggregateRecorder._insert_events(self, cursor, page)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        sql = (
            "SELECT originator_id, originator_version, topic, CAST(state AS BLOB) "
            f"FROM {self.events_table_name} WHERE originator_id=? "
            "AND originator_version>? AND originator_version<=? "
            f"ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?"
        )
        lowest, highest = (
            -_LAST_VERSION if gt is None else gt,
            _LAST_VERSION if lte is None else lte,
        )
        bounds = (originator_id, lowest, highest, limit or -1)
        rows = self.datastore.read(lambda connection: connection.execute(sql, bounds).fetchall())
        return cast("list[StoredEvent]", list(starmap(Row, rows)))


class Recorder(Rows, SQLiteApplicationRecorder):
    pass


class Factory(SQLiteFactory):
    aggregate_recorder_class = Rows
    application_recorder_class = Recorder

    def __init__(self, env: Environment, datastore: Datastore) -> None:
        # The library's own constructor would make a datastore of its own.
        InfrastructureFactory.__init__(self, env)
        self.datastore = datastore


class SQLite(Backend):
    events_table, snapshots_table = "stored_events", "stored_snapshots"

    def __init__(self, path: Path) -> None:
        self.where = str(path)
        self._path = path.absolute()
        self._datastore: Datastore | None = None

    def exists(self) -> bool:
        if not self._path.exists():
            return False
        if not self._path.is_file():
            raise MalformedError(f"{self.where} is not a database file")
        try:
            return read_once(self._path, self._is_ours)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from None
            raise

    def absence(self) -> str:
        if self._path.is_file() and not self._path.stat().st_size:
            return f"{self.where} is an empty file; if it is a backup, the backup failed"
        return super().absence()

    def _is_ours(self, connection: sqlite3.Connection) -> bool:
        """False if it is empty."""
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise self._foreign()
            return False
        (version,) = connection.execute("SELECT MAX(version) FROM boardgamia_format").fetchone()
        stamped = max(version or 0, connection.execute("PRAGMA user_version").fetchone()[0])
        if stamped > FORMAT:
            raise NewerFormatError(stamped)
        return True

    def _foreign(self) -> MalformedError:
        return MalformedError(f"{self.where} is not a boardgamia database, and was left as it is")

    def create(self) -> None:
        if not self._path.parent.is_dir():
            raise NotFoundError(f"there is no folder {self._path.parent} to keep a database in")
        library = SQLiteDatastore(":memory:")
        recorders = Recorder(library), SQLiteAggregateRecorder(library, self.snapshots_table)
        tables = [sql for recorder in recorders for sql in recorder.create_table_statements]
        with connect(self._path, "mode=rwc") as connection:
            _enter_wal(connection)
            connection.execute("BEGIN IMMEDIATE")
            if not self._is_ours(connection):
                for sql in (*tables, *OWN_TABLES):
                    connection.execute(sql)
                connection.execute("INSERT INTO boardgamia_format VALUES (?)", (FIRST_FORMAT,))
                connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version={FIRST_FORMAT}")
            connection.execute("COMMIT")

    def factory(self, env: Environment) -> Factory:
        self._datastore = Datastore(self._path)
        return Factory(env, self._datastore)

    def query(self, statement: Statement, *, commit: bool = False) -> list[tuple[Any, ...]]:
        assert self._datastore
        if not commit:
            return self._datastore.read(lambda reader: reader.execute(*statement).fetchall())
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(*statement)
            return list(map(tuple, cursor.fetchall()))

    def marking(self, format: int) -> list[Statement]:
        return [*super().marking(format), (f"PRAGMA user_version={format}", ())]

    def transact(self, statements: Sequence[Statement]) -> None:
        assert self._datastore
        with self._datastore.transaction(commit=True) as cursor:
            for statement in statements:
                cursor.execute(*statement)

    def has_table(self, name: str) -> bool:
        return bool(self.query(("SELECT 1 FROM sqlite_master WHERE name=?", (name,))))

    def await_writers(self) -> None:
        """A commit to a file is over when it returns."""

    def driver_error(self) -> type[Exception]:
        return sqlite3.Error

    def explain(self, error: Exception) -> str:
        cause = super().explain(error)
        if "malformed" in cause:
            return f"{cause}: the file is cut short or damaged; restore it from an export"
        if "I/O error" in cause:
            return f"{cause}; is the disk full?"
        if "unable to open" in cause:
            return f"{cause}; is its folder read-only?"
        return cause


def _enter_wal(connection: sqlite3.Connection) -> None:
    """SQLite doesn't wait for a lock to change journal mode, so we do."""
    deadline = time.monotonic() + LOCK_TIMEOUT
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
