"""Parts a cell that spans several facts, so that one of them can change alone."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from .draft import Draft
from .places import places
from .source import Span, at

_MARK = re.compile(r"\n[ \t]*[|!]|\|\||!!|")


def unspanned(draft: Draft, fact: str) -> Draft | None:
    """The same page to a reader, with one span fewer in a cell of that fact."""
    if not re.search("(?i)(?:row|col)span", draft.text) or draft.kind(fact) in ("square", "idle"):
        return None
    for shown in draft.said.get(fact, ()):
        for place in places(draft, fact, shown):
            for text in _parted(draft, cell) if (cell := draft.cell(place[0])) else ():
                if (after := draft.reading(text)) and not after.changed(draft):
                    return after
    return None


def _parted(draft: Draft, cell: Span) -> Iterator[str]:
    rows, one = _spanning(draft[cell], "rowspan")
    if rows > 1:
        rest = re.sub(r"(?i)(rowspan\W*)[0-9]+", rf"\g<1>{rows - 1}", draft[cell])
        content = _MARK.sub("", rest if rows > 2 else one, count=1)
        for edge in _next_row(draft, cell):
            mark = "" if content[0] == "<" else edge[0] if edge[0] in ("||", "!!") else "\n|"
            yield draft.put_all([(cell, one), (at(edge.start()), mark + content)])
    else:
        columns, one = _spanning(draft[cell], "colspan")
        if columns > 1:
            yield draft.put(
                cell, (" " * (one[:3] == "|| " and one[-1] != " ")).join([one] * columns)
            )


def _spanning(cell: str, attribute: str) -> tuple[int, str]:
    """How far the cell spans, and the cell without that attribute."""
    if not (found := re.search(rf"""(?i) ?{attribute} *= *["']?([0-9]{{1,3}})["']?""", cell)):
        return 1, cell
    before, after = cell[: found.start()], cell[found.end() :]
    if not before.strip("\n |!"):
        after = re.sub(r"^ *\|", "", after)
    return int(found[1]), before + after


def _next_row(draft: Draft, cell: Span) -> Iterator[re.Match[str]]:
    """The marks that begin the cells of the row below, and the one that ends it."""
    later = (edge for edge in draft.edges if edge.start() >= cell.end)
    for edge in dropwhile(lambda e: e["row"], dropwhile(lambda e: not e["row"], later)):
        yield edge
        if edge["row"]:
            return
