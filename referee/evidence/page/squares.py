"""The Squares on a page: those that templates draw, the cells of a board, and lists by colour."""

import re
from collections.abc import Iterable

from ....domain.board import COLOURS, ISLAND_OF, LAST_SQUARE, ROW, SPIRIT, IslandName
from ....domain.errors import nearest, quote
from .found import Found, LayoutLine, Unknown, Unread
from .labels import NUMBER, is_empty
from .layout import Layout, likest_colour
from .markup.blocks import Cell, Grid

_NUMBERED = re.compile(rf"({NUMBER})(?![0-9]|[-/.:,][0-9])[ :.,(-]*(\w*)[^\n]*(?:\n(\w+)$)?", re.M)
_WHOLE = re.compile(NUMBER)
_OF_SQUARES = re.compile(r"(?i)^(?!.*\b(?:dice|die)\b).*\b(?:board|squares|colou?rs)\b")
_LIST = re.compile(r"(\w+)( squares?)? ?: ?(.*)", re.I)
_BETWEEN = re.compile(r"(?:[\s,;&.]|\band\b)+")
_NEARLY_ALL = 0.9  # One slip of the hand doesn't stop a board from being one.
_NEARLY_AN_ISLAND = 90


def drawn(cells: Iterable[Cell], layout: Layout) -> Found:
    """A template's arguments are the Square's number and then its colour."""
    found = Found()
    for arguments in (arguments for cell in cells for arguments in cell.drawn):
        number, said, *_ = *arguments, "", ""
        if _WHOLE.fullmatch(number):
            _add(found, int(number), "white" if is_empty(said) else _colour(number, said, layout))
        else:
            found.unknown.append(Unknown("label", f"Square {number}", (("", said),)))
            found.notes.append(f"A Square whose number is {quote(number)} is passed over.")
    return found


def board(table: Grid, island: IslandName | None, layout: Layout) -> Found:
    """Nothing, unless the table is a board and not some other table of numbers."""
    cells = [cell for row in table.rows for cell in row if cell.text and not cell.header]
    numbered = [(cell, match) for cell in cells if (match := _NUMBERED.match(cell.text))]
    found = Found()
    if _is_board(table, island, numbered, len(cells)):
        for cell, match in numbered:
            _add(found, int(match[1]), _word(match) or _unworded(cell, match, layout))
        if len(numbered) < len(cells):  # Any of these may be a Square that lost its number.
            others = (cell.text for cell in cells if not _NUMBERED.match(cell.text))
            found.unknown += (Unknown("label", text, (("", text),)) for text in others)
    return found


def lists_in(line: Cell, below: str, heading: str) -> list[tuple[str, str]]:
    """Each `Purple: 18, 85` under a heading such as "Board", or `Purple Squares: 18` anywhere.

    `below` holds the items of any list under the line.
    """
    text = line.text + below
    for swatch in line.templates:
        text = re.sub(rf"(?m)^([^:]*){re.escape(swatch)}", r"\1", text)
    lists = filter(None, (_LIST.fullmatch(each.strip()) for each in text.splitlines()))
    return [(each[1], each[3]) for each in lists if each[2] or _OF_SQUARES.match(heading)]


def listed(lists: Iterable[tuple[str, str]], layout: Layout) -> list[tuple[str, str | Unread]]:
    """Every Square, with those in no list white. Nothing, if the lines are only a legend."""
    found, is_kept = Found(), False
    rest: str | Unread = "white"
    for label, text in lists:
        items = [] if is_empty(text) else [item for item in _BETWEEN.split(text) if item]
        colour, numbers = layout.colour(label), [*filter(_WHOLE.fullmatch, items)]
        is_list = bool(text) and 2 * len(numbers) >= len(items)
        is_kept = is_kept or bool(colour and is_list)
        if is_list and (colour or (numbers == items and nearest(label.lower(), COLOURS))):
            for number in numbers:
                _add(found, int(number), _colour(number, label, layout))
        if colour and colour != "white" and numbers != items:  # It may mean any other Square.
            cause = f"the {colour} Squares are {quote(text)}, which is no list of numbers"
            rest = Unread(f"{rest.text} | {text}" if isinstance(rest, Unread) else text, cause)
    if not is_kept:
        return []
    given = [(name, v) for name, v in found.facts if isinstance(v, str | Unread)]
    named = dict(given)
    others = (f"square.{square}" for square in range(1, LAST_SQUARE + 1))
    return [*given, *((name, rest) for name in others if name not in named)]


def _add(found: Found, square: int, colour: str | Unread) -> None:
    if square > LAST_SQUARE:
        found.notes.append(f"Squares past {LAST_SQUARE}, the board's last, are passed over.")
    elif square != SPIRIT:
        found.facts.append((f"square.{square}", colour))


def _is_board(
    table: Grid,
    island: IslandName | None,
    numbered: list[tuple[Cell, re.Match[str]]],
    cells: int,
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
    islands = {ISLAND_OF.get(n, "") for n in numbers if n <= LAST_SQUARE}
    on_its_island = len(numbers) >= ROW and islands == {island}
    return consecutive and (on_its_island or any(cell.background for cell, _ in numbered))


def _word(found: re.Match[str]) -> str | None:
    """A colour straight after the number or alone on the next line. Others may be names."""
    if found[2].lower() in COLOURS:
        return found[2].lower()
    return found[3].lower() if found[3] and found[3].lower() in COLOURS else None


def _unworded(cell: Cell, found: re.Match[str], layout: Layout) -> str | Unread:
    if cell.background:
        return _colour(found[1], cell.background, layout)
    near = nearest(found[2], COLOURS) if found[2] else None
    if near and sorted(near) == sorted(found[2].lower()):
        cause = f"Square {found[1]} is {quote(found[2])}; did you mean {quote(near)}?"
        return Unread(found[2], cause)
    return "white"


def _colour(number: str, said: str, layout: Layout) -> str | Unread:
    if colour := layout.colour(said):
        return colour
    cause = f"Square {number} is {quote(said)}, which is no colour of the game"
    return Unread(said, cause, (LayoutLine("backgrounds", said, likest_colour(said)),), said)
