"""PostgreSQL, for a group that shares one database. Needs the `postgres` extra."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import InfrastructureFactory, StoredEvent
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
)
from eventsourcing.utils import Environment
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from ..domain.errors import MalformedError
from .backend import LOCK_TIMEOUT, OWN_TABLES, Backend, Statement
from .records import FORMAT, NewerFormatError

CONNECT_TIMEOUT = 5
POOL_LIMIT = 12
BATCH = 10_000
_CREATING = 0x4247616D  # An advisory lock's number, held while the tables are made.


class Recorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        # The library locks the whole table to keep its notification ids in order. We read by
        # game and version alone, so the primary key is all the locking that is needed.
        with self.datastore.transaction(commit=True) as cursor:
            for sql, parameters in kwargs.get("also", ()):
                cursor.execute(sql.replace("?", "%s"), parameters)
            for start in range(0, len(stored_events), BATCH):
                batch = stored_events[start : start + BATCH]
                PostgresAggregateRecorder._insert_stored_events(self, cursor, batch)


class Factory(PostgresFactory):
    application_recorder_class = Recorder

    def __init__(self, env: Environment, datastore: PostgresDatastore) -> None:
        # The library's own constructor takes five parts of a URL and would drop the rest: sslmode.
        InfrastructureFactory.__init__(self, env)
        self.datastore = datastore


class Postgres(Backend):
    def __init__(self, url: str) -> None:
        scheme, _, rest = url.partition("://")
        try:
            self._settings: dict[str, Any] = conninfo_to_dict(f"{scheme.lower()}://{rest}")
        except (psycopg.Error, UnicodeError):
            self._settings = {"port": "unreadable"}
        settings = self._settings
        parts = (str(settings.get(part, "")) for part in ("host", "dbname"))
        # A raw @ or / in a password spills it into the other parts, which messages would show.
        if "@" in "".join(parts) or not re.fullmatch(r"[0-9,]*", str(settings.get("port", ""))):
            raise MalformedError(
                "can't read the postgresql:// URL; percent-encode any @, /, ? or % in its password"
            )
        self.where = "postgresql://{user}{host}{port}/{dbname}".format(
            user=f"{settings['user']}@" if "user" in settings else "",
            host=settings.get("host", ""),
            port=f":{settings['port']}" if "port" in settings else "",
            dbname=settings.get("dbname", ""),
        )
        settings.setdefault("connect_timeout", CONNECT_TIMEOUT)
        settings["options"] = f"-c lock_timeout={LOCK_TIMEOUT}s {settings.get('options', '')}"
        self._schema = "public"
        self._datastore: PostgresDatastore | None = None

    def exists(self) -> bool:
        with psycopg.connect(**self._settings) as connection:
            return self._is_ours(connection)

    def _is_ours(self, connection: psycopg.Connection[Any]) -> bool:
        """False if the schema is empty."""
        (schema,) = connection.execute("SELECT current_schema()").fetchall()[0]
        if schema is None:
            raise MalformedError(f"{self.where} has no schema on its search path")
        self._schema = schema
        found = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname=%s", [schema])
        tables = [name for (name,) in found]
        if "boardgamia_format" not in tables:
            if tables:
                raise MalformedError(
                    f"{self.where} is not a boardgamia database: its schema {schema} holds other "
                    "tables, and was left as it is"
                )
            return False
        (version,) = connection.execute("SELECT MAX(version) FROM boardgamia_format").fetchall()[0]
        if (version or 0) > FORMAT:
            raise NewerFormatError(version)
        return True

    def create(self) -> None:
        with psycopg.connect(**self._settings) as connection:
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATING])
            if self._is_ours(connection):
                return
            library = self._open()
            try:
                events = Recorder(library, events_table_name="boardgamia_events")
                cache = PostgresAggregateRecorder(library, events_table_name="boardgamia_snapshots")
            finally:
                library.close()
            wanted = (*events.sql_create_statements, *cache.sql_create_statements)
            for sql in (*dict.fromkeys(part.as_string() for part in wanted), *OWN_TABLES):
                connection.execute(sql.encode())
            connection.execute("INSERT INTO boardgamia_format VALUES (%s)", [FORMAT])

    def _open(self) -> PostgresDatastore:
        datastore = PostgresDatastore(
            *[""] * 5,
            connect_timeout=LOCK_TIMEOUT,
            idle_in_transaction_session_timeout=60,
            max_overflow=POOL_LIMIT - 1,
            schema=self._schema,
            originator_id_type="text",
        )
        datastore.pool.kwargs = {**self._settings, "row_factory": dict_row}
        return datastore

    def factory(self, env: Environment) -> Factory:
        self._datastore = self._open()
        return Factory(env, self._datastore)

    def query(self, statement: Statement, *, commit: bool = False) -> list[tuple[Any, ...]]:
        assert self._datastore
        sql, parameters = statement
        with self._datastore.cursor() as cursor:  # Each statement commits by itself.
            cursor.execute(sql.replace("?", "%s").encode(), parameters)
            return [tuple(row.values()) for row in cursor] if cursor.description else []

    def driver_error(self) -> type[Exception]:
        return psycopg.Error

    def explain(self, error: Exception) -> str:
        cause = super().explain(error)
        password = str(self._settings.get("password") or "")
        return (
            cause.replace(password, "***").replace(unquote(password), "***") if password else cause
        )
