"""An amendment's TOML, read into its parts. Each mistake is given its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import msgspec
import tomli  # Unlike tomllib, it reads TOML 1.1 on every Python.
from msgspec import Struct

from ...errors import MalformedError, quote, unknown
from ...limits import MAX_CHARACTERS
from ...notation.text import FENCE, split_lines
from .syntax import Mistake

FORMAT_3_KEYS = ("restore", "victory", "every", "says", "holds", "label", "hidden")
_TEXT_OR_COMMENT = re.compile(
    r"""(?<==)[ \t]*+(\"{3}|'{3})(?s:.*?)(?:\1|\Z)|^[ \t]*+#.*""", re.MULTILINE
)
_TOP_KEYS = ("victory", "repeal", "restore")  # Written last, they fall under the last heading.
_KEY = re.compile(r"""\s*+(\[*+)([\w\s."'-]++)[=\]]""")


class ValuePart(Struct, frozen=True):
    of: str
    start: Any = None
    holds: str | None = None
    label: str | None = None
    hidden: bool | None = None
    shared: bool = False  # Another amendment may have declared just the same.


class ActionPart(Struct, frozen=True):
    takes: list[str] | None = None
    phase: int | None = None
    mandatory: bool | None = None
    require: dict[str, str] = {}
    says: dict[str, str] = {}
    do: str | None = None
    waive: list[str] = []
    island: str | None = None
    limit: str | None = None
    moves: str | None = None


class EveryPart(Struct, frozen=True):
    require: dict[str, str]
    says: dict[str, str] = {}


class TriggerPart(Struct, frozen=True):
    event: str
    do: str


class Parts(Struct, frozen=True):
    name: str
    source: str = ""
    text: str = ""
    repeal: list[str] = []
    restore: list[str] = []
    do: str | None = None
    values: dict[str, ValuePart] = {}
    actions: dict[str, ActionPart] = {}
    victory: str | None = None
    every: EveryPart | None = None
    worthy: dict[str, str] = {}
    when: list[TriggerPart] = []


class AmendmentError(MalformedError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line} of the amendment: {cause}")
        self.line, self.cause = line, cause


def tidy(text: str) -> str:
    """As the log holds it: with plain line ends, and ending in one."""
    return "\n".join(split_lines(text.removeprefix("\ufeff"))).rstrip() + "\n"


class Document:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise AmendmentError(1, f"an amendment holds at most {MAX_CHARACTERS:,} characters")
        self._lines = text.split("\n")
        if FENCE in (stripped := [line.strip() for line in self._lines]):
            cause = "a line of three backticks would end the amendment in a transcript"
            raise AmendmentError(stripped.index(FENCE) + 1, cause)
        table = _toml(text)
        self.keys: set[str] = set()  # Each that it gives in any part, even with nothing in it.
        self.parts = self._part(table, Parts)

    def _part(self, table: Any, kind: Any, *path: str | int) -> Any:
        fields = {field.name: field for field in msgspec.structs.fields(kind)}
        with self.at(*path):
            if not isinstance(table, dict):
                raise Mistake(f"{_dotted(path)} must be a table, under a heading in [brackets]")
        given = {}
        for key, value in table.items():
            with self.at(*path, key):
                if key not in fields and key in _TOP_KEYS:
                    raise Mistake(f"`{key}` goes at the top of the file, before any [heading]")
                if key not in fields:
                    raise Mistake(unknown("key", key, fields))
                given[key] = self._value(value, fields[key].type, *path, key)
        with self.at(*path):
            if missing := [name for name, f in fields.items() if f.required and name not in given]:
                raise Mistake(f"{_dotted(path) or 'the amendment'} needs its `{missing[0]}`")
        self.keys.update(given)
        return kind(**given)

    def _value(self, value: Any, kind: Any, *path: str | int) -> Any:
        inner = getattr(kind, "__args__", [None])[-1]
        if inner in (ValuePart, ActionPart) and isinstance(value, dict):
            return {name: self._part(part, inner, *path, name) for name, part in value.items()}
        if path == ("every",):
            return self._part(value, EveryPart, *path)
        if inner is TriggerPart:
            if not isinstance(value, list):
                raise Mistake("a trigger goes under [[when]], with two brackets")
            return [self._part(part, inner, *path, place) for place, part in enumerate(value)]
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            hint = '; write each condition as require.ID = "..."' if path[-1] == "require" else ""
            raise Mistake(f"{_dotted(path)} has the wrong kind of value ({error}){hint}") from None

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Give any Mistake inside the line of the key at that path."""
        try:
            yield
        except Mistake as mistake:
            line = self._line_of(path)
            opens_below = self._lines[line].rstrip().endswith(('"""', "'''")) and (
                self._lines[line].count('"""') + self._lines[line].count("'''") == 1
            )
            if '"""' in self._lines[line] or "'''" in self._lines[line]:
                line += mistake.line - 1 + opens_below
            raise AmendmentError(line + 1, str(mistake)) from None

    def _line_of(self, path: tuple[str | int, ...]) -> int:
        """TOML readers keep no places, so find the first line that goes furthest along the path."""
        best, shared = 0, 0
        for line, keys in _keys("\n".join(self._lines)):
            while shared < min(len(keys), len(path)) and keys[: shared + 1] == path[: shared + 1]:
                best, shared = line, shared + 1
        return best


def _keys(text: str) -> Iterator[tuple[int, tuple[str | int, ...]]]:
    """Each line that holds a heading or a key, with its whole path."""
    table: tuple[str | int, ...] = ()
    triggers = count()
    bare = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n")):
        if found := _KEY.match(line):
            keys = tuple(key.strip(" \t\"'") for key in found[2].split("."))
            if found[1]:
                table = (*keys, next(triggers)) if found[1] == "[[" else keys
                yield number, table
            elif found[0].endswith("="):
                yield number, (*table, *keys)


def _toml(text: str) -> dict[str, Any]:
    if re.search(r"(?:\.[ \t]*+[\w\"'-]++[ \t]*+){40}", text):  # The reader is slow on these.
        raise AmendmentError(1, "a key is nested too deeply")
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(found[0]) if (found := re.search(r"\d+", place)) else text.count("\n")
        curly = re.search("[\u2018\u2019\u201c\u201d]", text.split("\n")[line - 1])
        hint = f"; write straight quotes, not {quote(curly[0])}" if curly else ""
        if "\xa0" in text.split("\n")[line - 1]:
            hint += "; this line has a no-break space, so type its spaces again"
        raise AmendmentError(line, f"this is not TOML: {cause.lower()}{hint}") from None
    except (RecursionError, ValueError):
        raise AmendmentError(1, "this is nested too deeply, or holds a number too long") from None


def _dotted(path: tuple[str | int, ...]) -> str:
    return ".".join(step for step in path if isinstance(step, str))
