"""Tables with a row for each Meeple or each Island, whose columns are read by name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...domain.board import ISLANDS, SIZES, IslandName
from ...domain.errors import MalformedError, quote, unknown
from ...domain.events.base import Value
from ...domain.notation.names import checked
from .labels import MEEPLE_COLUMN, NUMBER, Label, Owner, Words, is_empty
from .layout import Layout
from .wikitext import ABSENT, Cell, Table, Unreadable

_DEEPEST_HEAD = 4
_IDLE = re.compile(r"(?i)(.+?) ?[(\[]idle[)\]]")
_KITTENS = re.compile(rf"(?i)\(({NUMBER}) kittens?\)$")


@dataclass
class Found:
    """What one part of a page says. `rows` are (name, idle); `personal` (name, part, value)."""

    facts: list[tuple[str, Value]] = field(default_factory=list)
    rows: list[tuple[str, bool]] = field(default_factory=list)
    personal: list[tuple[str, str, Value]] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


class Column(NamedTuple):
    at: int
    title: str
    label: Label
    token: str | None


class Head(NamedTuple):
    """`key` is the column that says whose each row is. `stacks` hold each column's headers."""

    key: int
    stacks: list[list[str]]
    body: list[list[Cell]]


def island_in(said: Words) -> IslandName | None:
    named = [island for island in ISLANDS if island in said]
    return named[0] if len(named) == 1 else None


def meeple_table(table: Table, layout: Layout, subject: Label | None) -> Found | None:
    """A column that names only a Token holds the table's `subject`, or else its Position."""
    head = _head(table, layout, MEEPLE_COLUMN)
    columns, ignored = _columns(head, layout, "meeple", subject) if head else ([], [])
    if not head or not columns:
        return None
    found, under_idle = Found(ignored=ignored), False
    for row in head.body:
        key = row[head.key]
        if row[0] is row[-1]:
            under_idle = "idle" in layout.words(key.text)  # A divider across the table.
        elif is_empty(key.text):
            if held := next((row[c.at].text for c in columns if not is_empty(row[c.at].text)), ""):
                raise Unreadable(f"a row holds {quote(held)} but has no Meeple's name")
        elif not (row is head.body[-1] and layout.words(key.text) in ({"total"}, {"totals"})):
            name, idle = _name(key.text)
            found.rows.append((name, idle or under_idle))
            found.personal += ((name, *fact) for fact in _values(name, row, head, columns))
    return found


def island_table(table: Table, layout: Layout) -> Found | None:
    head = _head(table, layout, frozenset({"island", "islands", "name", ""}))
    columns, ignored = _columns(head, layout, "island", None) if head else ([], [])
    if not head or not columns:
        return None
    rows = [(row, layout.words(row[head.key].text)) for row in head.body]
    if not any(island_in(said) for _, said in rows):
        return None
    found = Found(ignored=ignored)
    for row, said in rows:
        name = row[head.key].text
        if island := island_in(said):
            found.facts += ((f"{k}.{island}", v) for k, v in _values(name, row, head, columns))
        elif said and "spirit" not in said:
            raise Unreadable(unknown("Island", name, ISLANDS))
    return found


def _head(table: Table, layout: Layout, keys: Words) -> Head | None:
    def is_key(cell: Cell) -> bool:
        said = layout.words(cell.text) or {cell.text}
        return said <= keys

    places = (
        (top, at)
        for top, row in enumerate(table.rows[:_DEEPEST_HEAD])
        for at, cell in enumerate(row)
        if is_key(cell) and row[0] is not row[-1]
    )
    if not (place := next(places, None)):
        return None
    top, key = place
    width = max(map(len, table.rows))
    rows = [row + [ABSENT] * (width - len(row)) for row in table.rows]
    depth = top + 1
    while depth < len(rows) and _is_header(rows[depth], key, rows[top][key]):
        depth += 1
    # A header across the whole table is its title, and names no column.
    layers = [row for row in rows[:depth] if len({cell.text for cell in row} - {""}) > 1]
    texts = (
        [" ".join(row[at].text.split()) for row in layers or rows[top:depth]] for at in range(width)
    )
    stacks = [list(dict.fromkeys(filter(None, stack))) for stack in texts]
    return Head(key, stacks, [row for row in rows[depth:] if row not in rows[:depth]])


def _is_header(row: list[Cell], key: int, above: Cell) -> bool:
    return row[key] is above or (not row[key].text and any(cell.header for cell in row))


def _columns(
    head: Head, layout: Layout, owner: Owner, subject: Label | None
) -> tuple[list[Column], list[str]]:
    columns, ignored = [], []
    for at, stack in enumerate(head.stacks):
        if at == head.key or not stack:
            continue
        title = " ".join(stack)
        said = layout.words(title)
        tokens = [token for token in SIZES if token in said and owner == "meeple"]
        named = layout.enacted(title) if owner == "meeple" else None
        if named and named[0].owner != "game":
            columns.append(Column(at, title, *named))
            continue
        if len(tokens) == 1:
            rest = said - {*tokens}
            label = subject if subject and not rest else layout.label("token", rest)
        else:  # A header that groups columns, or a remark in brackets, changes nothing here.
            own = layout.words(stack[-1].partition("(")[0])
            label = layout.label(owner, said) or layout.label(owner, own)
        if label:
            columns.append(Column(at, title, label, next(iter(tokens), None)))
        else:
            ignored.append(title)
    return columns, ignored


def _name(text: str) -> tuple[str, bool]:
    text = " ".join(text.split())
    idle = _IDLE.fullmatch(text)
    try:
        return checked(idle[1] if idle else text), bool(idle)
    except MalformedError as error:
        raise Unreadable(str(error)) from None


def _values(
    name: str, row: list[Cell], head: Head, columns: list[Column]
) -> Iterator[tuple[str, Value]]:
    # One cell too many or too few puts others under wrong headers, where they may look right.
    if not head.stacks[-1] and row[-1].text and not all(other[-1].text for other in head.body):
        raise Unreadable(f"the row of {quote(name)} has more cells than the table has columns")
    if row[columns[-1].at] is ABSENT and row[columns[0].at] is not ABSENT:
        raise Unreadable(f"the row of {quote(name)} has no cell for {quote(columns[-1].title)}")
    for at, title, label, token in columns:
        text = row[at].text
        if label.optional and is_empty(text):
            continue
        value = label.value(text, f"in the row of {quote(name)}, the column {quote(title)}")
        yield f"{token}.{label.fact}" if label.owner == "token" else label.fact, value
        if label.fact == "position" and (kittens := _KITTENS.search(text)):
            yield f"{token}.kittens", int(kittens[1])
