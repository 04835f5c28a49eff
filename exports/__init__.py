"""A game written out: for another referee, a wiki, a spreadsheet or a browser."""

from collections.abc import Iterator
from itertools import islice

from ..domain.errors import MalformedError, unknown
from ..referee.points import Point, action_at, state_at
from ..store.log import Log
from . import transcript

FORMATS = ("transcript", "jsonl", "position")


def export(log: Log, name: str, format: str, at: Point = None) -> Iterator[str]:
    """A format that holds history stops at that point; one that holds a board shows it there."""
    if format not in FORMATS:
        raise MalformedError(unknown("format", format, FORMATS))
    if format == "position":
        return transcript.position(state_at(log, at))
    last = action_at(log, at)
    if format == "jsonl":
        return (link.line.decode() + "\n" for link in log.links_until(last))
    return transcript.transcript(islice(log.entries(), last))
