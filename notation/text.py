"""From the bytes that people bring to lines of text, and text that is safe to show."""

import codecs
import re

from ..domain.errors import MalformedError

_MARKS = (  # UTF-32 first: its little-endian mark begins with that of UTF-16.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ACTIVE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, whichever it is."""
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:400]
    if wide is None and head.count(0) * 4 > len(head):
        wide = "utf-16-be" if head[0::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(wide) if wide else _narrow(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text[:400]:
        raise MalformedError("this is not a text file; save it as plain text (UTF-8)")
    return text


def _narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        lines = data.splitlines(keepends=True)
    # Line by line, as a file pasted together from two sources can be in both.
    return "".join(map(_narrow, lines)) if len(lines) > 1 else data.decode("cp1252")


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at control characters and would upset line numbers."""
    for ending in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text.split("\n")


def inert(text: str) -> str:
    r"""Spell out (as `\x1b`) whatever could move a cursor, restyle a terminal or flip text."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
