"""A database of games: opening it, listing it, and turning its failures into our errors."""

import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import (
    InfrastructureFactory,
    IntegrityError,
    Mapper,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType

from ...domain.errors import (
    ConflictError,
    DamagedError,
    MalformedError,
    NotFoundError,
    StorageError,
    UnknownOutcomeError,
)
from ..extras import importing
from .backend import Backend, CommitLostError, Statement
from .records import TOPICS, Link, NewerFormatError, decode
from .sqlite import SQLite

_KEYWORDS = re.compile(r"\s*(\w+\s*=.*\s)?(host|hostaddr|port|dbname|user|password|service)\s*=")


class LinkMapper(Mapper[str]):
    """Maps a row to its Link, leaving the sealed bytes as they are. A Batch makes the rows."""

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        number = stored_event.originator_version
        try:
            record = decode(stored_event.state, number)
        except NewerFormatError:  # A newer program would have marked the whole database.
            raise DamagedError(number, "it claims a newer format than its database") from None
        if record.event != number:
            raise DamagedError(number, f"its place holds event {record.event}")
        if TOPICS.get(stored_event.topic) is not type(record.data):
            raise DamagedError(number, f"it is filed under the wrong topic, {stored_event.topic!r}")
        return Link(record, stored_event.state)


class Boardgamia(Application[str]):
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Not the process's environment, where a stray variable would redirect or encrypt the log.
        fixed = {"ORIGINATOR_ID_TYPE": "text", "IS_SNAPSHOTTING_ENABLED": "y", "CREATE_TABLE": "n"}
        return Environment(name, fixed)

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self._backend.factory(env)

    def construct_mapper(self) -> Mapper[str]:
        return LinkMapper(self.construct_transcoder())


def default_path() -> Path:
    import click  # A browser has no such folder, and so no click.

    return Path(click.get_app_dir("boardgamia")) / "games.db"


def _backend(address: str) -> Backend:
    keywords = _KEYWORDS.match(address)
    if keywords and os.path.isfile(address):  # noqa: PTH113 (Path's raises on a long name.)
        raise MalformedError(
            "the database is given as PostgreSQL settings, but a file here has that very name; "
            "put ./ before it to mean the file, or rename the file"
        )
    if keywords or re.match(r"postgres(ql)?://", address, re.IGNORECASE):
        with importing("postgres", "PostgreSQL", StorageError):
            from .postgres import Postgres
        return Postgres(address)
    if re.match(r"[a-z][\w+]+:/|.*\bpassword=", address, re.IGNORECASE):
        # Not echoed: it may hold a password.
        raise MalformedError("a database is the path of an SQLite file, or a postgresql:// URL")
    return SQLite(Path(address).expanduser())


class Database:
    """A connection to SQLite or PostgreSQL, safe between threads. Only `create` makes one."""

    def __init__(self, address: str | os.PathLike[str] | None = None) -> None:
        self._is_default = not address
        self._backend = _backend(os.fspath(address or default_path()))
        self._application: Boardgamia | None = None
        self._opening = threading.Lock()
        self.where = self._backend.where
        self.events_table = self._backend.events_table
        self.snapshots_table = self._backend.snapshots_table

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise ConflictError("another writer got there first; nothing was stored") from None
        except CommitLostError as error:
            raise UnknownOutcomeError(
                f"{self.where} was lost before it said whether it had stored this: "
                f"{self._backend.explain(error)}"
            ) from None
        except (PersistenceError, OSError, self._backend.driver_error()) as error:
            raise StorageError(f"can't use {self.where}: {self._backend.explain(error)}") from None

    def exists(self) -> bool:
        with self._opening:
            if self._application is None:
                with self.guarded():
                    if self._backend.exists():
                        self._application = Boardgamia(self._backend)
            return self._application is not None

    def create(self) -> None:
        if not self.exists():
            with self.guarded():
                if self._is_default:
                    default_path().parent.mkdir(parents=True, exist_ok=True)
                self._backend.create()

    @property
    def application(self) -> Boardgamia:
        if not self.exists() or self._application is None:
            raise NotFoundError(self.absence())
        return self._application

    def query(self, statement: Statement, *, commit: bool = False) -> list[tuple[Any, ...]]:
        if not self.exists():
            return []
        with self.guarded():
            return self._backend.query(statement, commit=commit)

    def marking(self, format: int) -> list[Statement]:
        return self._backend.marking(format)

    def transact(self, statements: Sequence[Statement]) -> None:
        with self.guarded():
            self._backend.transact(statements)

    def has_table(self, name: str) -> bool:
        with self.guarded():
            return self.exists() and self._backend.has_table(name)

    def absence(self) -> str:
        return self._backend.absence()

    def await_writers(self) -> None:
        with self.guarded():
            self._backend.await_writers()

    def names(self) -> list[str]:
        """Every game with a row or a log. The query hops from one log to the next by its index."""
        first = f"SELECT MIN(originator_id) FROM {self.events_table}"
        sql = (
            f"WITH RECURSIVE logs(name) AS ({first} UNION ALL "
            f"SELECT ({first} WHERE originator_id>name) FROM logs WHERE name IS NOT NULL) "
            "SELECT name FROM logs WHERE name IS NOT NULL UNION SELECT name FROM boardgamia_games"
        )
        return sorted(name for (name,) in self.query((sql, ())))

    def holds(self, name: str) -> bool:
        """Whether a game has a log, or a row in the games table."""
        sql = (
            "SELECT 1 FROM boardgamia_games WHERE name=? UNION ALL "
            f"SELECT 1 FROM {self.events_table} WHERE originator_id=? LIMIT 1"
        )
        return bool(self.query((sql, (name, name))))

    def close(self) -> None:
        with self._opening:
            if self._application:
                self._application.close()
            self._application = None
