"""Writing a file so that a failure loses nothing."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ..domain.errors import MalformedError, StorageError


def write_file(path: Path, pieces: Iterable[str]) -> None:
    """Write all of it, or leave what was there."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe can't be replaced.
            with path.open("w", encoding="utf-8", newline="") as device:
                device.writelines(pieces)
            return
        if path.exists() and _is_database(path):
            raise MalformedError(f"{path} is a database, and was left as it is")
        path = path.resolve()
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".boardgamia-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError) as error:
        raise MalformedError(f"can't write {path}: {error.strerror}") from None
    except OSError as error:
        raise StorageError(f"can't write {path}: {error.strerror}") from None


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
