"""CSV, one row an event."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

import msgspec

from ...domain.entry import ActionTaken
from ...domain.notation import writer
from ...domain.notation.text import inert
from ...domain.state import State
from ...projections.narration import narrate
from ..storage.records import Record

HEADINGS = (
    "event", "action", "round", "time", "recorded", "by", "cause", "type",
    "meeple", "description", "line", "note", "data", "digest",
)  # fmt: skip


def table(records: Iterable[Record]) -> Iterator[str]:
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows([HEADINGS, *_rows(records)])
    text = sheet.getvalue()
    # Without a byte-order mark, Excel reads anything but ASCII as the local code page.
    yield text if text.isascii() else "\ufeff" + text


def _rows(records: Iterable[Record]) -> Iterator[list[int | str]]:
    state = State()
    for record in records:
        event = record.data
        state.apply(event)
        if isinstance(event, ActionTaken):
            taken = event
        texts = [
            *(time and time.isoformat() for time in (record.time, record.recorded)),
            record.by,
            record.cause,
            event.topic,
            getattr(event, "meeple", taken.action.actor),
            narrate(event),
            writer.text(taken.action),
            taken.note,
            msgspec.json.encode(event).decode(),
            record.digest,
        ]
        yield [record.event, record.action, state.round, *(_text(str(t or "")) for t in texts)]


def _text(cell: str) -> str:
    """An apostrophe first keeps a spreadsheet from taking a cell for a formula."""
    first = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    return "'" * (first in ("=", "+", "-", "@")) + inert(cell)
