"""The Dice Roller's log, as a spreadsheet saves it or a browser copies it."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice

from ...domain.board import COLOURS, Colour
from ...domain.errors import MalformedError, quote
from ...domain.limits import MAX_NOTE
from ...domain.notation.times import take_time
from ...domain.words import listed
from ..plain import read_plain
from .exhibits import Roll
from .purposes import purpose_of

MAX_MB = 32
MAX_ROLLS = 200_000
HEADER_WITHIN = 50  # Rows.
COLUMNS = ("id", "time", "name", "comment", "result")
_COLOURS: dict[str, Colour] = {colour: colour for colour in COLOURS}
_NUMBERS = re.compile(r"\d{1,9}(?:(?: ?[,;+/&] ?| and | )\d{1,9})*")
_TOTAL = re.compile(r" ?(?:=|\(?total:?) ?\d+\)?$")
_SPREADSHEET_NUMBER = re.compile(r"(\d{1,3}(?:[,. ']\d{3})+|\d+)(?:[.,]00?)?")

Row = tuple[int, list[str]]
"""The line that a row begins on, and its cells."""


def read_rolls(
    path: str | os.PathLike[str], warn: Callable[[str], None], encoding: str | None = None
) -> list[Roll]:
    """The rolls in order of time. `warn` is told of each row that is left out."""
    origin = os.fspath(path)
    header, rows = _table(read_plain(origin, MAX_MB, warn, encoding), origin)
    rolls: list[Roll] = []
    lines: dict[str, int] = {}
    for line, cells in rows:
        where = f"{origin}:{line}"
        if not any(cells) or _labels(cells) == header:  # Pages pasted together repeat the header.
            continue
        try:
            roll = _roll(header, cells)
        except MalformedError as error:
            raise MalformedError(f"{where}: {error}") from None
        if isinstance(roll, str):
            warn(f"{where}: {roll}")
            continue
        if (first := lines.setdefault(roll.id, line)) != line:
            raise MalformedError(
                f"{where}: roll #{roll.id} is also on line {first}; keep one row for each id"
            )
        if len(rolls) == MAX_ROLLS:
            raise MalformedError(f"{origin} has over {MAX_ROLLS:,} rolls; keep only this game's")
        rolls.append(roll)
    if rolls and rolls[0].time > rolls[-1].time:
        rolls.reverse()
    # A roller counts upward, so ids settle the order within one second.
    return sorted(rolls, key=lambda roll: (roll.time, int(roll.id) if roll.id.isdecimal() else 0))


def _table(text: str, origin: str) -> tuple[list[str], Iterator[Row]]:
    """The header and the rows below it, by whichever delimiter shows all the columns."""
    best: tuple[int, list[str]] = (1, list(COLUMNS))
    for delimiter in ",;\t":
        for line, row in enumerate(islice(io.StringIO(text, newline=""), HEADER_WITHIN), 1):
            header = _labels(next(_rows(row[:MAX_NOTE], delimiter, origin))[1])
            missing = [column for column in COLUMNS if column not in header]
            if not missing:
                if twice := [column for column in COLUMNS if header.count(column) > 1]:
                    raise MalformedError(f"{origin}:{line}: two columns are {twice[0]}; rename one")
                return header, (row for row in _rows(text, delimiter, origin) if row[0] > line)
            if len(missing) < len(best[1]):
                best = line, missing
    line, missing = best
    raise MalformedError(
        f"{origin}:{line}: there is no {listed(missing, 'or')} column; the rolls need a header row "
        f"that names {listed(COLUMNS)}, parted by commas, semicolons or tabs"
    )


def _rows(text: str, delimiter: str, origin: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            later_lines = (part for cell in cells for part in cell.splitlines()[1:])
            if any(part.count(delimiter) >= len(COLUMNS) - 2 for part in later_lines):
                raise csv.Error("a cell runs on into the next row")
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise MalformedError(f"{origin}:{line}: {error}; is a quotation mark left open?") from None


def _labels(cells: list[str]) -> list[str]:
    return [cell.lower() for cell in cells]


def _roll(header: list[str], cells: list[str]) -> Roll | str:
    """The roll in a row, or why the row is left out."""
    if sum(map(bool, cells)) == 1:
        return f"{quote(''.join(cells))} is not a roll, and is left out"
    width = max(place for place, label in enumerate(header, 1) if label)
    if any(cells[len(header) :]) or (width < len(cells) and cells[width].isdecimal()):
        raise MalformedError(
            'the row has more cells than the header; put quotes round a cell such as "3, 4"'
        )
    row = dict(zip(header, cells, strict=False))
    if absent := [column for column in COLUMNS if column not in row and column != "comment"]:
        raise MalformedError(
            f"the row ends before its {listed(absent)}; fill it in, or close its quotation marks"
        )
    comment = row.get("comment", "")
    if len(comment) + len(row["result"]) > MAX_NOTE:
        raise MalformedError(f"a comment and its result hold up to {MAX_NOTE:,} characters")
    id, time = _id(row["id"]), _time(row["time"])
    result = _TOTAL.sub("", " ".join(row["result"].lower().split())).strip("[]() .")
    numbers = tuple(map(int, re.findall(r"\d+", result))) if _NUMBERS.fullmatch(result) else ()
    colour = _COLOURS.get(result)
    if not (numbers or colour):
        return f"roll #{id} is left out, as {quote(row['result'])} is neither numbers nor a colour"
    if not row["name"]:
        raise MalformedError(f"roll #{id} has no name; write who rolled it")
    purpose = purpose_of(comment, len(numbers))
    return Roll(id, time, " ".join(row["name"].split()), comment, purpose, numbers, colour)


def _id(cell: str) -> str:
    id = cell.removeprefix("#").strip()
    if found := _SPREADSHEET_NUMBER.fullmatch(" ".join(id.split())):
        id = re.sub(r"\D", "", found[1])
    if not re.fullmatch(r"\w[\w-]{0,63}", id):  # Or no note could cite it.
        raise MalformedError(f"can't read the id {quote(cell)}; write one word, such as 4711")
    return id


def _time(cell: str) -> datetime:
    time, rest = take_time(" ".join(cell.split()))
    if time is None or rest:
        raise MalformedError(f"can't read the time {quote(cell)}; write it like 2025-02-17 17:24")
    return time
