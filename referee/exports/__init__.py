"""A game written out: for another referee, a wiki, a spreadsheet or a browser."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, get_args

from ...domain.errors import MalformedError, unknown
from ..hindsight import first_corrected
from ..points import Point, Warn, action_at, state_at
from ..storage.log import Log
from . import spreadsheet, transcript, wiki

Format = Literal["transcript", "jsonl", "position", "html", "wiki", "csv"]
FORMATS: tuple[str, ...] = get_args(Format)


def export(log: Log, name: str, format: str, at: Point, warn: Warn) -> Iterator[str]:
    """A format that holds history stops at that point; one that holds a board shows it there."""
    if format not in FORMATS:
        raise MalformedError(unknown("format", format, FORMATS))
    if format in ("position", "wiki"):
        state = state_at(log, at, warn)
        return transcript.position(state) if format == "position" else wiki.tables(state)
    last = action_at(log, at, warn)
    if format == "transcript":
        if ruling := first_corrected(log, last):
            warn(
                f"ruling {ruling} was made under an earlier edition of the rules, and this "
                "transcript will be judged otherwise from there on; jsonl keeps it as it was made"
            )
        return transcript.transcript(islice(log.entries(), last))
    links = log.links_until(last)
    if format == "html":
        from .pages.page import viewer

        return iter([viewer(name, links)])
    if format == "csv":
        return spreadsheet.table(link.record for link in links)
    return (link.line.decode() + "\n" for link in links)
