"""Tables with a row or a column for each Meeple or Island, whose facts are found by name."""

import re
from collections.abc import Collection, Iterator, Mapping

from ....domain.board import ISLANDS, IslandName
from ....domain.errors import quote
from ....domain.events.base import Value
from .found import Found, Row, Unknown, Unread
from .headers import FactColumn, TableHeader, headers
from .labels import MEEPLE_COLUMN, NUMBER, Label, Words, is_empty
from .layout import Layout
from .markup.blocks import ABSENT, Cell, Grid

_IDLE = frozenset({"idle", "idled", "idlers", "inactive"})
_IDLE_CELLS = {"status": _IDLE, "idle": {"yes", "y", "x", "\u2713", *_IDLE}, "active": {"no", "n"}}
_MARKED_IDLE = re.compile(r"(?i) ?[(\[](?:idle|inactive)[)\]]$| [-\u2013\u2014] idle$")
_KITTENS = re.compile(rf"(?i)\(({NUMBER}) kittens?\)$")
_MOST_SPENT = 2  # Kittens in one Turn. If more vanish at once, the page has stopped tracking them.
_ISLAND_COLUMN = frozenset({"island", "islands", "name", ""})
_BARE_CORNER = frozenset({"", "token", "tokens"})


def island_in(said: Words) -> IslandName | None:
    named = [island for island in ISLANDS if island in said]
    return named[0] if len(named) == 1 else None


def says_idle(said: Words) -> bool:
    """Whether a heading is that of the idle alone, unlike "Active and idle"."""
    return bool(said & _IDLE) and not said & {"active", "not", "non", "including", "and"}


def meeple_table(table: Grid, layout: Layout, subject: Label | None, idle: bool) -> Found | None:
    """The rows of a table of Meeples. They have no values if none of its columns is known."""
    valueless = None
    for keys in (MEEPLE_COLUMN, _BARE_CORNER):
        headed = keys is MEEPLE_COLUMN
        for head in headers(table, layout, keys):
            columns, others = head.columns(layout, "meeple", subject)
            if columns and (headed or head.key == 0):
                found = _meeples(head, columns, layout, idle)
                found.unknown, found.unheaded = _unknown(head, others), not headed
                return found
            if headed and table.headers and not valueless:
                valueless = _meeples(head, [], layout, idle)
                valueless.unknown, valueless.unheaded = _unknown(head, others), True
    return valueless


def _meeples(head: TableHeader, columns: list[FactColumn], layout: Layout, idle: bool) -> Found:
    found, under_idle = Found(), idle
    titles = (" ".join(stack).lower().rstrip("?") for stack in head.stacks)
    statuses = [(at, _IDLE_CELLS[title]) for at, title in enumerate(titles) if title in _IDLE_CELLS]
    statuses += ((column.at, _IDLE) for column in columns[:1])
    found.kittens_beside = beside = _has_kittens_beside(head, columns)
    for row in head.body:
        key = row[head.key]
        name, marked = _MARKED_IDLE.subn("", _name(key))
        said = layout.words(name)
        if row[0] is row[-1] or (says_idle(said) and not _text(row[1:])):
            under_idle = idle or says_idle(said)  # A divider across the table.
            continue
        if struck := bool(key.struck) and not any(map(str.isalnum, name)):
            name = key.struck
        if is_empty(name):
            if any(not is_empty(row[column.at].text) for column in columns):
                found.nameless.append(_text(row))
        elif not (row is head.body[-1] and said in ({"total"}, {"totals"})):
            is_idle = under_idle or struck or bool(marked)
            is_idle = is_idle or any(row[at].text.lower() in marks for at, marks in statuses)
            # Players strike out or blank what an idle Meeple had.
            held = [c for c in columns if not is_idle or _holds(row[c.at], c.label)]
            found.rows.append(Row(name, is_idle, list(_values(name, row, head, held, beside))))
    return found


def _has_kittens_beside(head: TableHeader, columns: list[FactColumn]) -> bool:
    """Whether Kittens are written beside Positions, so that a bare Position has none."""
    places = [column.at for column in columns if column.label.fact == "position"]
    return all(column.label.fact != "kittens" for column in columns) and any(
        _KITTENS.search(row[at].text) for row in head.body for at in places
    )


def add_no_kittens(
    rows: Collection[list[tuple[str, Value | Unread]]], before: Mapping[str, Value]
) -> bool:
    """Give each Token 0 Kittens, if the last of them may just have been spent. Says if it did."""
    held = sum(n for name, n in before.items() if name.endswith(".kittens") and isinstance(n, int))
    if held > _MOST_SPENT or any(name.endswith(".kittens") for row in rows for name, _ in row):
        return False
    for row in rows:
        tokens = [name.removesuffix(".position") for name, _ in row if name.endswith(".position")]
        row += [(f"{token}.kittens", 0) for token in tokens]
    return True


def _holds(cell: Cell, label: Label) -> bool:
    if is_empty(cell.text):
        return not cell.struck and cell is not ABSENT and label.reads(cell.text)
    return cell.text.lower() not in _IDLE


def _name(cell: Cell) -> str:
    """A name's cell on one line. An unknown template beside a name is taken for a badge."""
    text = cell.text
    for template in cell.templates:
        text = text.replace(template, " ")
    return " ".join(text.split())


def _text(row: list[Cell]) -> str:
    return " | ".join(cell.text for cell in row if cell.text)


def island_table(table: Grid, layout: Layout) -> Found | None:
    for head in headers(table, layout, _ISLAND_COLUMN):
        columns, others = head.columns(layout, "island")
        rows = [(row, layout.words(row[head.key].text)) for row in head.body if columns]
        if not any(island_in(said) for _, said in rows):
            continue
        found = Found(unknown=_unknown(head, others))
        for row, said in rows:
            name = row[head.key].text
            if island := island_in(said):
                found.facts += ((f"{k}.{island}", v) for k, v in _values(name, row, head, columns))
            elif said and "spirit" not in said:
                found.unknown.append(Unknown("island", name, (("", _text(row)),)))
                found.notes.append(f"The row of {quote(name)} is passed over: it is no Island.")
        return found
    return None


def unknown_columns(table: Grid) -> list[Unknown]:
    """The columns of a table in which nothing is known."""
    top, *body = table.padded()
    head = TableHeader(0, [[" ".join(cell.text.split())] for cell in top], body)
    return _unknown(head, [at for at, cell in enumerate(top) if cell.text])


def _unknown(head: TableHeader, places: list[int]) -> list[Unknown]:
    names = [_name(row[head.key]) for row in head.body if places]
    columns = ((" ".join(head.stacks[at]), [row[at].text for row in head.body]) for at in places)
    return [Unknown("column", title, tuple(zip(names, c, strict=True))) for title, c in columns]


def _values(
    name: str, row: list[Cell], head: TableHeader, columns: list[FactColumn], beside: bool = False
) -> Iterator[tuple[str, Value | Unread]]:
    misfit = _misfit(name, row, head, columns) if columns else None
    for at, title, label, token in columns:
        text = row[at].text
        if label.optional and is_empty(text):
            continue
        value = misfit or label.value(text, title, name)
        yield f"{token}.{label.fact}" if label.owner == "token" else label.fact, value
        if label.fact == "position" and (kittens := _KITTENS.search(text)):
            yield f"{token}.kittens", misfit or int(kittens[1])
        elif label.fact == "position" and beside:
            unsure = Unread(text, f"{quote(text)} doesn't say how many Kittens it means")
            none = unsure if re.search(r"(?i)kit|cat|[(\[] ?\d", text) else 0
            yield f"{token}.kittens", value if isinstance(value, Unread) else none


def _misfit(
    name: str, row: list[Cell], head: TableHeader, columns: list[FactColumn]
) -> Unread | None:
    """One cell too many or too few puts others under wrong headers, where they may look right."""
    if not head.stacks[-1] and row[-1].text and not all(other[-1].text for other in head.body):
        fault = "has more cells than the table has columns"
    elif row[columns[-1].at] is ABSENT:
        fault = f"has no cell for {quote(columns[-1].title)}"
    else:
        return None
    return Unread(_text(row), f"the row of {quote(name)} {fault}")
