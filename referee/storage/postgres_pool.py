"""Connections to PostgreSQL that never wait without end, and never hand over a dead one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import InterfaceError, OperationalError, PersistenceError
from eventsourcing.postgres import ConnectionPool, PostgresDatastore
from psycopg.abc import PQGen
from psycopg.rows import DictRow, dict_row
from psycopg.sql import Identifier
from psycopg.types.composite import CompositeInfo, register_composite

from .backend import LOCK_TIMEOUT, CommitLostError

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


class Connection(psycopg.Connection[Any]):
    """libpq has no limit on the wait for a reply, and TCP sees nothing wrong in a frozen server."""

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
