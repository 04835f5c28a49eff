"""What one part of a page says, and what in it could not be read."""

import json
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from ....domain.events.base import Value
from ....domain.facts import agree
from ....domain.words import spoken
from .markup.blocks import Cell


class LayoutLine(NamedTuple):
    section: Literal["labels", "templates", "backgrounds"]
    said: str
    meant: str


class Unread(Struct, frozen=True):
    """Stands for a value that can't be read. Those of one `kind` share a warning."""

    text: str
    cause: str
    mend: tuple[LayoutLine, ...] = ()
    kind: str = ""

    def warning(self) -> str:
        if not self.mend:
            return f"{self.cause}. Until the page is mended, an edit that changes it is undecided"
        lines = [f"{self.cause}. Check these lines, and add them to a --layout file:"]
        for section in dict.fromkeys(line.section for line in self.mend):
            pairs = (line[1:] for line in self.mend if line.section == section)
            lines.append(f"[{section}]")
            lines += (" = ".join(json.dumps(s, ensure_ascii=False) for s in p) for p in pairs)
        return "\n".join(lines)


Given = list[tuple[str, Value | Unread]]
Values = dict[str, Value | Unread]


class Row(NamedTuple):
    """A Meeple's row. `name` is as it stands, and `values` are by column, as `big.position`."""

    name: str
    idle: bool
    values: Given


class Unknown(NamedTuple):
    """A column, label, Island or template that means nothing. `texts` are by row, if any."""

    kind: Literal["column", "label", "island", "template"]
    title: str
    texts: tuple[tuple[str, str], ...]


@dataclass
class Found:
    """`unheaded` rows are Meeples' only if their names are, since no header says so."""

    facts: Given = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    unheaded: bool = False
    kittens_beside: bool = False  # They are written beside Positions, and only where there are any.
    lists: list[tuple[str, str]] = field(default_factory=list)  # Perhaps a colour, and its Squares.
    nameless: list[str] = field(default_factory=list)  # The text of each row that has no name.
    unknown: list[Unknown] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def merged(given: Given) -> Values:
    """A fact that is given twice, and differently, can't be read."""
    if len(values := dict(given)) == len(given):
        return values
    values = {}
    for name, value in given:
        first = values.setdefault(name, value)
        if first is value or first == value:
            continue
        if isinstance(first, Unread) or isinstance(value, Unread):
            unread = first if isinstance(first, Unread) else value
            assert isinstance(unread, Unread)
            values[name] = structs.replace(unread, text=f"{_text(first)} | {_text(value)}")
        elif not agree(name, first, value):
            cause = f"the page gives {name} as both {spoken(first)} and {spoken(value)}"
            values[name] = Unread(f"{_text(first)} | {_text(value)}", cause, kind=f"two {name}")
    return values


def _text(value: Value | Unread) -> str:
    return value.text if isinstance(value, Unread) else spoken(value)


def template_name(call: str) -> str:
    return re.split("[|}]", call.lstrip("{"))[0].strip()


def unknown_templates(cell: Cell) -> list[Unknown]:
    return [Unknown("template", template_name(call), (("", call),)) for call in cell.templates]
