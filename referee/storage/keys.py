"""Bearer keys for the server. Only a key's hash is stored, and never in a game's log."""

import re
import secrets
from datetime import UTC, datetime
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from ...domain.errors import NotFoundError
from ...domain.words import stamp
from .database import Database

Role = Literal["meeple", "referee"]
SECRET = re.compile("bgk_[0-9a-f]{48}", re.IGNORECASE)
_SELECT = "SELECT id, game, holder, role, issued, revoked FROM boardgamia_keys"


class Key(Struct, frozen=True):
    """What may be shown of a key. `id` names it, and opens nothing."""

    id: str
    game: str
    holder: str
    role: Role
    issued: str
    revoked: str | None = None


def filed(joined_as: str, nth: int) -> str:
    """The holder to store for a Meeple: the name that they joined with, which never changes.

    Anyone who joins under it later is told apart by a number, after a tab, which no name holds.
    """
    return joined_as if nth == 1 else f"{joined_as}\t{nth}"


def _hash(secret: str) -> str:
    # 192 random bits can't be guessed, so a slow or salted hash would add nothing.
    return sha256(secret.encode(errors="replace")).hexdigest()


def _now() -> str:
    return stamp(datetime.now(UTC).replace(microsecond=0))


class Keys:
    """The keys as stored: a Meeple's `holder` is as `filed` gives it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, game: str, holder: str, role: Role) -> tuple[Key, str]:
        """Store a new key, and return it with its secret, which is not stored."""
        key = Key(secrets.token_hex(5), game, holder, role, _now())
        secret = f"bgk_{secrets.token_hex(24)}"
        row = (key.id, _hash(secret), game, holder, role, key.issued)
        sql = "INSERT INTO boardgamia_keys VALUES (?,?,?,?,?,?,NULL)"
        self._database.query((sql, row), commit=True)
        return key, secret

    def revoke(self, id: str) -> Key:
        sql = "UPDATE boardgamia_keys SET revoked=? WHERE id=? AND revoked IS NULL"
        self._database.query((sql, (_now(), id)), commit=True)
        for key in self._select("id=?", id):
            return key
        raise NotFoundError("no key has that id; `key list GAME` shows the ids")

    def of(self, game: str) -> list[Key]:
        return self._select("game=? ORDER BY issued, id", game)

    def opened_by(self, secret: str) -> Key | None:
        return next(iter(self._select("hash=? AND revoked IS NULL", _hash(secret))), None)

    def _select(self, where: str, value: str) -> list[Key]:
        return [Key(*row) for row in self._database.query((f"{_SELECT} WHERE {where}", (value,)))]
