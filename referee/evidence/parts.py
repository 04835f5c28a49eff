"""A page block by block: what each says, given the Island whose heading it stands under."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from ...domain.board import ISLANDS, IslandName
from ...domain.errors import quote
from ...domain.events.base import Value
from . import squares
from .columns import Found, island_in, island_table, meeple_table
from .labels import Label
from .layout import Layout
from .wikitext import Block, Heading, Line, Parser, Table

_CAPTION = re.compile(r"\(Gate [0-9]+ (\w+); (?:no Royal|Royal: (.+))\)$")  # Of our own export.

Facts = Iterator[tuple[str, Value]]


class PartReader:
    """Remembers recent tables and labels, since most of them are in the next revision too."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._parser = Parser(layout.role)
        self._tables = lru_cache(64)(self._table)
        self._labels = lru_cache(512)(self._label)

    def parts(self, text: str) -> Iterator[Found]:
        blocks = list(self._parser.blocks(text))
        island: IslandName | None = None
        level, placed, heading = 0, False, ""
        for at, block in enumerate(blocks):
            if isinstance(block, Table):
                found = self._tables(block, island, placed, heading)
                placed = placed or any(p.endswith(".position") for _, p, _ in found.personal)
                yield found
            elif isinstance(block, Heading):
                heading = block.text
                if island is None or block.level <= level:
                    island, level = island_in(self._layout.words(block.text)), block.level
                if self._labels(block.text, island) and (items := self._list(blocks, at, island)):
                    yield Found(list(self._labelled(block.text, items, island)))
            else:
                said = block.cell.text
                if said.endswith(":") and self._labels(said, island):
                    said += self._list(blocks, at, island)
                yield Found([*squares.drawn(block.cell, self._layout), *self._lines(said, island)])

    def _list(self, blocks: list[Block], at: int, island: IslandName | None) -> str:
        """The list under a label, as one value."""
        above, items = blocks[at], []
        depth = above.depth if isinstance(above, Line) else 0
        for line in blocks[at + 1 :]:
            if not isinstance(line, Line) or line.depth <= depth:
                break
            if self._labels(line.cell.text.partition(":")[0], island):
                break
            items.append(line.cell.text)
        return ", ".join(filter(None, items))

    def _table(self, table: Table, island: IslandName | None, placed: bool, heading: str) -> Found:
        """`placed` is whether an earlier table gave Positions, so that this one doesn't."""
        layout = self._layout
        caption = layout.words(table.caption.partition("(")[0])
        island = island_in(caption) or island
        of_kittens = island == "kittens" and (placed or caption == {"kittens"})
        subject = self._of_a_token(table.caption.partition("(")[0] or heading * placed)
        subject = subject or (layout.label("token", frozenset({"kittens"})) if of_kittens else None)
        if found := island_table(table, layout) or meeple_table(table, layout, subject):
            return found
        drawn = [s for row in table.rows for c in row if c.drawn for s in squares.drawn(c, layout)]
        board = drawn or squares.board(table, island, layout)
        facts: list[tuple[str, Value]] = [*board, *self._labels_in(table, island)]
        return Found(facts, ignored=[] if facts else table.headers)

    def _of_a_token(self, title: str) -> Label | None:
        """The enacted value of a Token that a caption or heading names."""
        label = self._layout.label("token", self._layout.words(title))
        return label if label and label.enacted else None

    def _labels_in(self, table: Table, island: IslandName | None) -> Facts:
        """Those in the caption, beside or above their value, or with it in one cell."""
        if ours := _CAPTION.search(table.caption):
            yield from self._labelled("Gate", ours[1], island)
            yield from self._labelled("Royal", ours[2] or "", island)
        yield from self._lines(table.caption, island)
        pairs = table.rows[1:] if table.headers else table.rows
        if table.headers and len(pairs) == 1:
            pairs = [*pairs, *map(list, zip(*table.rows, strict=False))]
        for pair in pairs:
            if len(pair) == 2 and pair[0] is not pair[1]:
                yield from self._labelled(pair[0].text, pair[1].text, island)
        for text in (cell.text for row in table.rows for cell in row):
            if ":" in text.removesuffix(":"):
                yield from self._lines(text, island)

    def _lines(self, text: str, island: IslandName | None) -> Facts:
        """Each `Label: value`. A value may stand on the lines below its label."""
        lines = text.split("\n")
        for at, line in enumerate(lines):
            label, colon, value = line.partition(":")
            if colon and self._labels(label, island):
                below = takewhile(lambda line: ":" not in line, lines[at + 1 :])
                yield from self._labelled(label, value.strip() or ", ".join(below), island)

    def _labelled(self, text: str, value: str, island: IslandName | None) -> Facts:
        if known := self._labels(text, island):
            name, label = known
            where = f" of {ISLANDS[island].title}" if island and label.owner == "island" else ""
            yield name, label.value(value, quote(text.rstrip(": ")) + where)

    def _label(self, text: str, island: IslandName | None) -> tuple[str, Label] | None:
        """The fact that a label outside any column stands for."""
        if (enacted := self._layout.enacted(text)) and enacted[0].owner == "game":
            return enacted[0].fact, enacted[0]
        said = self._layout.words(text)
        if named := island_in(said):
            said -= {named, "island"}
        if label := self._layout.label("game", said):
            return label.fact, label
        if island := named or island:
            label = self._layout.label("island", said - {str(ISLANDS[island].gate)})
        return (f"{label.fact}.{island}", label) if label else None
