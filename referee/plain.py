"""A small text file, read whole."""

import os
from collections.abc import Callable
from pathlib import Path

from ..domain.errors import MalformedError, NotFoundError
from ..domain.notation.text import decode

File = str | os.PathLike[str]


def read_plain(
    path: File, most_mb: int, warn: Callable[[str], None], encoding: str | None = None
) -> str:
    origin = os.fspath(path)
    try:
        with Path(path).open("rb") as stream:
            data = stream.read((most_mb << 20) + 1)
    except FileNotFoundError:
        raise NotFoundError(f"there is no file {origin}") from None
    except OSError as error:
        raise MalformedError(f"can't read {origin}: {error.strerror}") from None
    if len(data) > most_mb << 20:
        raise MalformedError(f"{origin} is over the limit of {most_mb} MB; is it the right file?")
    return decode(data, origin, warn, encoding)
