"""What a reader sees of a page: headings, lines and tables of plain text."""

from dataclasses import dataclass
from typing import NamedTuple

MAX_CELLS = 20_000  # In one table, counting every place that a cell spans.


class Cell(NamedTuple):
    """A table's cell, or a line outside any table. `text` leaves out what is `struck`."""

    text: str = ""
    struck: str = ""
    drawn: tuple[tuple[str, ...], ...] = ()  # The arguments of each template that draws a Square.
    templates: tuple[str, ...] = ()  # Those in `text` that are unknown, and so stand as typed.
    background: str | None = None
    header: bool = False
    rowspan: int = 1
    colspan: int = 1


ABSENT = Cell()  # Where a row falls short.


class Heading(NamedTuple):
    level: int
    text: str


class TextLine(NamedTuple):
    depth: int  # In a list.
    cell: Cell


@dataclass(frozen=True, eq=False)
class Grid:
    """A table, in which a cell stands in every place that it spans. One too large has no rows."""

    caption: str
    rows: list[list[Cell]]
    too_large: bool = False

    @classmethod
    def spread(cls, caption: str, rows: tuple[tuple[Cell, ...], ...]) -> "Grid":
        spans = any(cell.rowspan != 1 or cell.colspan != 1 for row in rows for cell in row)
        if not spans and len(rows) * max(map(len, rows)) <= MAX_CELLS:
            return cls(caption, list(map(list, rows)))
        grid: list[dict[int, Cell]] = [{} for _ in rows]
        size = 0
        for top, row in enumerate(rows):
            left = 0
            for cell in row:
                while left in grid[top]:
                    left += 1
                spanned = grid[top : top + cell.rowspan] if cell.rowspan else grid[top:]
                size += len(spanned) * cell.colspan
                if size > MAX_CELLS or len(rows) * (left + cell.colspan) > MAX_CELLS:
                    return cls(caption, [], too_large=True)
                for places in spanned:
                    for column in range(left, left + cell.colspan):
                        places.setdefault(column, cell)
                left += cell.colspan
        return cls(caption, [[at.get(n, ABSENT) for n in range(max(at) + 1)] for at in grid])

    @property
    def headers(self) -> list[str]:
        """The first row, if it names columns."""
        first = self.rows[0] if self.rows else []
        named = all(cell.header for cell in first) and len({cell.text for cell in first}) > 1
        return [" ".join(cell.text.split()) for cell in first if cell.text] if named else []

    def padded(self) -> list[list[Cell]]:
        width = max(map(len, self.rows), default=0)
        return [row + [ABSENT] * (width - len(row)) for row in self.rows]

    def transposed(self) -> "Grid":
        return Grid(self.caption, [list(column) for column in zip(*self.padded(), strict=True)])


Block = Heading | TextLine | Grid
