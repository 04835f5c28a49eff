"""Projections kept beside the log: a cache, never the truth.

Their table is made by the first reader who has something to keep, so any database can gain it,
and a program that doesn't know of it loses nothing.
"""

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
    "note_key TEXT NOT NULL, action BIGINT NOT NULL, checksum TEXT NOT NULL, data TEXT NOT NULL, "
    "PRIMARY KEY (game, projection, note_key, action))"
)
_PUT = (
    f"INSERT INTO {TABLE} VALUES (?,?,?,?,?,?) ON CONFLICT (game, projection, note_key, action) "
    "DO UPDATE SET checksum=excluded.checksum, data=excluded.data"
)
_OURS = f"FROM {TABLE} WHERE game=? AND projection=?"
_BOOKMARK = ""  # No note has this key, since theirs are stored as JSON strings.
_FIRST_PAGE, _LARGEST_PAGE = 4, 256

Filed = list[tuple[int, Raw]]
Bundles = Mapping[tuple[str, int], Filed]
"""Notes by their key, and by the last action of the stretch that made them."""

_turns: WeakValueDictionary[tuple[str, str, str], RLock] = WeakValueDictionary()
_finding_a_turn = RLock()


class Bookmark(Struct, frozen=True):
    """How far a projection has come, and its memo there."""

    version: int
    head: Head
    memo: Raw


class SpoiltError(Exception):
    """What is kept can't be used, and must be rebuilt."""


class Shelf:
    """One projection of one game: its bookmark, and its notes up to there."""

    def __init__(self, database: Database, game: str, projection: str) -> None:
        self._database = database
        self._owner = (game, projection)
        with _finding_a_turn:
            self.turn = _turns.setdefault((database.where, game, projection), RLock())
            """Held while catching up, so that threads don't all do the same work at once."""

    def bookmark(self) -> Bookmark | None:
        """None if there is none that can be read."""
        sql = f"SELECT checksum, data {_OURS} AND note_key=? AND action=0"
        with suppress(StorageError, SpoiltError, msgspec.DecodeError):
            if self._database.has_table(TABLE):
                for checksum, data in self._database.query((sql, (*self._owner, _BOOKMARK))):
                    sound = self._checked(_BOOKMARK, 0, checksum, data)
                    return msgspec.json.decode(sound, type=Bookmark)
        return None

    def notes(self, key: str, after: int, until: int) -> Iterator[tuple[int, Raw]]:
        """Those under a key, from the stretch that follows `after` to the one ending at `until`."""
        sql = (
            f"SELECT action, checksum, data {_OURS} AND note_key=? AND action>? AND action<=? "
            "ORDER BY action LIMIT ?"
        )
        stored, size = _stored(key), _FIRST_PAGE
        while after < until:
            rows = self._query((sql, (*self._owner, stored, after, until, size)))
            for action, checksum, data in rows:
                yield from msgspec.json.decode(
                    self._checked(stored, action, checksum, data), type=Filed
                )
            after = rows[-1][0] if len(rows) == size else until
            size = min(size * 4, _LARGEST_PAGE)

    def holds(self, bundles: Bundles, after: int, until: int) -> bool:
        """Whether these are exactly its notes for those stretches."""
        sql = f"SELECT note_key, action, checksum, data {_OURS} AND action>? AND action<=?"
        rows = self._query((sql, (*self._owner, after, until)))
        return set(rows) == {self._row(_stored(k), at, filed) for (k, at), filed in bundles.items()}

    def keep(self, bookmark: Bookmark, bundles: Bundles, *, afresh: bool) -> bool:
        """Add notes and move the bookmark, all or none. False if the database won't have them."""
        rows = [self._row(_stored(key), at, filed) for (key, at), filed in bundles.items()]
        rows.append(self._row(_BOOKMARK, 0, bookmark))
        statements: list[Statement] = []
        try:
            if not self._database.has_table(TABLE):
                statements.append((_CREATE, ()))
            if afresh:
                statements.append((f"DELETE {_OURS}", self._owner))
            statements += ((_PUT, (*self._owner, *row)) for row in rows)
            self._database.transact(statements)
        except StorageError:
            return False
        return True

    def _query(self, statement: Statement) -> list[tuple[Any, ...]]:
        try:
            return self._database.query(statement)
        except StorageError:
            raise SpoiltError from None

    def _row(self, key: str, action: int, value: object) -> tuple[str, int, str, str]:
        data = msgspec.json.encode(value).decode()
        return key, action, self._checksum(key, action, data), data

    def _checksum(self, key: str, action: int, data: object) -> str:
        return sha256(f"{self._owner[1]} {key} {action} {data}".encode()).hexdigest()

    def _checked(self, key: str, action: int, checksum: str, data: str) -> str:
        if checksum != self._checksum(key, action, data):
            raise SpoiltError
        return data


def discarding(database: Database, game: str) -> list[Statement]:
    """Throws away every projection that is kept of a game."""
    return [(f"DELETE FROM {TABLE} WHERE game=?", (game,))] if database.has_table(TABLE) else []


def _stored(key: str) -> str:
    return msgspec.json.encode(key).decode()
