"""The Dice Roller's log: its rolls in order of time, each with an id."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import islice, pairwise

from ....domain.errors import MalformedError, quote
from ....domain.limits import MAX_NOTE
from ....domain.notation.names import fold
from ...load.text_files import read_plain
from .comments import has_unread_command, rolls_in
from .dates import is_day_first, time_in
from .rolls import Roll
from .table import Row, rows

MAX_MB = 32
MAX_ROLLS = 200_000
_SPREADSHEET_NUMBER = re.compile(r"(\d{1,3}(?:[,. ']\d{3})+|\d+)(?:[.,]00?)?")


def read_rolls(
    path: str | os.PathLike[str],
    warn: Callable[[str], None],
    encoding: str | None = None,
    played: Iterable[datetime] = (),
) -> list[Roll]:
    """The rolls in a file, as `rolls_of` gives them."""
    return rolls_of(read_plain(path, MAX_MB, warn, encoding), os.fspath(path), warn, played)


def rolls_of(
    text: str, origin: str, warn: Callable[[str], None], played: Iterable[datetime] = ()
) -> list[Roll]:
    """The rolls in order of time. `warn` is told of each row that is left out.

    `played` are times in the game, which are read only if the dates could be either way round.
    """
    table = list(islice(rows(text, origin, warn), MAX_ROLLS + 1))
    if len(table) > MAX_ROLLS:
        raise MalformedError(f"{origin} has over {MAX_ROLLS:,} rolls; keep only this game's")
    reader = _RowReader(origin, is_day_first([row.cells["time"] for row in table], played), warn)
    entries = list(filter(None, map(reader.rolls, table)))
    steps = [(a[0].time, b[0].time) for a, b in pairwise(entries)]
    if sum(a > b for a, b in steps) > sum(a < b for a, b in steps):  # The newest is at the top.
        entries.reverse()
    return in_order(roll for entry in entries for roll in entry)


def in_order(rolls: Iterable[Roll]) -> list[Roll]:
    """By time. A roller counts upward, so ids settle the order within one second."""

    def place(roll: Roll) -> tuple[datetime, int]:
        id = roll.part_of or roll.id
        return roll.time, int(id) if id.isdecimal() else 0

    return sorted(rolls, key=place)


class _RowReader:
    """Reads rows in the file's order. One that comes again, where pastes overlap, counts once."""

    def __init__(self, origin: str, day_first: bool | None, warn: Callable[[str], None]) -> None:
        self._origin, self._day_first, self._warn = origin, day_first, warn
        self._seen: dict[str, tuple[int, Roll]] = {}  # By id, each with its line.
        self._moment: tuple[int, datetime] | None = None
        self._alike: Counter[str] = Counter()  # Among the rows of that paste and time.

    def rolls(self, row: Row) -> list[Roll]:
        where = f"{self._origin}:{row.line}"
        try:
            return [roll for roll in self._read(row, where) if self._is_new(roll, row.line)]
        except MalformedError as error:
            raise MalformedError(f"{where}: {error}") from None

    def _read(self, row: Row, where: str) -> list[Roll]:
        comment, result = row.cells["comment"], row.cells.get("result", "")
        if len(comment) + len(result) > MAX_NOTE:
            raise MalformedError(f"a comment and its result hold up to {MAX_NOTE:,} characters")
        time, name = (
            time_in(row.cells["time"], self._day_first),
            " ".join(row.cells["name"].split()),
        )
        id = _id(row.cells["id"]) if "id" in row.cells else self._id_for(row, time)
        if not (said := rolls_in(comment, result)):
            why = f"{quote(result)} is neither numbers nor a colour"
            why = why if result else f"{quote(comment)} shows no numbers or colour that came up"
            self._warn(f"{where}: roll #{id} is left out, as {why}")
        elif not name:
            raise MalformedError(f"roll #{id} has no name; write who rolled it")
        elif has_unread_command(comment):
            self._warn(f"{where}: part of roll #{id} is left out, as it shows no number or colour")
        first = [Roll(id, time, name, *each) for each in said[:1]]
        later = enumerate(said[1:], 2)
        return first + [Roll(f"{id}-{n}", time, name, *each, part_of=id) for n, each in later]

    def _id_for(self, row: Row, time: datetime) -> str:
        """Made from the row alone, so that it is the same in any paste that holds the row."""
        if self._moment != (row.paste, time):
            self._moment, self._alike = (row.paste, time), Counter()
        cells = (row.cells.get(column, "") for column in ("name", "comment", "result"))
        words = f"{time:%Y %S} " + " ".join(re.findall(r"\w+", fold(" ".join(cells))))
        self._alike[words] += 1
        digest = hashlib.sha256(f"{words} {self._alike[words]}".encode()).hexdigest()
        return f"{time:%m%d-%H%M}-{digest[:6]}"

    def _is_new(self, roll: Roll, line: int) -> bool:
        first, known = self._seen.setdefault(roll.id, (line, roll))
        if known != roll:
            raise MalformedError(
                f"roll #{roll.id} is also on line {first}; keep one row for each id"
            )
        return first == line


def _id(cell: str) -> str:
    id = cell.removeprefix("#").strip()
    if found := _SPREADSHEET_NUMBER.fullmatch(" ".join(id.split())):
        id = re.sub(r"\D", "", found[1])
    if not re.fullmatch(r"\w[\w-]{0,63}", id):  # Or no note could cite it.
        raise MalformedError(f"can't read the id {quote(cell)}; write one word, such as 4711")
    return id
