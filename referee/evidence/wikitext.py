"""Wikitext as a reader sees it: headings, lines and tables of plain text.

Like MediaWiki, this finds tables line by line. Only the markup inside a cell or a line goes to
mwparserfromhell, and only once, since an edit leaves nearly all of a page as it was.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Node, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

MAX_CELLS = 20_000  # In one table, counting every place that a cell spans.
MAX_MARKS = 200  # Links, tags and templates in one cell or line.

_INERT = re.compile(r"<!--.*?(-->|\Z)|<nowiki>((?:(?!<nowiki>).)*?)</nowiki>", re.DOTALL)
_LONG_TEMPLATE = re.compile(r"\{\{[^{}\n]*+\n[^{}]*+\}\}")
_BRACKETED = re.compile(r"\{\{(?:[^{}]|\{\{[^{}]*+\}\})*+\}\}|\[\[[^\[\]]*+\]\]")
_HEADING = re.compile(r"(={1,6})(.+)\1")
_SPAN = re.compile(r"""(row|col)span\s*=\s*["']?\s*0*([1-9][0-9]{0,5})""", re.IGNORECASE)
_BACKGROUND = re.compile(
    r"""(?:background(?:-color)?\s*:|bgcolor\s*=)\s*["']?(#?\w+(?:\([^()]*\))?)""", re.IGNORECASE
)
_ASIDES = {"ref", "s", "del", "strike"}
_BREAKS = {"br", "div", "p", "li"}


class Unreadable(Exception):
    """A page that is blanked or broken. The message gives the cause."""


class Cell(NamedTuple):
    """`drawn` holds the arguments of each template in it that draws a Square."""

    text: str = ""
    drawn: tuple[tuple[str, ...], ...] = ()
    background: str | None = None
    header: bool = False
    rowspan: int = 1
    colspan: int = 1


ABSENT = Cell()  # Where a row falls short.


class Heading(NamedTuple):
    level: int
    text: str


class Line(NamedTuple):
    depth: int  # In a list.
    cell: Cell


@dataclass(frozen=True, eq=False)
class Table:
    """A cell stands in every place that it spans. An unchanged table is the same object."""

    caption: str
    rows: list[list[Cell]]

    @property
    def headers(self) -> list[str]:
        """The first row, if it names columns."""
        first = self.rows[0] if self.rows else []
        named = all(cell.header for cell in first) and len({cell.text for cell in first}) > 1
        return [" ".join(cell.text.split()) for cell in first if cell.text] if named else []


Block = Heading | Line | Table


class Parser:
    """`role` says what a template shows: `square`, `text`, `nothing`, or None if unknown."""

    def __init__(self, role: Callable[[str], str | None]) -> None:
        self._role = role
        self._shown = lru_cache(4096)(self._show)
        self._cells = lru_cache(2048)(self._split)
        self._tables = lru_cache(64)(self._table)

    def blocks(self, text: str) -> Iterator[Block]:
        text = _LONG_TEMPLATE.sub(lambda m: m[0].replace("\n", " "), _INERT.sub(_inert, text))
        tables: list[list[str]] = []  # Those still open, the innermost last.
        for line in map(str.strip, text.split("\n")):
            if tables and not line.startswith(("{|", ":", "|}", "=")):  # Nearly every line.
                tables[-1].append(line)
            elif line.lstrip(": ").startswith("{|"):
                tables.append([])
            elif tables and line.startswith("|}"):
                yield self._tables(tuple(tables.pop()))
            elif heading := _HEADING.fullmatch(line):
                yield Heading(len(heading[1]), self._shown(heading[2]).text)
            elif tables:
                tables[-1].append(line)
            elif line.startswith(("|-", "|}")):
                raise Unreadable("a table has lost the {| that begins it")
            elif line:
                item = line.lstrip("*#:;")
                yield Line(len(line) - len(item), self._shown(item))
        if tables:
            raise Unreadable("a table is cut short: it has no |} to end it")

    def _table(self, lines: tuple[str, ...]) -> Table:
        caption, background = "", None
        rows: list[list[Cell]] = [[]]
        for line in filter(None, lines):
            if line.startswith("|+"):
                caption = self._cells(line[1:], None)[0].text
            elif line.startswith("|-"):
                rows.append([])
                background = _background(line)
            elif line.startswith(("|", "!")):
                rows[-1] += self._cells(line, background)
            else:
                more = self._shown(line.lstrip("*#:;"))
                if more.drawn or not rows[-1]:  # Such a template writes a cell of its own.
                    rows[-1].append(more)
                else:
                    text = f"{rows[-1][-1].text}\n{more.text}".strip()
                    rows[-1][-1] = rows[-1][-1]._replace(text=text)
        return Table(caption, _spread([row for row in rows if row]))

    def _split(self, line: str, row_background: str | None) -> list[Cell]:
        header = line[0] == "!"
        # A bar inside a link or a template parts no cells. No wiki's text holds a NUL.
        masked = _BRACKETED.sub(lambda found: found[0].replace("|", "\0"), line[1:])
        cells = []
        for source in (masked.replace("!!", "||") if header else masked).split("||"):
            style, content = source.split("|", 1) if "|" in source else ("", source)
            text, drawn, inner, *_ = self._shown(content.replace("\0", "|").strip())
            spans = {way.lower(): int(count) for way, count in _SPAN.findall(style)}
            paint = _background(style) or inner or row_background
            cells.append(Cell(text, drawn, paint, header, spans.get("row", 1), spans.get("col", 1)))
        return cells

    def _show(self, source: str) -> Cell:
        drawn: list[tuple[str, ...]] = []
        text = re.sub("'{5}|'{2,3}", "", source)
        if len(re.findall(r"<|\[\[?|\{\{", text)) > MAX_MARKS:
            raise Unreadable(f"a line has more than {MAX_MARKS} links, tags and templates")
        if re.search(r"[<&\[{]", text):
            text = self._text(mwparserfromhell.parse(text, skip_style_tags=True), drawn)
        lines = (" ".join(line.split()) for line in text.split("\n"))
        # Only a tag around the whole cell paints it. One further in marks a Token or a name.
        around = re.match(r"<(?:div|span)\b[^>]*", source)
        paint = around and _background(around[0])
        return Cell("\n".join(filter(None, lines)), tuple(drawn), paint or None)

    def _text(self, code: Wikicode | None, drawn: list[tuple[str, ...]]) -> str:
        return "".join(self._node(node, drawn) for node in code.nodes) if code else ""

    def _node(self, node: Node, drawn: list[tuple[str, ...]]) -> str:
        match node:
            case HTMLEntity():
                return str(node.normalize())
            case Wikilink() if re.match(r"(?i)\s*(file|image|category):", str(node.title)):
                return ""
            case Wikilink():
                title = re.sub(r"(?i)^\s*:?user:", "", self._text(node.title, drawn))
                return self._text(node.text, drawn) or title.replace("_", " ")
            case ExternalLink() if node.brackets:
                return self._text(node.title, drawn)
            case Tag():
                tag = str(node.tag).lower()
                text = "" if tag in _ASIDES else self._text(node.contents, drawn)
                return f"\n{text}\n" if tag in _BREAKS else text
            case Template() if role := self._role(str(node.name)):
                given = sorted(node.params, key=lambda p: not str(p.name).strip().isdigit())
                arguments = tuple(self._text(p.value, drawn).strip() for p in given)
                if role == "square":
                    drawn.append(arguments)
                return "".join(arguments[:1]) if role == "text" else ""
        # What is left is text, unless it is what remains of a Square's template.
        if (broken := re.search(r"\{([^{}|]+)\|", str(node))) and self._role(broken[1]) == "square":
            raise Unreadable(f"a Square's template is broken: {str(node).strip()[:60]!r}")
        return str(node)


def _inert(found: re.Match[str]) -> str:
    """Nothing for a comment, and character references for the inside of a `nowiki`."""
    if found[1] == "":
        raise Unreadable("a comment is never closed, which hides the rest of the page")
    return re.sub(r"[^\w\s&#;]", lambda mark: f"&#{ord(mark[0])};", found[2] or "")


def _background(style: str) -> str | None:
    found = _BACKGROUND.search(style)
    return found[1] if found else None


def _spread(rows: list[list[Cell]]) -> list[list[Cell]]:
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    size = 0
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while left in grid[top]:
                left += 1
            spanned = grid[top : top + cell.rowspan]
            size += len(spanned) * cell.colspan
            if max(size, len(rows) * (left + cell.colspan)) > MAX_CELLS:
                raise Unreadable(f"a table has more than {MAX_CELLS:,} cells")
            for places in spanned:
                for column in range(left, left + cell.colspan):
                    places[column] = cell
    return [[places.get(column, ABSENT) for column in range(max(places) + 1)] for places in grid]
