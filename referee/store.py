"""Games that live in a database."""

import os
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice, zip_longest
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.errors import (
    ConflictError,
    DamagedError,
    ForbiddenError,
    MalformedError,
    NotFoundError,
    nearest,
    quote,
    unknown,
)
from ..domain.events.taken import ActionTaken
from ..domain.notation.names import Roster, checked
from ..domain.rulings.history import History
from ..domain.transcript import writer
from .game import Game
from .load.games import LoadedGame, read_file
from .load.text_files import File
from .play.keyholder import Keyholder, KeyOwners
from .query.points import Point, action_at
from .query.projecting import index_labels
from .storage.database import Database
from .storage.keys import Key, Keys
from .storage.log import SpooledLog
from .storage.records import Link, seal
from .storage.stored import StoredLog

GAME_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,63}")


class Listed(Struct, frozen=True):
    """A stored game's name and length. `actions` is None if the end of its log is damaged."""

    name: str
    actions: int | None


class Listing(Struct, frozen=True):
    games: list[Listed]


class Store:
    """A database of games: an SQLite path or a postgresql:// URL.

    The default is $BOARDGAMIA_DB, or the user's own file. Nothing is created until a game is
    stored. Close it, or use it in a `with`.
    """

    NAME: ClassVar = GAME_NAME

    def __init__(self, db: File | None = None) -> None:
        self._database = Database(db or os.environ.get("BOARDGAMIA_DB"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __contains__(self, name: str) -> bool:
        return bool(GAME_NAME.fullmatch(name)) and self._database.holds(name)

    def close(self) -> None:
        self._database.close()

    @property
    def where(self) -> str:
        """The database's address, without any password."""
        return self._database.where

    def exists(self) -> bool:
        return self._database.exists()

    def games(self) -> Listing:
        return Listing([Listed(name, self._length(name)) for name in self._database.names()])

    def game(self, name: str) -> Game:
        if name in self:
            return Game(StoredLog(self._database, name), name)
        if not self._database.exists():
            raise NotFoundError(f"unknown game {quote(name)}: {self._database.absence()}")
        raise NotFoundError(unknown("game", name, self._database.names()))

    def new(self, name: str) -> Game:
        return self._create(name, ())

    def import_file(
        self, path: File, name: str, *, append: bool = False, encoding: str | None = None
    ) -> Game:
        """Store a whole file, fouls and all, or nothing.

        With `append`, a game that is the file's beginning gains the rest of it.
        """
        self._check_name(name, may_exist=append)
        if append and name not in self and (near := nearest(name, self._database.names())):
            raise NotFoundError(
                f"there is no game {name} to add to; did you mean {near}? "
                "To start a new one, leave out --append"
            )
        loaded = read_file(path, encoding, SpooledLog)
        if append and name in self:
            self._append(StoredLog(self._database, name), loaded, os.fspath(path))
        elif loaded.sealed:
            self._create(name, loaded.log.links())
        else:
            self._create(name, seal(loaded.log.entries(), recorded=datetime.now(UTC)))
        # Without asking the database again, whose failure now would pass for the import's.
        return Game(StoredLog(self._database, name), name, warnings=loaded.warnings)

    def fork(self, game: Game, name: str, at: Point = None) -> Game:
        """Store a copy of a game up to that point, with the same digests."""
        return self._create(name, game._log.links_until(action_at(game._log, at, game._warn)))

    def delete(self, name: str) -> None:
        """Remove a game for good, with its keys and all that is kept beside it, or nothing."""
        StoredLog(self._database, self.game(name).name).delete()

    def repair(self, name: str) -> None:
        """Rebuild a game's rows in the games and retry tables, and discard its projections.

        The log is never changed. Raises DamagedError if its chain is broken.
        """
        StoredLog(self._database, self.game(name).name).rebuild_indexes()

    def issue_key(
        self, game: str, *, meeple: str | None = None, referee: str | None = None
    ) -> tuple[Key, str]:
        """Make a key for a Meeple or a referee. Its secret is returned only this once."""
        if (meeple is None) == (referee is None):
            raise MalformedError("a key is for either a Meeple or a referee")
        found, keys = self.game(game), Keys(self._database)
        if meeple is None:
            return keys.issue(game, checked(referee or ""), "referee")
        name = Roster(found.state().meeples).name(meeple)
        key, secret = keys.issue(game, KeyOwners(found._log).holder_for(name), "meeple")
        return replace(key, holder=name), secret

    def keys(self, game: str) -> list[Key]:
        return self._renamed(self.game(game).name, Keys(self._database).of(game))

    def revoke_key(self, id: str) -> Key:
        key = Keys(self._database).revoke(id)
        return self._renamed(key.game, [key])[0]

    def keyholder(self, game: str, secret: str) -> Keyholder | None:
        """The holder of that secret, or None. Raises ForbiddenError if it is another game's."""
        key = Keys(self._database).opened_by(secret)
        if key is None:
            return None
        if key.game != game:
            raise ForbiddenError("that key is for another game")
        return Keyholder(key, self.game(game)._log)

    def _renamed(self, game: str, keys: list[Key]) -> list[Key]:
        try:
            return list(map(KeyOwners(StoredLog(self._database, game)).shown, keys))
        except DamagedError:  # A damaged game's keys can still be listed and revoked.
            return keys

    def _length(self, name: str) -> int | None:
        try:
            return len(StoredLog(self._database, name))
        except DamagedError:
            return None

    def _check_name(self, name: str, may_exist: bool = False) -> None:
        if not GAME_NAME.fullmatch(name):
            raise MalformedError(
                f"a game's name is 1-64 letters, digits, - and _, not starting with -; "
                f"unlike {quote(name)}"
            )
        if not may_exist and name in self:
            raise MalformedError(
                f"there is already a game named {name}; `import --append` can add to it"
            )

    def _create(self, name: str, links: Iterable[Link]) -> Game:
        self._check_name(name)
        log = StoredLog(self._database, name)
        try:
            log.extend(links, after=None)
        except ConflictError:
            raise ConflictError(f"another writer has just made a game named {name}") from None
        index_labels(log)
        return Game(log, name)

    def _append(self, log: StoredLog, loaded: LoadedGame, origin: str) -> None:
        head = log.head()
        for ours, theirs in zip_longest(
            islice(log.entries(), head.action), islice(loaded.log.entries(), head.action)
        ):
            if ours and (theirs is None or _as_typed(ours) != _as_typed(theirs)):
                line = f":{loaded.lines[ours.number - 1]}" if theirs and loaded.lines else ""
                found = f"`{writer.line(theirs.taken)}`" if theirs else "ended"
                raise MalformedError(
                    f"{origin}{line}: the file differs from the stored game at action "
                    f"{ours.number}: the game has `{writer.line(ours.taken)}` "
                    f"and the file has {found}{_reconstruction_hint(ours, theirs)}"
                )
        if loaded.sealed:
            for mine, link in zip(log.links_until(head.action), loaded.log.links(), strict=False):
                if mine.record.digest != link.record.digest:
                    raise MalformedError(
                        f"{origin}:{link.record.event}: the file differs from the stored game at "
                        f"action {link.record.action}: the same line was recorded separately"
                    )
            log.extend(loaded.log.links(head.action), head)
            return
        # Judged again on the stored past, which an earlier version of the rules may have made.
        history = History(islice(log.entries(), head.action))
        for entry in loaded.log.entries(head.action):
            history.add(history.decide(entry.taken))
        log.append(history.entries[head.action :], head)


def _reconstruction_hint(ours: Entry, theirs: Entry | None) -> str:
    """A hint, if both are reconstructed: later edits can change how a Turn is read."""
    notes = (ours.taken.note, theirs and theirs.taken.note)
    if not all(re.match(r"revision \d+", note or "") for note in notes):
        return ""
    return (
        ". If both were reconstructed from the same evidence, later edits have changed the "
        "reading of that Turn: import the file under a new name"
    )


def _as_typed(entry: Entry) -> ActionTaken:
    return replace(entry.taken, source="reported", keyholder=None)
