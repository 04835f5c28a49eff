"""Opening a file, and reading the plain text ones: amendments, and posts to be played."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from msgspec import Struct

from ...domain.errors import MalformedError, NotFoundError, quote, unknown
from ...domain.notation import lexer
from ...domain.notation.text import decode, numbered_lines

File = str | os.PathLike[str]
BUNDLED = Path(__file__).resolve().parents[2] / "fixtures" / "amendments"
MAX_MB = 16  # Of a file of posts.


@contextmanager
def opened(path: File, advice: str = "") -> Iterator[IO[bytes]]:
    """Open a file for reading, and word any failure. `advice` follows if it is missing."""
    try:
        with Path(path).open("rb") as stream:
            yield stream
    except FileNotFoundError:
        raise NotFoundError(f"there is no file {os.fspath(path)}{advice}") from None
    except OSError as error:
        raise MalformedError(f"can't read {os.fspath(path)}: {error.strerror}") from None


def read_plain(
    path: File, most_mb: int, warn: Callable[[str], None], encoding: str | None = None
) -> str:
    """Read and decode a text file, refusing one that is over the limit."""
    origin = os.fspath(path)
    with opened(path) as stream:
        data = stream.read((most_mb << 20) + 1)
    if len(data) > most_mb << 20:
        raise MalformedError(f"{origin} is over the limit of {most_mb} MB; is it the right file?")
    return decode(data, origin, warn, encoding)


def loader(
    folder: Path | None, warn: Callable[[str], None], encoding: str | None = None
) -> Callable[[str], str]:
    """A function that reads an amendment: a `.toml` file in that folder, or a bundled one."""

    def load(name: str) -> str:
        if not name.lower().endswith(".toml"):
            ours = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
            if found := ours.get(name.lower().replace("-", "_")):
                return found.read_text("utf-8")
            raise MalformedError(
                f"{unknown('amendment', name, ours)} (a file's name ends in .toml)"
            )
        if folder is None:
            raise MalformedError(
                f"{quote(name)} can't be opened from here; put its text between two lines of ``` "
                "after a bare `enact`"
            )
        return read_plain(folder / name, 1, warn, encoding)

    return load


class Posts(Struct, frozen=True):
    """A file of lines to play. `numbers` are their line numbers; `folder` has its amendments."""

    origin: str
    folder: Path
    lines: list[str]
    numbers: list[int]
    warnings: list[str]


def read_posts(path: File, encoding: str | None = None) -> Posts:
    """Read the lines that hold actions. `-` is standard input."""
    guesses: list[str] = []
    if (origin := os.fspath(path)) == "-":
        origin, data = "<stdin>", sys.stdin.buffer.read((MAX_MB << 20) + 1)
        if len(data) > MAX_MB << 20:
            raise MalformedError(f"{origin} is over the limit of {MAX_MB} MB")
        text = decode(data, origin, guesses.append, encoding)
    else:
        text = read_plain(path, MAX_MB, guesses.append, encoding)
    said = {number: line for number, line in numbered_lines(text) if _says_something(line)}
    if not said:
        raise MalformedError(f"{origin} holds no actions")
    return Posts(origin, Path(path).parent, list(said.values()), list(said), guesses)


def _says_something(line: str) -> bool:
    """Whether the line holds more than a bullet, a quote mark or a comment."""
    return lexer.strip_bullet(lexer.plain_spaces(line)).strip()[:1] not in ("", "#")
