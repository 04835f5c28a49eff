"""The stored form of an event: one line of JSON, sealed into a SHA-256 chain.

A line's digest is over the previous digest and the line's own bytes up to its `digest` key.
The same bytes are stored in a database and exported as jsonl, and are never encoded again.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from hashlib import sha256
from typing import TYPE_CHECKING, Union

import msgspec
from msgspec import Struct

from ...domain.action import Cause
from ...domain.entry import Entry
from ...domain.errors import DamagedError, MalformedError
from ...domain.events.base import Event
from ...domain.events.table import Moment
from ...domain.events.taken import ActionTaken
from ...domain.rules.verbs import declared_actions, declared_values
from ...domain.rulings.actions import RULINGS
from ...domain.transcript.vocabulary import any_action

FIRST_FORMAT = 1
FORMAT = max(
    3,  # Which brought new words to amendments.
    *(kind.format for kind in declared_actions()),
    *(value.format for value in declared_values()),
    *(kind.first_format for kind in RULINGS),
)
"""The newest that this program reads."""
GENESIS = "0" * 64
_SEAL = len(f',"digest":"{GENESIS}"}}')


def _kinds(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        if kind.__module__.startswith(Event.__module__.partition(".events")[0]):
            yield from (kind, *_kinds(kind))


TOPICS = {
    str(kind.__struct_config__.tag): kind
    for kind in _kinds(Event)
    if ".v" in str(kind.__struct_config__.tag)
}
"""The closed table of what can be stored. No name in a log ever causes an import."""

if TYPE_CHECKING:
    StoredEvent = Event
else:
    StoredEvent = Union[
        ActionTaken[any_action()], *(k for k in TOPICS.values() if k is not ActionTaken)
    ]


class Record(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """An event in its envelope. `final` marks the last event of its action."""

    format: int
    event: int
    action: int
    rules: int
    cause: Cause
    data: StoredEvent
    final: bool = False
    recorded: Moment | None = None
    time: Moment | None = None
    by: str | None = None
    key: str | None = None
    digest: str = ""


class Link(Struct, frozen=True, gc=False):
    """A record, with the exact bytes that its digest is over."""

    record: Record
    line: bytes


class Head(Struct, frozen=True):
    """A place in a chain, between two actions."""

    event: int = 0
    action: int = 0
    digest: str = GENESIS

    @classmethod
    def after(cls, record: Record) -> "Head":
        return cls(record.event, record.action, record.digest)


START = Head()
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Record).decode


def digest_of(previous: str, line: bytes) -> str:
    return sha256(previous.encode() + line[:-_SEAL]).hexdigest()


def seal(
    entries: Iterable[Entry],
    head: Head = START,
    recorded: datetime | None = None,
    key: str | None = None,
) -> Iterator[Link]:
    """The links that add these entries to a chain."""
    number, digest = head.event, head.digest
    for entry in entries:
        taken = entry.taken
        cause, last = taken.cause, number + 1 + len(entry.events)
        for event in (taken, *entry.events):
            number += 1
            fields = (
                event.format,
                number,
                entry.number,
                entry.edition,
                cause,
                event,
                number == last,
            )
            body = _encode(Record(*fields, recorded, taken.time, taken.by, key))[:-1]
            digest = sha256(digest.encode() + body).hexdigest()
            line = b'%b,"digest":"%b"}' % (body, digest.encode())
            yield Link(Record(*fields, recorded, taken.time, taken.by, key, digest), line)


def decode(line: bytes, event: int) -> Record:
    """Read the line that should hold that event."""
    try:
        record = _decode(line)
    except (msgspec.DecodeError, UnicodeError, TypeError, RecursionError) as error:
        _refuse_newer(_format_of(line))
        raise DamagedError(event, f"it can't be read ({error})") from None
    if record.format != (due := record.data.format) or due > FORMAT:
        _refuse_newer(record.format)
        raise DamagedError(event, f"it is marked format {record.format}, but is of format {due}")
    return record


def _format_of(line: bytes) -> object:
    try:
        return msgspec.json.decode(line, type=dict).get("format")
    except (msgspec.DecodeError, UnicodeError, TypeError, RecursionError):
        return None


class NewerFormatError(MalformedError):
    def __init__(self, found: int) -> None:
        super().__init__(
            f"this was written in format {found}, and this version of boardgamia reads "
            f"up to format {FORMAT}; upgrade boardgamia"
        )


def _refuse_newer(found: object) -> None:
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(found)


def checked(links: Iterable[Link], head: Head = START) -> Iterator[Link]:
    """Yields the links, and raises DamagedError at the first that breaks the chain."""
    number, action, digest, closed = head.event, head.action, head.digest, True
    for link in links:
        record = link.record
        number += 1
        action += closed
        if record.event != number:
            raise DamagedError(number, f"it is missing, and event {record.event} is in its place")
        digest = digest_of(digest, link.line)
        if record.digest != digest:
            raise DamagedError(number, "its digest doesn't match its contents")
        if record.action != action or closed != (type(record.data) is ActionTaken):
            raise DamagedError(number, f"it doesn't belong here, in action {action}")
        closed = record.final
        yield link
    if not closed:
        raise DamagedError(number + 1, f"the log stops in the middle of action {action}")


def entries_of(links: Iterable[Link]) -> Iterator[Entry]:
    """Checked links, gathered into whole actions."""
    events: list[Event] = []
    for link in links:
        record = link.record
        events.append(record.data)
        if record.final:
            taken = events.pop(0)
            assert isinstance(taken, ActionTaken)
            yield Entry(record.action, taken, events, record.rules)
            events = []
