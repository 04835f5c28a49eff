"""Writing a file so that a failure loses nothing."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ..domain.errors import MalformedError, StorageError
from .load.text_files import File
from .storage.database import default_path

_SIDE_FILE = re.compile(r"(.+)-(?:wal|shm|journal)", re.IGNORECASE)


def write_file(path: File, pieces: Iterable[str]) -> None:
    """Write all of it, or leave what was there. It never replaces a database."""
    path = Path(path)
    try:
        if path.exists() and not path.is_file():  # A device or a pipe can't be replaced.
            with path.open("w", encoding="utf-8", newline="") as device:
                device.writelines(pieces)
            return
        refuse_database(path)
        path = _real_path(path)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".boardgamia-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError) as error:
        raise MalformedError(f"can't write {path}: {error.strerror}") from None
    except OSError as error:
        raise StorageError(f"can't write {path}: {error.strerror}") from None


def check_output(path: File, db: File | None = None) -> None:
    """Refuse a path that belongs to a database, or to `Store(db)`'s even before it is made."""
    in_use = Path(db or os.getenv("BOARDGAMIA_DB") or default_path())
    refuse_database(Path(path), in_use.expanduser())


def refuse_database(path: Path, in_use: Path | None = None) -> None:
    """Refuse a path that is an SQLite database's, or that of a file which it keeps beside it.

    Those come and go, so they count even when absent. So does the database `in_use`.
    """
    target = _real_path(path)
    if _is_database(target, in_use):
        raise MalformedError(f"{path} is a database, and was left as it is; name another file")
    for place in (path, target, *target.parents):
        side = _SIDE_FILE.fullmatch(place.name)
        if side and _is_database(database := place.with_name(side[1]), in_use):
            raise MalformedError(
                f"{path} belongs to the database {database}, and was left as it is; "
                "name another file"
            )


def _is_database(path: Path, in_use: Path | None) -> bool:
    if in_use and _real_path(path) == _real_path(in_use):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(15) == b"SQLite format 3"
    except OSError as error:
        raise StorageError(f"can't tell whether {path} is a database: {error.strerror}") from None


def _real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Before Python 3.13, `resolve` raises on a loop of links.
