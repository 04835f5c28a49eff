"""Lays tokens out in blocks, closing what was left open as a browser does."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from .blocks import Block, Cell, Grid, Heading, TextLine
from .styles import PLAIN, Style
from .templates import BAR
from .tokens import BLOCKS, FORMATTING, HEADINGS, TABLE_PARTS, Token

Elements = tuple[Token, ...]  # Those that are open, the innermost last.
Tokens = tuple[Token, ...]
Spread = Callable[[str, tuple[tuple[Cell, ...], ...]], Grid]
_DEEPEST = 100
_CELLS = (("open", "td"), ("open", "th"))
_LISTS = {"ul", "ol", "dl"}


class Flow:
    """The text of one cell, or of the page outside its tables, and the elements open in it."""

    def __init__(self, tag: str, style: Style, elements: Elements = ()) -> None:
        self.tag, self.style, self.elements = tag, style, elements
        # How many were opened on a cell's first line, which is in no paragraph.
        self.outside_paragraphs: int | None = None if tag else 0
        self._clear()

    def _clear(self) -> None:
        self.text: list[str] = []
        self.struck: list[str] = []
        self.drawn: list[tuple[str, ...]] = []
        self.templates: list[str] = []
        self.is_blank = True
        self.background = self.style.background

    def look(self, elements: Iterable[Token]) -> Style:
        style = self.style
        for element in elements:
            style = element.style.inside(style)
        return style

    def write(self, kind: str, text: str) -> None:
        style = self.look(self.elements) if self.elements else self.style
        if style.hidden:
            return
        if style.struck:
            self.struck.append(text * (kind == "text"))
        elif kind == "drawn":
            self.drawn.append(tuple(text.split(BAR)))
        else:
            # A cell's background is the one behind its first word. Later ones mark Tokens or names.
            if self.is_blank and text.strip():
                self.background, self.is_blank = style.background, False
            self.text.append(text)
            if kind == "unknown":
                self.templates.append(" ".join(text.split()))

    def close(self, tag: str) -> None:
        """Close the innermost such element. Formatting inside it goes on after it."""
        for at in reversed(range(len(self.elements))):
            found = self.elements[at].text
            if found == tag:
                inner = self.elements[at + 1 :]
                kept = (e for e in inner if e.text in FORMATTING or tag in FORMATTING)
                self.elements = (*self.elements[:at], *kept)
                return
            if found in BLOCKS and tag not in BLOCKS and tag not in FORMATTING:
                return

    def end_paragraph(self) -> None:
        if self.elements and (at := self.outside_paragraphs) is not None:
            kept = (e for e in self.elements[at:] if e.text in BLOCKS or e.text in FORMATTING)
            self.elements = (*self.elements[:at], *kept)

    def take_line(self) -> str:
        """The text since the last line break, which is then no part of the flow."""
        pieces = []
        while self.text and self.text[-1] != "\n":
            pieces.append(self.text.pop())
        return " ".join("".join(reversed(pieces)).split())

    def take(self) -> Cell:
        """What has been written since the last time."""
        lines = [" ".join(line.split()) for line in "".join(self.text).split("\n")]
        style = self.style
        cell = Cell(
            "\n".join(filter(None, lines)),
            " ".join("".join(self.struck).split()) if self.struck else "",
            tuple(self.drawn),
            tuple(self.templates),
            self.background,
            self.tag == "th",
            style.rowspan,
            style.colspan,
        )
        self._clear()
        return cell


@dataclass
class OpenTable:
    style: Style
    row_style: Style
    around: Flow
    elements: Elements  # Those open around it.
    caption: str = ""
    rows: list[list[Cell]] = field(default_factory=lambda: [[]])
    cell: Flow | None = None
    inner: list[Block] = field(default_factory=list)  # The tables and headings in its cells.

    def end_cell(self) -> None:
        cell, self.cell = self.cell, None
        self.around.elements = self.elements  # What was opened between two cells ends there.
        if cell and cell.tag == "caption":
            self.caption = cell.take().text
        elif cell and not cell.style.absent:
            self.rows[-1].append(cell.take())


class Browser:
    """`elements` are those that the page has left open so far."""

    def __init__(self, elements: Elements, spread: Spread) -> None:
        self._page = self._flow = Flow("", PLAIN, elements)
        self._spread = spread
        self._tables: list[OpenTable] = []
        self._blocks: list[Block] = []
        self._depth = 0

    def feed(self, tokens: Tokens) -> None:
        """Take one line's tokens."""
        if len(tokens) > 4 and self._tables and tokens[0][:2] in _CELLS:
            table = self._tables[-1]
            table.end_cell()
            cells, tokens = _finished_cells(tokens, table.row_style)
            table.rows[-1] += cells
            self._flow = table.around
        self._feed(tokens)

    def _feed(self, tokens: Tokens) -> None:
        for token in tokens:
            kind, text, _ = token
            if kind in ("text", "drawn", "unknown"):
                self._flow.write(kind, text)
            elif text in TABLE_PARTS:
                self._table_part(token)
            elif kind in ("line", "item", "paragraph"):
                if (flow := self._flow).outside_paragraphs is None:
                    flow.outside_paragraphs = len(flow.elements)
                self._end_line()
                if kind != "line":
                    flow.end_paragraph()
                    self._depth = len(text)
            elif text == "hr":
                self._end_line()
            elif text == "br":
                self._flow.text.append("\n")
            elif text != "wbr":
                self._element(token)

    def finish(self) -> tuple[tuple[Block, ...], Elements]:
        while self._tables:
            self._end_table()
        self._end_line()
        self._page.end_paragraph()
        return tuple(self._blocks), self._page.elements

    def _element(self, token: Token) -> None:
        flow, tag = self._flow, token.text
        if tag in HEADINGS and token.kind == "close" and (heading := flow.take_line()):
            self._beside(flow).append(Heading(HEADINGS[tag], heading))
        if tag in BLOCKS:
            self._end_line()
        if token.kind == "close" or tag in ("p", "li"):
            flow.close(tag)
        if token.kind == "open" and len(flow.elements) < _DEEPEST:
            if tag == "pre":
                token = token._replace(style=Style(hidden=True))
            flow.elements += (token,)

    def _beside(self, flow: Flow) -> list[Block]:
        """Where a block goes that was met in that flow."""
        return self._blocks if flow is self._page else self._tables[-1].inner

    def _end_line(self) -> None:
        flow = self._flow
        if flow is not self._page:
            flow.text.append("\n")
        elif self._tables and flow.is_blank:
            return  # Templates that write a board's cells are gathered in one line.
        elif (cell := flow.take()).text or cell.drawn:
            lists = sum(element.text in _LISTS for element in flow.elements)
            self._blocks.append(TextLine(self._depth + lists, cell))

    def _table_part(self, token: Token) -> None:
        kind, tag, style = token
        table = self._tables[-1] if self._tables else None
        if tag == "table":
            if table and (kind == "close" or not table.cell):
                self._end_table()
            if kind == "open":
                self._begin_table(style)
        elif table:
            table.end_cell()
            if tag == "tr":
                table.rows.append([])
                table.row_style = style.inside(table.style)
            elif kind == "open":
                table.cell = Flow(tag, style.inside(table.row_style))
            # Text between a table's cells is shown above the table.
            self._flow = table.cell or table.around

    def _begin_table(self, style: Style) -> None:
        self._end_line()
        flow = self._flow
        flow.end_paragraph()
        outer = flow.look(element for element in flow.elements if element.text not in FORMATTING)
        style = style.inside(outer._replace(background=None)) if outer is not PLAIN else style
        if len(self._tables) < _DEEPEST:
            self._tables.append(OpenTable(style, style, flow, flow.elements))

    def _end_table(self) -> None:
        table = self._tables.pop()
        table.end_cell()
        self._flow = table.around
        self._end_line()
        rows = tuple(tuple(row) for row in table.rows if row)
        grids = [self._spread(table.caption, rows)] if rows else []
        self._beside(self._flow).extend([*grids, *table.inner])

    def cells(self, tokens: Tokens, row_style: Style) -> list[Cell]:
        """The cells that those tokens make in a row of that style."""
        table = OpenTable(PLAIN, row_style, self._page, ())
        self._tables.append(table)
        self._feed(tokens)
        table.end_cell()
        return table.rows[0]


@lru_cache(maxsize=1024)
def _finished_cells(tokens: Tokens, row_style: Style) -> tuple[list[Cell], Tokens]:
    """A line's cells but the last, which later lines may add to; and the tokens that are left."""
    marks = [at for at, token in enumerate(tokens) if token.kind != "text"]
    parts = [at for at in marks if tokens[at].text in TABLE_PARTS or tokens[at].text in HEADINGS]
    if any(tokens[at][:2] not in _CELLS for at in parts):
        return [], tokens
    return Browser((), Grid.spread).cells(tokens[: parts[-1]], row_style), tokens[parts[-1] :]
