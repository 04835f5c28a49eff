"""A table's header: which column says whose each row is, and which fact each other one holds."""

from collections.abc import Iterator
from typing import NamedTuple

from ....domain.board import SIZES
from .labels import Label, Owner, Words
from .layout import Layout
from .markup.blocks import Cell, Grid

_DEEPEST = 4


class FactColumn(NamedTuple):
    at: int
    title: str
    label: Label
    token: str | None


class TableHeader(NamedTuple):
    """`key` is the column that says whose each row is. `stacks` hold each column's headers."""

    key: int
    stacks: list[list[str]]
    body: list[list[Cell]]

    def columns(
        self, layout: Layout, owner: Owner, subject: Label | None = None
    ) -> tuple[list[FactColumn], list[int]]:
        """The columns that hold facts, and the places of those that are unknown.

        One that names only a Token holds the table's `subject`, or else its Position.
        """
        columns, unknown = [], []
        for at, stack in enumerate(self.stacks):
            if at == self.key or not stack:
                continue
            title = " ".join(stack)
            said = layout.stacked(stack)
            tokens = [token for token in SIZES if token in said and owner == "meeple"]
            named = layout.enacted(title) if owner == "meeple" else None
            if named and named[0].owner != "game":
                columns.append(FactColumn(at, title, *named))
                continue
            if len(tokens) == 1:
                rest = said - {*tokens}
                label = subject if subject and not rest else layout.label("token", rest)
            else:  # A header that groups columns, or a remark in brackets, changes nothing here.
                own = layout.words(stack[-1].partition("(")[0])
                label = layout.label(owner, said) or layout.label(owner, own)
            if label:
                columns.append(FactColumn(at, title, label, next(iter(tokens), None)))
            else:
                unknown.append(at)
        return columns, unknown


def headers(table: Grid, layout: Layout, keys: Words) -> Iterator[TableHeader]:
    """The header with one of those keys if names run down the table, then if they run across."""
    if header := _header(table, layout, keys):
        yield header
    if any(_is_key(row[0], layout, keys) for row in table.rows[:_DEEPEST]):
        untitled = Grid("", [row for row in table.rows if row[0] is not row[-1]])
        if header := _header(untitled.transposed(), layout, keys):
            yield header


def _is_key(cell: Cell, layout: Layout, keys: Words) -> bool:
    if cell.text[:1].isdigit() or cell.drawn:  # Most of a board, at once.
        return False
    return (layout.words(cell.text) or {cell.text.lower()}) <= keys


def _header(table: Grid, layout: Layout, keys: Words) -> TableHeader | None:
    places = (
        (top, at)
        for top, row in enumerate(table.rows[:_DEEPEST])
        for at, cell in enumerate(row)
        if _is_key(cell, layout, keys) and row[0] is not row[-1]
    )
    if not (place := next(places, None)):
        return None
    top, key = place
    rows, depth = table.padded(), top + 1
    while depth < len(rows) and _is_header(rows[depth], key, rows[top][key]):
        depth += 1
    # A header across the whole table is its title, and names no column.
    layers = [row for row in rows[:depth] if len({cell.text for cell in row} - {""}) > 1]
    columns = zip(*(layers or rows[top:depth]), strict=True)
    texts = ([" ".join(cell.text.split()) for cell in column] for column in columns)
    stacks = [list(dict.fromkeys(filter(None, stack))) for stack in texts]
    said = [[cell.text for cell in row] for row in rows[:depth]]
    body = [row for row in rows[depth:] if [cell.text for cell in row] not in said]
    return TableHeader(key, stacks, body)


def _is_header(row: list[Cell], key: int, above: Cell) -> bool:
    unnamed = not (row[key].text or row[key].struck)
    return row[key] is above or (unnamed and any(cell.header and cell.text for cell in row))
