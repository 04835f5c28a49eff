"""The Squares on a page: those that templates draw, and the cells of a board."""

import re
from collections.abc import Iterator

from ...domain.board import COLOURS, ISLAND_OF, LAST_SQUARE, ROW, SPIRIT, IslandName
from ...domain.errors import nearest, quote
from .labels import NUMBER, is_empty
from .layout import Layout
from .wikitext import Cell, Table, Unreadable

_NUMBERED = re.compile(rf"({NUMBER})(?![0-9]|[-/.:,][0-9])[ :.,(-]*(\w*)[^\n]*(?:\n(\w+)$)?", re.M)
_WHOLE = re.compile(NUMBER)
_NEARLY_ALL = 0.9  # One slip of the hand doesn't stop a board from being one.
_NEARLY_AN_ISLAND = 90

Squares = Iterator[tuple[str, str]]


def drawn(cell: Cell, layout: Layout) -> Squares:
    """A template's arguments are the Square's number and then its colour."""
    for arguments in cell.drawn:
        number, said, *_ = *arguments, "", ""
        if not _WHOLE.fullmatch(number):
            raise Unreadable(f"a Square's template has {quote(number)} for its number")
        if int(number) != SPIRIT:
            yield _fact(int(number)), "white" if is_empty(said) else _colour(number, said, layout)


def board(table: Table, island: IslandName | None, layout: Layout) -> Squares:
    """Nothing, unless the table is a board and not some other table of numbers."""
    cells = [cell for row in table.rows for cell in row if cell.text and not cell.header]
    numbered = [(cell, found) for cell in cells if (found := _NUMBERED.match(cell.text))]
    if not _is_board(table, island, numbered, len(cells)):
        return
    for cell, found in numbered:
        if int(found[1]) != SPIRIT:
            yield _fact(int(found[1])), _word(found) or _unworded(cell, found, layout)


def _is_board(
    table: Table, island: IslandName | None, numbered: list[tuple[Cell, re.Match[str]]], cells: int
) -> bool:
    numbers = {int(found[1]) for _, found in numbered}
    if len(numbered) * 2 <= cells or len(numbers) < _NEARLY_ALL * len(numbered):
        return False
    in_a_run = sum(n + 1 in numbers or n - 1 in numbers for n in numbers)
    consecutive = in_a_run >= _NEARLY_ALL * len(numbers)
    if consecutive and len(numbers) >= _NEARLY_AN_ISLAND:
        return True
    if len({cell.text for row in table.rows for cell in row if cell.header}) > 1:
        return False
    if any(_word(found) for _, found in numbered):
        return True
    on_its_island = len(numbers) >= ROW and all(ISLAND_OF.get(n, "") == island for n in numbers)
    return consecutive and (on_its_island or any(cell.background for cell, _ in numbered))


def _word(found: re.Match[str]) -> str | None:
    """A colour straight after the number or alone on the next line. Others may be names."""
    return next((w.lower() for w in found.groups("")[1:] if w.lower() in COLOURS), None)


def _unworded(cell: Cell, found: re.Match[str], layout: Layout) -> str:
    if cell.background:
        return _colour(found[1], cell.background, layout)
    near = nearest(found[2], COLOURS) if found[2] else None
    if near and sorted(near) == sorted(found[2].lower()):
        raise Unreadable(f"Square {found[1]} is {quote(found[2])}; did you mean {quote(near)}?")
    return "white"


def _colour(number: str, said: str, layout: Layout) -> str:
    if colour := layout.colour(said):
        return colour
    raise Unreadable(
        f"Square {number} is {quote(said)}, which is no colour of the game; "
        "if it stands for one, list it under [backgrounds] in a layout file"
    )


def _fact(square: int) -> str:
    if square > LAST_SQUARE:
        raise Unreadable(f"there is no Square {square}; the last is {LAST_SQUARE}")
    return f"square.{square}"
