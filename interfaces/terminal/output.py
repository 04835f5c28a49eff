"""The only way out to the terminal, where players' text is made inert."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, TextIO

import msgspec

from ...api import inert
from .direction import names_apart, opening

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

WIDTH = 80
Part = str | tuple[str, str]
"""Text, or text and its style. Never markup."""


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
    """In columns, of which a character may fill two or none."""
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
    """Lines that are already laid out."""
    for line in lines:
        line.rstrip()
        if sys.stdout.isatty():
            sys.stdout.write(opening(line.plain))
        if console().is_terminal:
            console().print(line, soft_wrap=True)
        else:
            print(line.plain)


def table(headings: list[str], rows: Iterable[list[Part]], right: Iterable[int] = ()) -> None:
    """`right` are the columns to align right."""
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


def print_json(value: object) -> None:
    text = msgspec.json.format(msgspec.json.encode(value), indent=2).decode()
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


def warn(message: str, kind: str = "warning") -> None:
    """To standard error, a line at a time."""
    first, *rest = (_shown(line, sys.stderr) for line in message.split("\n"))
    if sys.stderr.isatty():
        rest = [opening(line) + line for line in rest]
    print(f"{kind}: {first}", *rest, sep="\n", file=sys.stderr)
