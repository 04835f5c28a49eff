"""From the bytes that people bring to lines of text, and text that is safe to show."""

import re
from collections.abc import Callable, Iterator
from itertools import compress, count

from ..errors import MalformedError, quote

# Left to choose among all that it knows, the library guesses wildly.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
FENCE = "```"
_ACTIVE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, origin: str, warn: Callable[[str], None], encoding: str | None) -> str:
    """Decode a file. `warn` is told of a guess: it is neither UTF-8 nor marked as another."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError) as error:
            raise MalformedError(f"can't read {origin} as {quote(encoding)}: {error}") from None
    from charset_normalizer import from_bytes  # Slow to import, and stored games don't need it.

    readings = from_bytes(data, threshold=1.0, cp_isolation=_LIKELY)
    # It ranks by how usual the text looks, and can put a short file's sound UTF-8 second.
    sound = (r for r in readings if "utf_8" in r.could_be_from_charset and "\0" not in str(r))
    best = next(sound, None) or readings.best()
    if best is None or "\0" in (text := str(best))[:400]:
        raise MalformedError(
            f"{origin} is not a text file; unpack it if it is compressed, save it as plain text "
            "(UTF-8), or name its --encoding"
        )
    if not best.bom and "utf_8" not in best.could_be_from_charset:
        word = next((word for word in re.split(r"[ \t\r\n,;:|]", text) if not word.isascii()), None)
        gives = f", which gives {quote(word)}" if word else ""
        warn(f"{origin} was read as {best.encoding}{gives}; if that is wrong, name its --encoding")
    return text


def split_lines(text: str) -> list[str]:
    """Split at line endings alone: `splitlines` also breaks at control characters."""
    for ending in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text.split("\n")


def inert(text: str) -> str:
    r"""Spell out (as `\x1b`) whatever could move a cursor, restyle a terminal or flip text."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something. A fenced block stays with the line before it, whole."""
    lines = split_lines(text)
    filled = zip(compress(count(1), lines), filter(None, lines), strict=True)
    written = (line for line in filled if line[1].lstrip()[:1] not in ("", "#"))
    if FENCE not in text:
        yield from written
        return
    pending, opened = None, 0
    for number, line in written:
        if opened:
            if line.strip() == FENCE and pending:
                yield pending[0], "\n".join([pending[1], *lines[opened - 1 : number]])
                pending, opened = None, 0
        elif pending and line.lstrip().startswith(FENCE):
            opened = number
        else:
            yield from [pending] if pending else ()
            pending = number, line
    if pending:
        yield pending[0], pending[1] + f"\n{FENCE}" * bool(opened)
