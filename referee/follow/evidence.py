"""What a folder keeps between runs: the history, the rolls, and what was told."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from ...domain.errors import ConflictError, MalformedError, StorageError
from ..evidence.wiki.revision import Revision
from .pastes import Paste
from .referee_page import RefereePage

FILE = "evidence.sqlite"
FORMAT = 1
WAIT_SECONDS = 60  # For another run to finish writing.


class KeptRevision(Struct, frozen=True):
    """A revision whose text is packed, since few are read again. `outline` has an empty one."""

    outline: Revision
    packed: bytes

    @classmethod
    def of(cls, revision: Revision) -> "KeptRevision":
        outline = replace(revision, text=revision.text and "", after_gap=False)
        return cls(outline, zlib.compress((revision.text or "").encode()))

    def whole(self) -> Revision:
        try:
            text = zlib.decompress(self.packed).decode()
        except zlib.error:
            raise _damaged(FILE) from None
        return self.outline if self.outline.text is None else replace(self.outline, text=text)


class Evidence(Struct, frozen=True):
    """`wiki` is the address of an api.php. `deletion` is as `WikiPage` last told it."""

    revisions: list[KeptRevision] = []
    pastes: list[Paste] = []
    title: str = ""
    page_id: int = 0
    wiki: str | None = None
    deletion: int = 0
    referee_page: RefereePage | None = None
    told: dict[int, str] = {}  # Each revision's verdict.
    warned: frozenset[int] = frozenset()  # The checksums of the notes and warnings.
    runs: int = 0


def read(folder: Path) -> Evidence:
    """The folder's evidence, which is empty before its first run."""
    if not (folder / FILE).exists():
        return Evidence()
    with _transaction(folder / FILE, "BEGIN") as db:
        evidence = _without_revisions(db)
        rows = db.execute("SELECT data FROM revisions ORDER BY place") if evidence.runs else ()
        return replace(evidence, revisions=[msgpack.decode(d, type=KeptRevision) for (d,) in rows])


@contextmanager
def replacing(folder: Path, old: Evidence, new: Evidence) -> Iterator[None]:
    """Keep other runs out for the block, and then store the new evidence in place of the old.

    Raises ConflictError if another run has stored its own since the old was read.
    """
    with _transaction(folder / FILE, "BEGIN IMMEDIATE") as db:
        if _without_revisions(db).runs != old.runs:
            raise ConflictError(f"another run keeps changing {folder}; try again when it has ended")
        db.execute(f"PRAGMA user_version = {FORMAT}")
        db.execute("CREATE TABLE IF NOT EXISTS revisions (place INTEGER PRIMARY KEY, data BLOB)")
        db.execute("CREATE TABLE IF NOT EXISTS rest (place INTEGER PRIMARY KEY, data BLOB)")
        db.execute("DELETE FROM revisions WHERE place >= ?", [len(new.revisions)])
        changed = (
            (place, msgpack.encode(revision))
            for place, revision in enumerate(new.revisions)
            if old.revisions[place : place + 1] != [revision]
        )
        db.executemany("REPLACE INTO revisions VALUES (?, ?)", changed)
        rest = replace(new, revisions=[], runs=old.runs + 1)
        db.execute("REPLACE INTO rest VALUES (0, ?)", [msgpack.encode(rest)])
        yield
        db.execute("COMMIT")


def _without_revisions(db: sqlite3.Connection) -> Evidence:
    (format,) = db.execute("PRAGMA user_version").fetchone()
    if format > FORMAT:
        raise MalformedError(f"{FILE} was written by a later boardgamia; upgrade to read it")
    row = db.execute("SELECT data FROM rest").fetchone() if format else None
    return msgpack.decode(row[0], type=Evidence) if row else Evidence()


@contextmanager
def _transaction(path: Path, begin: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")  # Text that the wiki hides must really go.
            db.execute(begin)
            yield db
    except sqlite3.OperationalError as error:
        raise StorageError(f"can't use {path}: {error}") from None
    except (sqlite3.DatabaseError, DecodeError, UnicodeDecodeError):
        raise _damaged(path) from None


def _damaged(path: object) -> StorageError:
    return StorageError(
        f"{path} is damaged; restore it, or delete it and give the history and the rolls again"
    )
