"""An action as the log keeps it: what was asked, and the events it led to."""

from msgspec import Struct

from .events.base import Event
from .events.taken import ActionTaken
from .events.verdicts import FoulRecorded


class Entry(Struct, frozen=True, gc=False):
    """One action of a game, numbered from 1, with the events that follow its `ActionTaken`."""

    number: int
    taken: ActionTaken
    events: list[Event]
    edition: int = 1  # The oldest edition of the referee's rules that decides it so.

    @property
    def foul(self) -> FoulRecorded | None:
        if self.events and type(first := self.events[0]) is FoulRecorded:
            return first
        return None
