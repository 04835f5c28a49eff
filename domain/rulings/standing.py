"""Where each action of a game stands after the rulings so far."""

from msgspec import Struct

from ..entry import Entry
from ..events.verdicts import ActionRestored, ActionReverted, FoulRecorded, Ruled, Status


class Mark(Struct, frozen=True):
    """What one ruling made of an action."""

    ruling: Entry
    status: Status | None
    fell: str | None


class Standing:
    """The status of each foul and of each action that was ruled on. It holds no others."""

    def __init__(self) -> None:
        self.status: dict[int, Status | None] = {}
        self.marks: dict[int, list[Mark]] = {}  # Of the rulings that still stand, oldest first.
        self.latest: dict[int, Mark] = {}  # An `overturn` too.

    def note(self, entry: Entry) -> None:
        if entry.events and type(entry.events[0]) is FoulRecorded:
            self.status[entry.number] = "open"
        elif entry.taken.action.cause == "ruling":
            for event in entry.events:
                if isinstance(event, Ruled):
                    self._mark(event, entry)

    def _mark(self, event: Ruled, ruling: Entry) -> None:
        fell = event.fell if isinstance(event, ActionReverted) else None
        mark = self.latest[event.action] = Mark(ruling, event.leaves, fell)
        self.status[event.action] = mark.status
        marks = self.marks.setdefault(event.action, [])
        marks[:] = marks[:-1] if isinstance(event, ActionRestored) else [*marks, mark]
