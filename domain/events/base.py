"""What every event has in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from ..state import State


class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True, tag_field="type"):
    @property
    def topic(self) -> str:
        return TOPICS.get(type(self)) or TOPICS.setdefault(
            type(self), str(self.__struct_config__.tag)
        )

    def apply(self, state: State) -> None:
        """Assign what this event says. Some, such as a roll, only bear witness."""

    def facts(self) -> tuple[str, ...]:
        """The names of the facts that it assigns."""
        return ()


TOPICS: dict[type[Event], str] = {}
