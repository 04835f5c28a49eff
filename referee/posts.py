"""A file of lines to be played live, such as a day's posts."""

import os
import sys
from pathlib import Path

from msgspec import Struct

from ..domain.errors import MalformedError
from ..domain.notation import lexer
from ..domain.notation.text import decode, numbered_lines
from .plain import File, read_plain

MAX_MB = 16


class Posts(Struct, frozen=True):
    """`numbers` has each line's place in the file, and `folder` any amendment that one names."""

    origin: str
    folder: Path
    lines: list[str]
    numbers: list[int]
    warnings: list[str]


def read_posts(path: File, encoding: str | None = None) -> Posts:
    """`-` is standard input."""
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
    """A bullet or a quote mark may have nothing after it, or only a comment."""
    return lexer.strip_bullet(lexer.plain_spaces(line)).strip()[:1] not in ("", "#")
