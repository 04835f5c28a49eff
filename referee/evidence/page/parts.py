"""A page section by section: what each says, given the headings that it stands under."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ....domain.board import ISLANDS, IslandName
from . import squares
from .columns import island_in, island_table, meeple_table, says_idle, unknown_columns
from .found import Found, Unknown, unknown_templates
from .labels import Label
from .layout import Layout
from .markup.blocks import MAX_CELLS, Block, Grid, Heading, TextLine
from .markup.parser import Parser

_CAPTION = re.compile(r"\(Gate [0-9]+ (\w+); (?:no Royal|Royal: (.+))\)$")  # Of our own export.
_NEXT_LABEL = re.compile(r"\n| [|\u2022\u00b7\u2014] (?=[\w ]{1,20}:)")
_SENTENCE = re.compile(r"(?i)(?:we are in|we're in|it is|this is) (round) (\d+)\.?|(.+) is (\d.*)")
_LONGEST_LABEL = 40


class Context(NamedTuple):
    """What the page above says of the blocks below."""

    heading: str = ""
    island: IslandName | None = None
    island_level: int = 0
    idle_level: int = 0  # That of the heading for the idle, while it lasts.
    placed: bool = False  # Whether a table has given Positions, so that later ones don't.


class PartReader:
    """Remembers recent sections and labels, since most of them are in the next revision too."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._parser = Parser(layout.shows)
        self._sections = lru_cache(128)(self._section)
        self._tables = lru_cache(64)(self._table)
        self._labels = lru_cache(512)(self._label)

    def parts(self, text: str) -> Iterator[Found]:
        context = Context()
        for blocks in self._parser.sections(text):
            found, context = self._sections(blocks, context)
            yield from found

    def _section(self, blocks: tuple[Block, ...], context: Context) -> tuple[list[Found], Context]:
        parts = []
        for at, block in enumerate(blocks):
            if isinstance(block, Grid):
                found = self._tables(block, context)
                values = (name for row in found.rows[:1] for name, _ in row.values)
                if any(name.endswith(".position") for name in values):
                    context = context._replace(placed=True)
            elif isinstance(block, Heading):
                found, context = Found(), self._under(block, context)
                if items := self._list(blocks, at, context.island):
                    self._labelled(found, block.text, items, context.island)
            else:
                said, found = block.cell.text, squares.drawn([block.cell], self._layout)
                found.unknown += unknown_templates(block.cell)
                if at == len(blocks) - 1 and len(said) < _LONGEST_LABEL:  # It heads a table.
                    context = self._idle_under(Heading(7, said), context)
                below = ""
                if said.endswith(":"):
                    below = _items_under(block, blocks[at + 1 : at + 400])
                    said += self._list(blocks, at, context.island)
                self._lines(found, said, context.island)
                found.lists += squares.lists_in(block.cell, below, context.heading)
            parts.append(found)
        if context.idle_level > 6 and any(isinstance(block, Grid) for block in blocks):
            context = context._replace(idle_level=0)
        return [found for found in parts if found != Found()], context

    def _under(self, heading: Heading, context: Context) -> Context:
        if context.island is None or heading.level <= context.island_level:
            island = island_in(self._layout.words(heading.text))
            context = context._replace(island=island, island_level=heading.level)
        return self._idle_under(heading, context._replace(heading=heading.text))

    def _idle_under(self, heading: Heading, context: Context) -> Context:
        if 0 < context.idle_level < heading.level:
            return context
        lists_names = bool(heading.text.partition(":")[2])
        is_idle = says_idle(self._layout.words(heading.text)) and not lists_names
        return context._replace(idle_level=heading.level * is_idle)

    def _list(self, blocks: tuple[Block, ...], at: int, island: IslandName | None) -> str:
        """The list under a label, as one value; or else the next line, if it could be that."""
        above, items = blocks[at], list[str]()
        depth = above.depth if isinstance(above, TextLine) else 0
        title = above.cell.text if isinstance(above, TextLine) else getattr(above, "text", "")
        if not (known := self._labels(title.rpartition("\n")[2], island)):
            return ""
        for line in blocks[at + 1 : at + 200]:
            if not isinstance(line, TextLine) or (line.depth <= depth and items):
                break
            if self._labels((text := line.cell.text).partition(":")[0], island):
                break
            if line.depth <= depth:
                is_prose = ":" in text or text.endswith(".") or known[1].owner != "game"
                return text if known[1].reads(text) and not is_prose else ""
            items.append(text)
        return ", ".join(filter(None, items))

    def _table(self, table: Grid, context: Context) -> Found:
        if table.too_large:
            return Found(notes=[f"A table of more than {MAX_CELLS:,} cells is passed over."])
        layout, title = self._layout, table.caption.partition("(")[0]
        caption = layout.words(title)
        island = island_in(caption) or context.island
        of_kittens = island == "kittens" and (context.placed or caption == {"kittens"})
        subject = self._of_a_token(title or context.heading * context.placed)
        subject = subject or (layout.label("token", frozenset({"kittens"})) if of_kittens else None)
        first = table.rows[0]
        banner = layout.words(first[0].text) if first[0] is first[-1] else caption
        idle = bool(context.idle_level) or says_idle(caption) or says_idle(banner)
        named = island_table(table, layout) or meeple_table(table, layout, subject, idle)
        if named and not named.unheaded:
            return named
        cells = [cell for row in table.rows for cell in row]
        found = squares.drawn(cells, layout)
        if not found.facts:
            found = squares.board(table, island, layout)
        self._labels_in(found, table, island)
        if named and not found.facts:
            return named
        found.unknown += (each for c in cells if c.templates for each in unknown_templates(c))
        if table.headers and not found.facts:
            found.unknown += unknown_columns(table)
        return found

    def _of_a_token(self, title: str) -> Label | None:
        """The enacted value of a Token that a caption or heading names."""
        label = self._layout.label("token", self._layout.words(title))
        return label if label and label.enacted else None

    def _labels_in(self, found: Found, table: Grid, island: IslandName | None) -> None:
        """Add those in the caption, beside or above their value, or with it in one cell."""
        if ours := _CAPTION.search(table.caption):
            self._labelled(found, "Gate", ours[1], island)
            self._labelled(found, "Royal", ours[2] or "", island)
        else:
            self._lines(found, table.caption, island)
        pairs = table.rows[1:] if table.headers else table.rows
        if table.headers and len(pairs) == 1:
            pairs = [*pairs, *map(list, zip(*table.rows, strict=False))]
        for pair in pairs:
            if len(pair) == 2 and pair[0] is not pair[1]:
                self._labelled(found, pair[0].text, pair[1].text, island)
        for text in (cell.text for row in table.rows for cell in row if ":" in cell.text[:-1]):
            self._lines(found, text, island)

    def _lines(self, found: Found, text: str, island: IslandName | None) -> None:
        """Add each `Label: value` or `Label is 5`. A value may stand below its colon."""
        lines = _NEXT_LABEL.split(text)
        for at, line in enumerate(lines):
            label, colon, value = line.partition(":")
            if colon:
                below = takewhile(lambda line: ":" not in line, lines[at + 1 : at + 200])
                self._labelled(found, label, value.strip() or ", ".join(below), island)
            elif sentence := _SENTENCE.fullmatch(line.strip()):
                label, value = filter(None, sentence.groups())
                known = self._labels(label, island)
                if known and known[0] in ("round", "royal-hand") and known[1].reads(value):
                    self._labelled(found, label, value, island)

    def _labelled(self, found: Found, text: str, value: str, island: IslandName | None) -> None:
        title = " ".join(text.rstrip(": ").split())
        if known := self._labels(text, island):
            name, label = known
            if island and label.owner == "island":
                title += f" of {ISLANDS[island].title}"
            found.facts.append((name, label.value(value, title)))
        elif 0 < len(title) < _LONGEST_LABEL:
            found.unknown.append(Unknown("label", title, (("", value),)))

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


def _items_under(line: TextLine, later: tuple[Block, ...]) -> str:
    items = takewhile(lambda b: isinstance(b, TextLine) and b.depth > line.depth, later)
    return ", ".join(
        b.cell.text for b in items if isinstance(b, TextLine) and ":" not in b.cell.text
    )
