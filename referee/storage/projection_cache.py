"""Projections kept beside the log: a cache, never the truth.

Their table is made by the first reader who has something to keep, so any database can gain it,
and a program that doesn't know of it loses nothing.
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw, Struct

from ...domain.errors import StorageError
from .backend import Statement
from .database import Database
from .records import Head

TABLE = "boardgamia_projections"
_CREATE = (
    f"CREATE TABLE IF NOT EXISTS {TABLE} (game TEXT NOT NULL, projection TEXT NOT NULL, "
    "note_key TEXT NOT NULL, build TEXT NOT NULL, action BIGINT NOT NULL, checksum TEXT NOT NULL, "
    "data TEXT NOT NULL, PRIMARY KEY (game, projection, note_key, build, action))"
)
_ADD = f"INSERT INTO {TABLE} VALUES (?,?,?,?,?,?,?) ON CONFLICT DO NOTHING"
_OWNER = "game=? AND projection=?"
_CHECKPOINT = ""  # No note has this key, since theirs are stored as JSON strings.
_FIRST_PAGE, _LARGEST_PAGE = 4, 256

Notes = list[tuple[int, Raw]]
Bundles = Mapping[tuple[str, int], Notes]
"""Notes by their key, and by the last action before the checkpoint that saved them."""

_locks: WeakValueDictionary[tuple[str, str, str], RLock] = WeakValueDictionary()
_finding_a_lock = RLock()


class Checkpoint(Struct, frozen=True):
    """How far a projection has come, and its memo there."""

    version: int
    head: Head
    memo: Raw


class StaleCacheError(Exception):
    """The saved projection can't be used, and must be rebuilt."""


class ProjectionCache:
    """One projection of one game as saved: its checkpoint, and its notes up to there.

    Each fresh start is a build with rows of its own. So a process whose build is thrown away by
    another adds nothing to the new one.
    """

    def __init__(self, database: Database, game: str, projection: str) -> None:
        self._database = database
        self._owner = (game, projection)
        self._build = ""
        with _finding_a_lock:
            # Threads take turns, so that they don't all do the same catching up at once.
            self.turn = _locks.setdefault((database.where, game, projection), RLock())

    def open(self) -> Checkpoint | None:
        """The checkpoint, if there is one. StaleCacheError if it is damaged."""
        for build, checksum, data in self._checkpoints():
            self._build = build
            checkpoint: Checkpoint = self._decode(_CHECKPOINT, 0, checksum, data, Checkpoint)
            return checkpoint
        return None

    def stands(self) -> bool:
        """Whether the build that was opened or begun is still there."""
        return any(build == self._build for build, _, _ in self._checkpoints())

    def notes(self, key: str, after: int, until: int) -> Iterator[tuple[int, Raw]]:
        """The notes under a key that were saved past action `after` and up to `until`."""
        wanted = "note_key=? AND build=? AND action>? AND action<=? ORDER BY action LIMIT ?"
        key, size = _json_key(key), _FIRST_PAGE
        while after < until:
            bounds = (key, self._build, after, until, size)
            rows = self._select("action, checksum, data", wanted, *bounds)
            for action, checksum, data in rows:
                yield from self._decode(key, action, checksum, data, Notes)
            after = rows[-1][0] if len(rows) == size else until
            size = min(size * 4, _LARGEST_PAGE)

    def holds(self, bundles: Bundles, until: int) -> bool:
        """Whether these are exactly its notes up to that action."""
        wanted = "note_key<>? AND build=? AND action<=?"
        columns = "note_key, build, action, checksum, data"
        rows = self._select(columns, wanted, _CHECKPOINT, self._build, until)
        return set(rows) == set(self._rows(bundles))

    def keep(self, checkpoint: Checkpoint, bundles: Bundles, *, afresh: bool) -> bool:
        """Add notes and move the checkpoint, all or none. False if the database refuses."""
        if afresh:
            self._build = secrets.token_hex(4)
            statements: list[Statement] = [
                (_CREATE, ()),
                (f"DELETE FROM {TABLE} WHERE {_OWNER}", self._owner),
                (_ADD, (*self._owner, *self._row(_CHECKPOINT, 0, checkpoint))),
            ]
        else:
            key, build, _, checksum, data = self._row(_CHECKPOINT, 0, checkpoint)
            sql = f"UPDATE {TABLE} SET checksum=?, data=? WHERE {_OWNER} AND note_key=? AND build=?"
            statements = [(sql, (checksum, data, *self._owner, key, build))]
        statements += ((_ADD, (*self._owner, *row)) for row in self._rows(bundles))
        with suppress(StorageError):
            self._database.transact(statements)
            return True
        return False

    def _checkpoints(self) -> list[tuple[Any, ...]]:
        if not self._database.has_table(TABLE):
            return []
        wanted = "note_key=? AND action=0 ORDER BY build"  # So every column must be there.
        return self._select("build, checksum, data", wanted, _CHECKPOINT)

    def _select(self, columns: str, wanted: str, *values: object) -> list[tuple[Any, ...]]:
        sql = f"SELECT {columns} FROM {TABLE} WHERE {_OWNER} AND {wanted}"
        try:
            return self._database.query((sql, (*self._owner, *values)))
        except StorageError:  # If the whole database is at fault, reading the log will say so.
            raise StaleCacheError from None

    def _rows(self, bundles: Bundles) -> Iterator[tuple[str, str, int, str, str]]:
        return (self._row(_json_key(key), at, notes) for (key, at), notes in bundles.items())

    def _row(self, key: str, action: int, value: object) -> tuple[str, str, int, str, str]:
        data = msgspec.json.encode(value).decode()
        return key, self._build, action, checksum_of(key, action, data), data

    def _decode(self, key: str, action: int, checksum: str, data: str, kind: Any) -> Any:
        if checksum == checksum_of(key, action, data):
            with suppress(msgspec.DecodeError):
                return msgspec.json.decode(data, type=kind)
        raise StaleCacheError


def checksum_of(key: str, action: int, data: str) -> str:
    return sha256(f"{key} {action} {data}".encode()).hexdigest()


def discarding(database: Database, game: str) -> list[Statement]:
    """Statements that discard a game's projections; or the whole table, if it is malformed."""
    if not database.has_table(TABLE):
        return []
    columns = "projection, note_key, build, action, checksum, data"
    try:
        database.query((f"SELECT {columns} FROM {TABLE} WHERE game=? LIMIT 1", (game,)))
    except StorageError:
        return [(f"DROP TABLE IF EXISTS {TABLE}", ())]
    return [(f"DELETE FROM {TABLE} WHERE game=?", (game,))]


def _json_key(key: str) -> str:
    return msgspec.json.encode(key).decode()
