"""SQLite: the default, with nothing to set up."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar, cast
from uuid import UUID

from eventsourcing.persistence import InfrastructureFactory, OperationalError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteDatastore,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from ...domain.errors import MalformedError, NotFoundError
from .backend import LOCK_TIMEOUT, OWN_TABLES, Backend, Row, Statement
from .records import FIRST_FORMAT, FORMAT, NewerFormatError
from .spool import PAGE, pages

_WITHOUT_SIDE_FILES = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
Answer = TypeVar("Answer")
Query = Callable[[sqlite3.Connection], Answer]
APPLICATION_ID = int.from_bytes(b"BGam")
_LAST_VERSION = 2**63 - 1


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

    def read(self, ask: Query[Answer]) -> Answer:
        if not self._writable:
            return read_once(self._path, ask)
        with self.get_connection(commit=False) as connection:
            connection._sqlite_conn.row_factory = None  # Tuples are quicker.
            return ask(connection._sqlite_conn)


class RowRecorder(SQLiteAggregateRecorder):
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


class Recorder(RowRecorder, SQLiteApplicationRecorder):
    pass


class Factory(SQLiteFactory):
    aggregate_recorder_class = RowRecorder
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
        """Whether it has our tables; False if it is empty. Raises for any other database."""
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
        """Nothing to wait for: a commit to a file is over when it returns."""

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


def connect(path: Path, how: str) -> closing[sqlite3.Connection]:
    uri = f"{path.as_uri()}?{how}"
    return closing(sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT, isolation_level=None))


def read_once(path: Path, ask: Query[Answer]) -> Answer:
    """Ask in one transaction, on a connection of its own.

    Even a reader makes files beside a WAL database. One who can't must call it immutable, and
    then takes no lock and sees no change. So the answer counts only if no writer came meanwhile.
    """
    if _writable(path):
        return _ask(path, "mode=rw", ask)
    deadline = time.monotonic() + LOCK_TIMEOUT
    while time.monotonic() < deadline:
        before = _fingerprint(path)
        try:
            answer = _ask(path, "mode=ro&immutable=1" if before else "mode=ro", ask)
        except sqlite3.DatabaseError as error:
            # A writer that is arriving or leaving has only some of its files in place.
            temporary = error.sqlite_errorcode & 0xFF in _WITHOUT_SIDE_FILES and not before
            if not temporary and _fingerprint(path) == before:
                raise
        else:
            if not before or _fingerprint(path) == before:
                return answer
        time.sleep(0.01)
    raise OperationalError("it can't be read beside its -wal file without leave to write there")


def _ask(path: Path, how: str, ask: Query[Answer]) -> Answer:
    with connect(path, how) as connection:
        connection.execute("BEGIN")
        return ask(connection)


def _writable(path: Path) -> bool:
    return os.access(path.resolve().parent, os.W_OK) and os.access(path, os.W_OK)


def _fingerprint(path: Path) -> tuple[int, ...] | None:
    """The file's identity, size and time of change; None while a writer has it open."""
    if Path(f"{path.resolve()}-wal").exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _enter_wal(connection: sqlite3.Connection) -> None:
    """Switch to WAL mode, retrying, since SQLite doesn't wait for that lock."""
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
