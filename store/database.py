"""A database of games: opening it, listing it, and turning its failures into our errors."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from eventsourcing.persistence import IntegrityError, PersistenceError

from ..domain.errors import ConflictError, MalformedError, NotFoundError, StorageError
from .application import Boardgamia
from .backend import Backend, Statement
from .sqlite import SQLite


def default_path() -> Path:
    return Path(click.get_app_dir("boardgamia")) / "games.db"


def _backend(address: str) -> Backend:
    if re.match(r"postgres(ql)?://", address, re.IGNORECASE):
        try:
            from .postgres import Postgres
        except ImportError:
            raise StorageError("PostgreSQL needs the extra: pip install '.[postgres]'") from None
        return Postgres(address)
    if re.match(r"[a-z][\w+]+:/|.*\bpassword=", address, re.IGNORECASE):
        # Not echoed: it may hold a password.
        raise MalformedError("a database is the path of an SQLite file, or a postgresql:// URL")
    return SQLite(Path(address).expanduser())


class Database:
    """Nothing is created until `create` is called. Safe to share between threads."""

    def __init__(self, address: str | os.PathLike[str] | None = None) -> None:
        self._is_default = not address
        self._backend = _backend(os.fspath(address or default_path()))
        self._application: Boardgamia | None = None
        self._opening = threading.Lock()
        self.where = self._backend.where

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise ConflictError("another writer got there first; nothing was stored") from None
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
            raise NotFoundError(f"there is no database at {self.where}")
        return self._application

    def query(self, statement: Statement, *, commit: bool = False) -> list[tuple[Any, ...]]:
        if not self.exists():
            return []
        with self.guarded():
            return self._backend.query(statement, commit=commit)

    def names(self) -> list[str]:
        return sorted(name for (name,) in self.query(("SELECT name FROM boardgamia_games", ())))

    def holds(self, name: str) -> bool:
        return bool(self.query(("SELECT 1 FROM boardgamia_games WHERE name=?", (name,))))

    def close(self) -> None:
        with self._opening:
            if self._application:
                self._application.close()
            self._application = None
