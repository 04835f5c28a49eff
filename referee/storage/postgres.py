"""PostgreSQL, for a group that shares one database. Needs the `postgres` extra."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import (
    InfrastructureFactory,
    InterfaceError,
    OperationalError,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.postgres import (
    ConnectionPool,
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
)
from eventsourcing.utils import Environment
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.sql import Identifier
from psycopg.types.composite import CompositeInfo, register_composite

from ...domain.errors import MalformedError, quote
from .backend import LOCK_TIMEOUT, OWN_TABLES, Backend, CommitLostError, Statement
from .records import FIRST_FORMAT, FORMAT, NewerFormatError
from .spool import pages

POOL_LIMIT = 12
SILENCE = LOCK_TIMEOUT + 5  # Seconds without a byte from the server, after which we hang up.
Answer = TypeVar("Answer")

# Set for each transaction, since PgBouncer refuses startup options and shares sessions.
# A writer that vanishes loses its lock before those who wait for it give up.
WRITING = f"""
    SET LOCAL lock_timeout = '{LOCK_TIMEOUT}s';
    SET LOCAL idle_in_transaction_session_timeout = '{LOCK_TIMEOUT - 3}s';
    SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'
""".encode()
CONNECT_TIMEOUT = 5
PAGE = 1_000
_CREATING = 0x4247616D  # An advisory lock's number, held while the tables are made.


class Connection(psycopg.Connection[Any]):
    """A connection that gives up on a silent server, which neither libpq nor TCP would do."""

    def wait(self, gen: PQGen[Answer], *args: Any, **kwargs: Any) -> Answer:
        return super().wait(self._until_silence(gen), *args, **kwargs)

    def _until_silence(self, exchange: PQGen[Answer]) -> PQGen[Answer]:
        heard = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > SILENCE:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"it has not answered for {SILENCE} seconds")
                wanted = exchange.send(ready)
        except StopIteration as end:
            answer: Answer = end.value
            return answer


class Datastore(PostgresDatastore):
    def __init__(self, settings: dict[str, Any], schema: str) -> None:
        super().__init__(
            "", "", "", "", "", lock_timeout=LOCK_TIMEOUT, schema=schema, originator_id_type="text"
        )
        # The library's own pool takes five parts of a URL and would drop the rest: sslmode.
        self.pool = ConnectionPool(
            connection_class=Connection,
            kwargs={**settings, "row_factory": dict_row, "autocommit": True},
            min_size=1,
            max_size=POOL_LIMIT,
            open=False,
            check=self._check,
            timeout=LOCK_TIMEOUT,
            reconnect_timeout=LOCK_TIMEOUT,
        )

    def _check(self, connection: psycopg.Connection[Any]) -> None:
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            # A restart kills them all, and the pool would pause longer after each that it tried.
            self.pool.drain()
            raise

    def register_type_adapters(self) -> None:
        """As the library's, which leaves the schema unquoted and so can't find one like "Games"."""
        for name in self.db_type_names - self.psycopg_type_adapters.keys():
            with self.get_connection() as connection:
                if info := CompositeInfo.fetch(connection, Identifier(self.schema, name)):
                    register_composite(info, connection)
                    self.psycopg_type_adapters[name] = info
                    self.psycopg_python_types[name] = info.python_type

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        try:
            with super().get_connection() as connection:
                yield connection
        except (InterfaceError, OperationalError) as error:
            # The pool has waited already, and the library would try these two ten times over.
            raise PersistenceError(str(error)) from error

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[psycopg.Cursor[DictRow]]:
        committing = False
        with self.get_connection() as connection:
            try:
                with connection.transaction(force_rollback=not commit):
                    connection.execute(WRITING)
                    yield connection.cursor()
                    committing = commit
            except psycopg.OperationalError as error:
                if committing:
                    raise CommitLostError(str(error)) from error
                raise


class Recorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            # Notification ids then commit in order, so that whoever follows them misses none.
            self._lock_table(cursor)
            for sql, parameters in kwargs.get("also", ()):
                cursor.execute(sql.replace("?", "%s"), parameters)
            for page in pages(stored_events, PAGE):
                PostgresAggregateRecorder._insert_stored_events(self, cursor, page)
            if stored_events:
                self._notify_channel(cursor)


class Factory(PostgresFactory):
    application_recorder_class = Recorder

    def __init__(self, env: Environment, datastore: Datastore) -> None:
        # The library's own constructor would make a datastore of its own.
        InfrastructureFactory.__init__(self, env)
        self.datastore = datastore


def _settings(address: str) -> dict[str, Any]:
    """Parse a URL or libpq's `host=h dbname=d`. No error shows it: it may hold a password."""
    scheme = re.match(r"\w+://", address)
    if scheme:
        address = scheme[0].lower() + address[scheme.end() :]
    with suppress(psycopg.Error, UnicodeError):
        settings = conninfo_to_dict(address)
        parts = (str(settings.get(part, "")) for part in ("host", "dbname"))
        # A raw @ or / in a password spills it into the other parts, which messages would show.
        if "@" not in "".join(parts) and re.fullmatch(r"[0-9,]*", str(settings.get("port", ""))):
            return settings
    raise MalformedError(
        "can't read the postgresql:// URL; percent-encode any @, /, ? or % in its password"
        if scheme
        else "can't read the PostgreSQL settings; write them as host=H dbname=D password='P'"
    )


class Postgres(Backend):
    events_table, snapshots_table = "boardgamia_events", "boardgamia_snapshots"

    def __init__(self, address: str) -> None:
        self._settings = settings = _settings(address)
        self.where = "postgresql://{user}{host}{port}/{dbname}".format(
            user=f"{settings['user']}@" if "user" in settings else "",
            host=settings.get("host", ""),
            port=f":{settings['port']}" if "port" in settings else "",
            dbname=settings.get("dbname", ""),
        )
        if "service" in settings:
            self.where += f"?service={settings['service']}"
        if "PGCONNECT_TIMEOUT" not in os.environ:
            settings.setdefault("connect_timeout", CONNECT_TIMEOUT)
        # Nothing is prepared, since PgBouncer may give each transaction a different session.
        settings.update(client_encoding="UTF8", prepare_threshold=None)
        self._schema = "public"
        self._datastore: Datastore | None = None

    def exists(self) -> bool:
        with Connection.connect(**self._settings) as connection:
            return self._is_ours(connection)

    def _is_ours(self, connection: psycopg.Connection[Any]) -> bool:
        """Whether the schema has our tables; False if it is empty. Raises if it has others."""
        (schema,) = connection.execute("SELECT current_schema()").fetchall()[0]
        if schema is None:
            raise MalformedError(f"{self.where} has no schema on its search path")
        if "%" in schema or schema != schema.strip():
            raise MalformedError(
                f"can't use the schema {quote(schema)}: choose a name with no % in it, "
                "and no space at either end"
            )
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
        with Connection.connect(**self._settings) as connection:
            connection.execute(WRITING)
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATING])
            if self._is_ours(connection):
                return
            encoding = connection.info.parameter_status("server_encoding")
            if encoding not in ("UTF8", "SQL_ASCII"):  # The second keeps any bytes as they come.
                raise MalformedError(
                    f"{self.where} has the encoding {encoding}, which can't hold every name; "
                    "make a database with `createdb --encoding UTF8 --template template0`"
                )
            # Opening the pool can take longer than a writer may stay idle.
            connection.execute("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            library = Datastore(self._settings, self._schema)
            try:
                events = Recorder(library, events_table_name=self.events_table)
                cache = PostgresAggregateRecorder(library, events_table_name=self.snapshots_table)
            finally:
                library.close()
            wanted = (*events.sql_create_statements, *cache.sql_create_statements)
            for sql in (*dict.fromkeys(part.as_string() for part in wanted), *OWN_TABLES):
                connection.execute(sql.encode())
            connection.execute("INSERT INTO boardgamia_format VALUES (%s)", [FIRST_FORMAT])

    def factory(self, env: Environment) -> Factory:
        self._datastore = Datastore(self._settings, self._schema)
        return Factory(env, self._datastore)

    def query(self, statement: Statement, *, commit: bool = False) -> list[tuple[Any, ...]]:
        assert self._datastore
        sql, parameters = statement
        datastore = self._datastore
        with datastore.transaction(commit=True) if commit else datastore.cursor() as cursor:
            cursor.execute(sql.replace("?", "%s").encode(), parameters)
            return [tuple(row.values()) for row in cursor] if cursor.description else []

    def transact(self, statements: Sequence[Statement]) -> None:
        assert self._datastore
        with self._datastore.transaction(commit=True) as cursor:
            for sql, parameters in statements:
                cursor.execute(sql.replace("?", "%s").encode(), parameters)

    def has_table(self, name: str) -> bool:
        return bool(self.query(("SELECT 1 WHERE to_regclass(?) IS NOT NULL", (name,))))

    def await_writers(self) -> None:
        assert self._datastore
        with self._datastore.transaction() as cursor:
            cursor.execute(f"LOCK TABLE {self.events_table} IN SHARE MODE".encode())

    def driver_error(self) -> type[Exception]:
        return psycopg.Error

    def explain(self, error: Exception) -> str:
        cause = super().explain(error)
        password = str(self._settings.get("password") or "")
        return (
            cause.replace(password, "***").replace(unquote(password), "***") if password else cause
        )
