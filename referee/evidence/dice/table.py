"""The rows of the Dice Roller's table, as a spreadsheet saves it or a browser copies it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ....domain.errors import MalformedError, quote
from ....domain.limits import MAX_NOTE
from ....domain.words import listed

HEADER_WITHIN = 50  # Rows.
NEEDED = ("time", "name", "comment")
COLUMNS = ("id", *NEEDED, "result")
_OTHER_LABELS = {
    "id": ("#", "no", "roll id"),
    "time": ("date", "timestamp", "date/time", "when"),
    "name": ("player", "user", "username", "roller", "meeple", "who"),
    "comment": ("comments",),
    "result": ("results",),
}


class Row(NamedTuple):
    """`line` is where it begins. `paste` counts the headers above it, from 0."""

    line: int
    paste: int
    cells: dict[str, str]


def rows(text: str, origin: str, warn: Callable[[str], None]) -> Iterator[Row]:
    """The rows below the header, with their cells by column."""
    header, below = _table(text, origin)
    width = max(place for place, label in enumerate(header, 1) if label)
    paste, last = 0, None
    for line, cells in below:
        said = [cell for cell in cells if cell]
        if _labels(cells)[:width] == header[:width]:  # Pages pasted together repeat the header.
            paste += 1
        elif len(said) == 1 and last and "result" not in header and re.search(r"\S:\w", said[0]):
            last.cells["comment"] += f" {said[0]}"  # A browser copies a comment's line breaks.
        elif len(said) == 1:
            warn(f"{origin}:{line}: {quote(said[0])} is not a roll, and is left out")
        elif any(cells[len(header) :]) or (width < len(cells) and cells[width].isdecimal()):
            raise MalformedError(
                f"{origin}:{line}: the row has more cells than the header; "
                'put quotes round a cell such as "3, 4"'
            )
        elif said:
            yield from [last] if last else ()
            last = Row(line, paste, _by_column(header, cells, f"{origin}:{line}"))
    yield from [last] if last else ()


def _by_column(header: list[str], cells: list[str], where: str) -> dict[str, str]:
    row = {"comment": ""} | dict(zip(header, cells, strict=False))
    if absent := [column for column in COLUMNS if column in header and column not in row]:
        raise MalformedError(
            f"{where}: the row ends before its {listed(absent)}; "
            "fill it in, or close its quotation marks"
        )
    if "date" in row and re.fullmatch(r"\d\d?:[\d:]+( ?[a-zA-Z]+)*", row["time"]):
        row["time"] = f"{row['date']} {row['time']}"
    return row


def _table(text: str, origin: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header and the rows below it, by whichever delimiter shows all the columns."""
    best: tuple[int, list[str]] = (1, list(NEEDED))
    for delimiter in ",;\t":
        for line, row in enumerate(islice(io.StringIO(text, newline=""), HEADER_WITHIN), 1):
            header = _labels(next(_rows(row[:MAX_NOTE], delimiter, origin))[1])
            missing = [column for column in NEEDED if column not in header]
            if not missing:
                if twice := [column for column in COLUMNS if header.count(column) > 1]:
                    raise MalformedError(f"{origin}:{line}: two columns are {twice[0]}; rename one")
                return header, (row for row in _rows(text, delimiter, origin) if row[0] > line)
            if len(missing) < len(best[1]):
                best = line, missing
    line, missing = best
    raise MalformedError(
        f"{origin}:{line}: there is no {listed(missing, 'or')} column; the rolls need a header row "
        f"that names {listed(NEEDED)}, parted by commas, semicolons or tabs"
    )


def _rows(text: str, delimiter: str, origin: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            later_lines = (part for cell in cells for part in cell.splitlines()[1:])
            if any(
                part.count(delimiter) >= len(NEEDED) - (delimiter == "\t") for part in later_lines
            ):
                raise csv.Error("a cell runs on into the next row")
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise MalformedError(f"{origin}:{line}: {error}; is a quotation mark left open?") from None


def _labels(cells: list[str]) -> list[str]:
    """Our names for these headings. Another word serves only for a column that is lacking."""
    labels = [" ".join(cell.lower().replace("(utc)", "").split()).strip(":.") for cell in cells]
    for column, others in _OTHER_LABELS.items():
        if column not in labels and (other := next((o for o in others if o in labels), None)):
            labels[labels.index(other)] = column
    return labels
