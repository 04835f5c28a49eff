"""Where each action of a game stands after the rulings so far."""

from typing import Literal

from ..action import Action
from ..entry import Entry
from ..events.verdicts import (
    ActionAmended,
    ActionReverted,
    FoulRecorded,
    FoulSettled,
    FoulUpheld,
    Ruled,
)
from .actions import Amend

Status = Literal["open", "upheld", "settled", "reverted", "amended"]

STATUS_AFTER: dict[type[Ruled], Status] = {
    FoulUpheld: "upheld",
    FoulSettled: "settled",
    ActionReverted: "reverted",
    ActionAmended: "amended",
}


class Standing:
    """Holds only the fouls and the actions that were ruled on, so it stays small."""

    def __init__(self) -> None:
        self.status: dict[int, Status] = {}
        self.rulings: dict[int, Entry] = {}  # The latest ruling on each action.
        self.fell: dict[int, str] = {}
        self.amended: dict[int, Action] = {}

    def note(self, entry: Entry) -> None:
        if entry.events and type(entry.events[0]) is FoulRecorded:
            self.status[entry.number] = "open"
        elif (ruling := entry.taken.action).cause == "ruling":
            for event in entry.events:
                if not isinstance(event, Ruled):
                    continue
                self.status[event.action] = STATUS_AFTER[type(event)]
                self.rulings[event.action] = entry
                if isinstance(event, ActionReverted) and event.fell:
                    self.fell[event.action] = event.fell
                elif isinstance(event, ActionAmended) and isinstance(ruling, Amend):
                    self.amended[event.action] = ruling.instead
