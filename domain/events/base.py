"""What every event has in common."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import ClassVar, Literal

from msgspec import Struct

Value = int | str | bool | tuple[int | str, ...] | None
"""What a fact can hold."""


class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True, tag_field="type"):
    # What it changes. A `witness`, such as a roll or a verdict, changes nothing.
    of: ClassVar[Literal["table", "meeple", "island", "witness"]] = "table"

    @property
    def topic(self) -> str:
        return _topic_of(type(self))

    @property
    def format(self) -> int:
        """The oldest stored format that holds it."""
        return 1

    def facts(self) -> tuple[str, ...]:
        """The names of the facts that it assigns."""
        return ()


class Witness(Event, frozen=True):
    of = "witness"


class NewerEvent(Event, frozen=True):
    """One that format 1 doesn't have."""

    @property
    def format(self) -> int:
        return 2


@cache
def _topic_of(kind: type[Event]) -> str:
    return str(kind.__struct_config__.tag)


def only_events(stream: Iterable[Event]) -> Iterator[Event]:
    """Refuse records in place of their events, which a fold would pass over without a word."""
    for event in stream:
        if not isinstance(event, Event):
            raise TypeError(f"expected events, not {type(event).__name__}; give each record's data")
        yield event
