"""From one revision's wikitext to the facts that it tracks."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...domain.board import ISLANDS, IslandName
from ...domain.errors import quote
from ...domain.facts import Value, agree, spoken
from ...domain.limits import MAX_MEEPLES, MAX_NAME
from ...domain.words import listed
from ...notation.names import Roster
from . import squares
from .columns import Found, island_in, island_table, meeple_table
from .exhibits import Page
from .labels import Label
from .layout import Layout
from .wikitext import Block, Heading, Line, Parser, Table, Unreadable

__all__ = ["PageReader", "Unreadable"]

_CAPTION = re.compile(r"\(Gate [0-9]+ (\w+); (?:no Royal|Royal: (.+))\)$")  # Of our own export.
_BETWEEN = r"[\s,;>/\u2192\u2022\u00b7]|->|\([^()]*\)"
_BETWEEN_NAMES = re.compile(rf"{_BETWEEN}|[0-9]+[.)]|(?:and|then|-)\s")
_END_OF_NAME = re.compile(rf"(?={_BETWEEN}|$)")
_MOST_NAMED = 20


class PageReader:
    """Reads a history's revisions in order, and gives each Meeple one spelling throughout."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._parser = Parser(layout.role)
        self._roster = Roster()
        self._kinds: set[str] = set()
        self._ignored: dict[str, None] = {}
        self._tables = lru_cache(64)(self._table)
        self._labels = lru_cache(512)(self._label)

    def read(self, text: str) -> Page:
        if not text.strip():
            raise Unreadable("the page is blank")
        try:
            parts = list(self._parts(list(self._parser.blocks(text))))
        except RecursionError:
            raise Unreadable("the page's markup is nested too deeply") from None
        roster = Roster(self._roster)  # An unreadable page must teach no names.
        rows = [(roster.add(name), idle) for part in parts for name, idle in part.rows]
        if len(roster) > MAX_MEEPLES:
            raise Unreadable(f"more than {MAX_MEEPLES} Meeples have had a row")
        facts = _merged(_facts(parts, roster))
        if not facts:
            raise Unreadable("the page holds no fact that we know")
        self._roster = roster
        self._kinds.update(kind for part in parts for kind in _kinds(part))
        self._ignored |= dict.fromkeys(title for part in parts for title in part.ignored)
        meeples = tuple(dict.fromkeys(name for name, _ in rows))
        return Page(meeples, frozenset(name for name, idle in rows if idle), facts)

    def notes(self) -> list[str]:
        """What the readable revisions so far have tracked, and what was passed over."""
        if not self._kinds:
            return []
        titles = {label.fact: label.title for label in self._layout.known} | {"square": "Squares"}
        notes = [f"The page tracks {listed(t for k, t in titles.items() if k in self._kinds)}."]
        if missing := [title for kind, title in titles.items() if kind not in self._kinds]:
            notes.append(f"Not found, and so never compared: {listed(missing)}.")
        if ignored := [quote(title) for title in self._ignored]:
            if len(ignored) > _MOST_NAMED:
                ignored[_MOST_NAMED:] = [f"{len(ignored) - _MOST_NAMED} more"]
            notes.append(f"Columns ignored: {listed(ignored)}.")
        return notes

    def _parts(self, blocks: list[Block]) -> Iterator[Found]:
        island: IslandName | None = None
        level, placed = 0, False
        for at, block in enumerate(blocks):
            if isinstance(block, Table):
                found = self._tables(block, island, placed)
                placed = placed or any(p.endswith(".position") for _, p, _ in found.personal)
            elif isinstance(block, Heading):
                if island is None or block.level <= level:
                    island, level = island_in(self._layout.words(block.text)), block.level
                items = self._items(blocks, at, 0, island)
                found = Found(list(self._labelled(block.text, items, island)) if items else [])
            else:
                found = Found(list(squares.drawn(block.cell, self._layout)))
                text = block.cell.text
                if text.endswith(":"):
                    text += self._items(blocks, at, block.depth, island)
                found.facts += self._lines(text, island)
            yield found

    def _items(self, blocks: list[Block], at: int, depth: int, island: IslandName | None) -> str:
        """The list under a label, as one value."""
        items = []
        while at + 1 < len(blocks) and isinstance(line := blocks[at := at + 1], Line):
            label, colon, _ = line.cell.text.partition(":")
            if line.depth <= depth or (colon and self._labels(label, island)):
                break
            items.append(line.cell.text)
        return ", ".join(items)

    def _table(self, table: Table, island: IslandName | None, placed: bool) -> Found:
        """`placed` is whether an earlier table gave Positions, so that this one needn't."""
        layout = self._layout
        caption = layout.words(table.caption.partition("(")[0])
        island = island_in(caption) or island
        of_kittens = island == "kittens" and (placed or caption == {"kittens"})
        if found := island_table(table, layout) or meeple_table(table, layout, of_kittens):
            return found
        cells = [cell for row in table.rows for cell in row]
        facts: list[tuple[str, Value]] = [s for cell in cells for s in squares.drawn(cell, layout)]
        facts = facts or list(squares.board(table, island, layout))
        if ours := _CAPTION.search(table.caption):
            facts += self._labelled("Gate", ours[1], island)
            facts += self._labelled("Royal", ours[2] or "", island)
        facts += self._lines(table.caption, island)
        headers = [cell.text for row in table.rows[:1] for cell in row if cell.header]
        headed = len(headers) > 1 and len(headers) == len(table.rows[0])
        on_top = headed and len(table.rows) == 2
        for pair in zip(*table.rows, strict=False) if on_top else table.rows[headed:]:
            if len(pair) == 2 and pair[0] is not pair[1]:
                facts += self._labelled(pair[0].text, pair[1].text, island)
        for cell in cells:
            if ":" in cell.text.removesuffix(":"):
                facts += self._lines(cell.text, island)
        return Found(facts, ignored=headers if headed and not facts else [])

    def _lines(self, text: str, island: IslandName | None) -> Iterator[tuple[str, Value]]:
        for line in text.replace(":\n", ": ", text.count(":") == 1).split("\n"):
            label, colon, value = line.partition(":")
            if colon:
                yield from self._labelled(label, value.strip(), island)

    def _labelled(
        self, text: str, value: str, island: IslandName | None
    ) -> Iterator[tuple[str, Value]]:
        if known := self._labels(text, island):
            name, label = known
            where = f" of {ISLANDS[island].title}" if island and label.owner == "island" else ""
            yield name, label.value(value, quote(text.rstrip(": ")) + where)

    def _label(self, text: str, island: IslandName | None) -> tuple[str, Label] | None:
        """The fact that a label outside any column stands for."""
        said = self._layout.words(text)
        named = island_in(said)
        if named:
            said -= {named, "island"}
        if label := self._layout.label("game", said):
            return label.fact, label
        if island := named or island:
            label = self._layout.label("island", said - {str(ISLANDS[island].gate)})
        return (f"{label.fact}.{island}", label) if label else None


def _facts(parts: list[Found], roster: Roster) -> Iterator[tuple[str, Value]]:
    for part in parts:
        yield from ((f"{roster.add(name)}.{fact}", value) for name, fact, value in part.personal)
        for name, value in part.facts:
            if name == "order":
                yield name, _meeples(value, roster, "the turn order")
            elif name.startswith("royal.") and value:
                royal, *others = _meeples(value, roster, "a Royal") or (None,)
                if others or not royal:
                    raise Unreadable(f"a Royal is one Meeple, unlike {quote(str(value))}")
                yield name, royal
            else:
                yield name, value


def _meeples(value: Value, roster: Roster, place: str) -> tuple[str, ...]:
    """Names may hold spaces and commas, so the longest that has had a row is taken each time."""
    text, names = str(value or ""), []
    while text:
        ends = [end.start() for end in _END_OF_NAME.finditer(text[: MAX_NAME + 2]) if end.start()]
        end = next((end for end in reversed(ends) if roster.find(text[:end])), 0)
        if name := roster.find(text[:end]) if end else None:
            if name in names:
                raise Unreadable(f"{place} names {quote(name)} twice")
            names.append(name)
        elif between := _BETWEEN_NAMES.match(text):
            end = between.end()
        else:
            stranger = re.split("[,;\n]", text)[0]
            raise Unreadable(f"{place} names {quote(stranger)}, who has never had a row")
        text = text[end:]
    return tuple(names)


def _merged(facts: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    merged: dict[str, Value] = {}
    for name, value in facts:
        first = merged.setdefault(name, value)
        if first != value and not agree(name, first, value):
            raise Unreadable(f"the page gives {name} as both {spoken(first)} and {spoken(value)}")
    return merged


def _kinds(part: Found) -> set[str]:
    personal = {fact.rpartition(".")[2] for _, fact, _ in part.personal}
    return personal | {name.partition(".")[0] for name, _ in part.facts}
