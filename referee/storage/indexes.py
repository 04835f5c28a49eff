"""The games table and the retry table. Both can be checked against the log, and made from it."""

from collections.abc import Iterator
from datetime import datetime

from ...domain.errors import quote
from .backend import Statement
from .database import Database
from .records import Head, Record


class RetryKeys:
    """The actions that each retry key first stored, gathered from a log's records."""

    def __init__(self) -> None:
        self.actions: dict[str, range] = {}
        self._recorded: dict[str, datetime | None] = {}

    def add(self, record: Record) -> None:
        if (key := record.key) is None:
            return
        span = self.actions.setdefault(key, range(record.action, record.action + 1))
        # A key is in a log twice if it was used again while its row was missing.
        together = self._recorded.setdefault(key, record.recorded) == record.recorded
        if together and record.action == span.stop:
            self.actions[key] = range(span.start, span.stop + 1)


class Indexes:
    """One game's rows in those tables."""

    def __init__(self, database: Database, game: str) -> None:
        self._database = database
        self._game = game

    def retried(self, key: str) -> range | None:
        return self._retries("AND retry_key=?", key).get(key)

    def _retries(self, condition: str = "", *values: str) -> dict[str, range]:
        sql = "SELECT retry_key, first_action, last_action FROM boardgamia_retries WHERE game=? "
        rows = self._database.query((sql + condition, (self._game, *values)))
        return {key: range(first, last + 1) for key, first, last in rows}

    def starting(self) -> list[Statement]:
        """Statements that claim a new game's name, and clear what an earlier one left."""
        return [("INSERT INTO boardgamia_games VALUES (?)", (self._game,)), *self._clearing()]

    def continuing(self, after: Head) -> list[Statement]:
        """A statement that fails if the game was deleted, so that a late writer adds nothing."""
        last = f"{self._database.events_table} WHERE originator_id=? AND originator_version=?"
        found = last if after.event else "boardgamia_games WHERE name=?"
        values = (self._game, after.event) if after.event else (self._game,)
        sql = "INSERT INTO boardgamia_retries (game) SELECT '' WHERE NOT EXISTS "
        return [(f"{sql}(SELECT 1 FROM {found})", values)]

    def ending(self) -> list[Statement]:
        """Statements that free a deleted game's name."""
        return [("DELETE FROM boardgamia_games WHERE name=?", (self._game,)), *self._clearing()]

    def _clearing(self) -> list[Statement]:
        return [
            (sql, (self._game,))
            for sql in (
                "DELETE FROM boardgamia_retries WHERE game=?",
                "DELETE FROM boardgamia_keys WHERE game=?",
                f"DELETE FROM {self._database.snapshots_table} WHERE originator_id=?",
            )
        ]

    def adding(self, keys: RetryKeys) -> list[Statement]:
        sql = "INSERT INTO boardgamia_retries VALUES (?,?,?,?) ON CONFLICT DO NOTHING"
        return [(sql, (self._game, key, span[0], span[-1])) for key, span in keys.actions.items()]

    def rebuilding(self, keys: RetryKeys, head: Head) -> list[Statement]:
        """Statements that remake the rows up to `head`, and keep any added since."""
        clear = (
            "DELETE FROM boardgamia_retries WHERE game=? AND (first_action<=? OR NOT EXISTS "
            f"(SELECT 1 FROM {self._database.events_table} "
            "WHERE originator_id=? AND originator_version>?))"
        )
        return [
            ("INSERT INTO boardgamia_games VALUES (?) ON CONFLICT DO NOTHING", (self._game,)),
            (clear, (self._game, head.action, self._game, head.event)),
            *self.adding(keys),
        ]

    def faults(self, keys: RetryKeys, head: Head) -> Iterator[str]:
        """Where they disagree with a log that has those keys up to `head`."""
        if not self._database.query(("SELECT 1 FROM boardgamia_games WHERE name=?", (self._game,))):
            yield f"the games table has no row for {self._game}"
        rows = self._retries()
        if wrong := [key for key, span in keys.actions.items() if rows.get(key) != span]:
            yield (
                f"the retry table lacks or misplaces {_some(wrong)} of the log, "
                "so a retry could be stored twice"
            )
        later = f"SELECT 1 FROM {self._database.events_table} WHERE originator_id=? "
        moved_on = self._database.query(
            (later + "AND originator_version>? LIMIT 1", (self._game, head.event))
        )
        if extra := [
            key
            for key, span in rows.items()
            if key not in keys.actions and not (moved_on and span.start > head.action)
        ]:
            yield (
                f"the retry table has {_some(extra)} that the log lacks, so the log may have "
                "been cut short: compare it with a backup first"
            )


def _some(keys: list[str]) -> str:
    return f"the key {quote(keys[0])}" + (f" and {len(keys) - 1:,} more" if keys[1:] else "")
