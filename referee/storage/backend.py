"""What the store needs of a database, beyond what the eventsourcing library provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.utils import Environment
from msgspec import Struct

LOCK_TIMEOUT = 15  # Seconds that a writer waits for another.

Statement = tuple[str, Sequence[object]]
"""SQL with ? for each parameter. A recorder runs those passed as `also` with its insert."""

OWN_TABLES = (
    "CREATE TABLE boardgamia_format (version INTEGER NOT NULL)",
    "CREATE TABLE boardgamia_games (name TEXT PRIMARY KEY)",
    (
        "CREATE TABLE boardgamia_retries (game TEXT NOT NULL, retry_key TEXT NOT NULL, "
        "first_action BIGINT NOT NULL, last_action BIGINT NOT NULL, PRIMARY KEY (game, retry_key))"
    ),
    (
        "CREATE TABLE boardgamia_keys (id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, "
        "game TEXT NOT NULL, holder TEXT NOT NULL, role TEXT NOT NULL, "
        "issued TEXT NOT NULL, revoked TEXT)"
    ),
)


class CommitLostError(PersistenceError):
    """COMMIT was sent and never answered."""


class Row(Struct, frozen=True, gc=False):
    """The library's StoredEvent, as a Struct: its frozen dataclass costs more than decoding."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class Backend(ABC):
    where: str
    """The database as messages name it: never with a password."""
    events_table: str
    snapshots_table: str

    @abstractmethod
    def exists(self) -> bool:
        """Whether it holds our tables. Creates nothing, and refuses a database that isn't ours."""

    @abstractmethod
    def create(self) -> None:
        """Make our tables, once, however many processes ask together."""

    @abstractmethod
    def factory(self, env: Environment) -> InfrastructureFactory[Any]:
        """The library's factory for this database, with our recorders."""

    @abstractmethod
    def query(self, statement: Statement, *, commit: bool = False) -> list[tuple[Any, ...]]:
        """Run one statement on our own tables."""

    @abstractmethod
    def transact(self, statements: Sequence[Statement]) -> None:
        """Run statements on our own tables, all or none."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    @abstractmethod
    def driver_error(self) -> type[Exception]:
        """The base of the errors that the library may let through unwrapped."""

    @abstractmethod
    def await_writers(self) -> None:
        """Return once every write of events that has begun is committed or rolled back."""

    def marking(self, format: int) -> list[Statement]:
        """Statements that record that format, so that an older program asks to be upgraded."""
        return [("UPDATE boardgamia_format SET version=? WHERE version<?", (format, format))]

    def absence(self) -> str:
        """What to say when it doesn't exist."""
        return f"there is no database at {self.where}"

    def explain(self, error: Exception) -> str:
        return " ".join(str(error).split())
