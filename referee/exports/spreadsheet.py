"""CSV, one row an event."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

import msgspec
from msgspec import inspect

from ...domain.events.base import Event
from ...domain.events.meeple import MeepleValueChanged
from ...domain.events.table import DiceRolled, GameValueChanged
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import FoulRecorded
from ...domain.notation.text import inert
from ...domain.state import State
from ...domain.transcript import writer
from ...domain.words import spoken
from ...projections.narration import narrate
from ..storage.records import TOPICS, Record
from ..storage.spool import Spool, pages

HEADINGS = (
    "event", "action", "round", "time", "recorded", "by", "cause", "type",
    "meeple", "description", "line", "note", "data", "digest",
    "verb", "broke", "target", "die_1", "die_2",
)  # fmt: skip
_ROWS_A_PIECE = 10
_PLAIN = (
    inspect.IntType, inspect.StrType, inspect.BoolType, inspect.LiteralType,
    inspect.DateType, inspect.DateTimeType, inspect.NoneType,
)  # fmt: skip
Cell = int | str


def table(records: Iterable[Record]) -> Iterator[str]:
    pieces = Spool(map(_written, pages(_rows(records), _ROWS_A_PIECE)), str)
    # Without a byte-order mark, Excel reads anything but ASCII as the local code page.
    if not all(piece.isascii() for piece in pieces):
        yield "\ufeff"
    yield from pieces


def _written(rows: list[list[Cell]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return sheet.getvalue()


def _rows(records: Iterable[Record]) -> Iterator[list[Cell]]:
    fields = {kind: _plain_fields(kind) for kind in TOPICS.values() if kind is not ActionTaken}
    headings = [*HEADINGS, *sorted(set(chain(*fields.values())))]
    place = {heading: index for index, heading in enumerate(headings)}
    yield list(headings)
    state = State()
    for record in records:
        event = record.data
        state.apply(event)
        if isinstance(event, ActionTaken):
            action = event.action
            said = {"line": writer.text(action), "note": event.note, "verb": action.verb}
        cells = {
            "event": record.event,
            "action": record.action,
            "round": state.round,
            "time": record.time,
            "recorded": record.recorded,
            "by": record.by,
            "cause": record.cause,
            "type": event.topic,
            "meeple": getattr(event, "meeple", action.actor),
            "description": narrate(event),
            "data": msgspec.json.encode(event).decode(),
            "digest": record.digest,
            **said,
            **_unpacked(event),
            **{name: getattr(event, name) for name in fields.get(type(event), ())},
        }
        row: list[Cell] = [""] * len(headings)
        for heading, value in cells.items():
            if value is not None:
                row[place[heading]] = _cell(value)
        yield row


def _plain_fields(kind: type[Event]) -> list[str]:
    """An event's fields that hold one number, word or time. Topics share their columns."""
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return [
        field.name
        for field in described.fields
        if field.name not in HEADINGS
        and all(isinstance(part, _PLAIN) for part in getattr(field.type, "types", [field.type]))
    ]


def _unpacked(event: Event) -> dict[str, object]:
    """What an event holds in a list, or under a name that another column has."""
    if isinstance(event, DiceRolled):
        return dict(zip(("die_1", "die_2"), event.numbers, strict=False))
    if isinstance(event, MeepleValueChanged | GameValueChanged):
        return {"value": spoken(event.value) if isinstance(event.value, tuple) else event.value}
    if isinstance(event, FoulRecorded):
        return {"broke": " ".join(event.rules)}
    target = getattr(event, "action", None)
    return {"target": target} if isinstance(target, int) else {}


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, int):
        return str(value).lower() if isinstance(value, bool) else value
    return value.isoformat() if isinstance(value, date) else str(value)


def _text(cell: str) -> str:
    """Text for a cell, after an apostrophe if a spreadsheet would take it for a formula."""
    first = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    return "'" * (first in ("=", "+", "-", "@")) + inert(cell)
