"""What every event has in common."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from ..state import State


class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True, tag_field="type"):
    @property
    def topic(self) -> str:
        return _topic_of(type(self))

    def apply(self, state: State) -> None:
        """Assign what this event says. Some, such as a roll, only bear witness."""

    def facts(self) -> tuple[str, ...]:
        """The names of the facts that it assigns."""
        return ()


@cache
def _topic_of(kind: type[Event]) -> str:
    return str(kind.__struct_config__.tag)
