"""All printing to the terminal: text, tables, JSON and progress. Players' text is made inert."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, TextIO

import click
import msgspec

from ...api import inert, listed

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

WIDTH = 80
Part = str | tuple[str, str]
"""Text, or text and its style. Never markup."""
# A terminal draws whatever lies between two Hebrew or Arabic names backwards with them, unless this
# mark follows each. Isolates would do too, but a line that is pasted back may not hold those.
LEFT_TO_RIGHT = "\u200e"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_IN_WORD = r"[^\s,;:=()\[\]]"
_QUOTED = r'(?:"[^"]*")+'
_WHOLE = rf"(?<!\S)-- .*|(?<!\w){_QUOTED}{_IN_WORD}*"  # A note, or a name in quotes.
_WORD = rf"{_WHOLE}|{_LETTER}{_IN_WORD}*"
_PHRASE = rf"{_WORD}(?:(?<={_LETTER}) {_LETTER}{_IN_WORD}*)*"
_NOTATION = rf"^\s*(?:{_QUOTED}|[^\s:]+): [a-z]|(?:^\s*|[`:\d] ?)(?:rename|round) (?!\d+\b)"


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def styled(*parts: Part) -> "Text":
    from rich.text import Text

    pairs = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((_shown(text, sys.stdout), style) for text, style in pairs))


def _shown(text: str, stream: TextIO) -> str:
    return names_apart(inert(text)) if not text.isascii() and stream.isatty() else inert(text)


def width(text: str) -> int:
    """The text's width in columns, of which a character may fill two or none."""
    return len(text) if text.isascii() else styled(text).cell_len


def say(*parts: Part, indent: int = 0, hang: int = 0) -> None:
    """One paragraph: wrapped at a terminal, and on one line in a pipe, for `grep`."""
    if not sys.stdout.isatty():
        text = "".join(part if isinstance(part, str) else part[0] for part in parts)
        print((" " * indent + inert(text)).rstrip())
        return
    screen = console()
    room = max(20, min(screen.width, 100) - indent - hang)
    lines = styled(*parts).wrap(screen, room)
    draw(styled(" " * (indent + hang * bool(place))) + line for place, line in enumerate(lines))


def wrapped(*parts: Part) -> list["Text"]:
    """One paragraph, as wide as the board."""
    return list(styled(*parts).wrap(console(), WIDTH))


def draw(lines: Iterable["Text"]) -> None:
    """Print lines that are already laid out."""
    for line in lines:
        line.rstrip()
        if sys.stdout.isatty():
            sys.stdout.write(direction_mark(line.plain))
        if console().is_terminal:
            console().print(line, soft_wrap=True)
        else:
            print(line.plain)


def table(headings: list[str], rows: Iterable[list[Part]], right: Iterable[int] = ()) -> None:
    """Print a table. `right` are the columns to align right."""
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False, header_style="bold")
    for place, heading in enumerate(headings):
        grid.add_column(
            styled(heading), justify="right" if place in right else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*map(styled, row))
    screen = console()
    lines = screen.render_lines(grid, screen.options.update(width=min(screen.width, WIDTH)))
    draw(  # A name that was folded has a new end on each of its lines.
        Text.assemble(*((_shown(piece.text, sys.stdout), piece.style or "") for piece in line))
        for line in lines
    )


def print_json(value: object, indent: int = 2) -> None:
    """Print JSON; with a negative `indent`, on one line with no spaces."""
    text = msgspec.json.format(msgspec.json.encode(value), indent=indent).decode()
    if not text.isascii() or "\x7f" in text:
        text = "".join(c if c == "\n" or inert(c) == c else f"\\u{ord(c):04x}" for c in text)
    print(text)


def print_text(pieces: Iterable[str]) -> None:
    """A file's worth of text: byte for byte into a pipe, and inert at a terminal."""
    if sys.stdout.isatty():
        for line in "".join(pieces).removesuffix("\n").split("\n"):
            print(inert(line.removesuffix("\r")))
    else:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)


def won(winners: Sequence[str]) -> Part:
    """The sentence that says who won."""
    have = "has" if len(winners) == 1 else "have"
    return f"The game is over: {listed(winners)} {have} won.", "bold yellow"


def warn(message: str, kind: str = "warning") -> None:
    """Print a message to standard error."""
    first, *rest = (_shown(line, sys.stderr) for line in message.split("\n"))
    if sys.stderr.isatty():
        rest = [direction_mark(line) + line for line in rest]
    print(f"{kind}: {first}", *rest, sep="\n", file=sys.stderr)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show progress, as a bar or a line every few seconds. Yields a call for each item."""
    if sys.stderr.isatty():
        with click.progressbar(count(), total, label, show_pos=True, file=sys.stderr) as bar:
            yield lambda _: bar.update(1)
        return
    due = time.monotonic() + 2

    def tell(done: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            warn(f"{done:,}{f' of {total:,}' if total else ''} {label.lower()}", "progress")
            due = time.monotonic() + 5

    yield tell


def names_apart(text: str) -> str:
    """The text with a mark after each right-to-left name or note, and never inside one."""
    if not _right_to_left(text):
        return text
    # In a sentence, two words together are one name. In an action they would be in quotes.
    return re.sub(_WORD if re.search(_NOTATION, text) else _PHRASE, _with_mark, text)


def direction_mark(line: str) -> str:
    """What to print first, since some terminals take a line's direction from its first letter."""
    return LEFT_TO_RIGHT * _right_to_left(line)


def _with_mark(found: re.Match[str]) -> str:
    """A name and its mark. One that ends in Latin letters gets none, so it can be copied."""
    text = found[0]
    closed = re.search(f"[A-Za-z{LEFT_TO_RIGHT}]$", text)
    return text + LEFT_TO_RIGHT * (_right_to_left(text) and not closed)


def _right_to_left(text: str) -> bool:
    return not text.isascii() and bool(re.search(_LETTER, text))
