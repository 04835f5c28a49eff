"""Games that live in files."""

import os
import sys
from pathlib import Path

from ..domain.errors import MalformedError, NotFoundError
from .game import Game
from .plain import File
from .reading import Holder, Reading, read_stream, read_text
from .storage import jsonl


def open_file(path: File, encoding: str | None = None) -> Game:
    """Read and judge a transcript or an exported log (`-` is standard input). Writes nothing."""
    reading = read_file(path, encoding)
    return Game(reading.log, Path(path).stem, reading.lines, reading.warnings)


def read_transcript(text: str, name: str = "transcript") -> Game:
    """The same as `open_file`, from text."""
    reading = read_text(text, name)
    return Game(reading.log, name, reading.lines, reading.warnings)


def read_file(path: File, encoding: str | None = None, hold: Holder = jsonl.read) -> Reading:
    origin = os.fspath(path)
    if origin == "-":
        return read_stream(sys.stdin.buffer, "<stdin>", encoding, hold, Path())
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, origin, encoding, hold, Path(path).parent)
    except FileNotFoundError:
        raise NotFoundError(f"there is no file {origin}") from None
    except OSError as error:
        raise MalformedError(f"can't read {origin}: {error.strerror}") from None
