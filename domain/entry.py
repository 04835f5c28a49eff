"""An action as the log keeps it: what was asked, and the events it led to."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from .actions import Action, AnyAction, Ruling, Seen, Set
from .dice import Source
from .events.base import Event
from .events.table import Moment
from .events.verdicts import FoulRecorded
from .state import State

Cause = Literal["play", "set", "seen", "ruling"]

# The decoder needs the closed list of actions; code needs only what they have in common.
if TYPE_CHECKING:
    StoredAction = Action
else:
    StoredAction = AnyAction


class ActionTaken(Event, frozen=True, omit_defaults=True, tag="action.taken.v1"):
    """The first event of every action. `source` says who made its roll, if it has one."""

    action: StoredAction
    time: Moment | None = None
    by: str | None = None
    note: str | None = None
    label: str | None = None
    source: Source = "reported"
    keyholder: str | None = None  # Whose key the server took it with, whatever `by` says.

    @property
    def cause(self) -> Cause:
        if isinstance(self.action, Set):
            return "seen" if isinstance(self.action, Seen) else "set"
        return "ruling" if isinstance(self.action, Ruling) else "play"

    def apply(self, state: State) -> None:
        state.action += 1
        if self.time is not None:
            state.time = self.time


class Entry(Struct, frozen=True, gc=False):
    """One action of a game, numbered from 1, with the events that follow its `ActionTaken`."""

    number: int
    taken: ActionTaken
    events: list[Event]

    @property
    def foul(self) -> FoulRecorded | None:
        if self.events and type(first := self.events[0]) is FoulRecorded:
            return first
        return None

    def apply(self, state: State) -> None:
        self.taken.apply(state)
        for event in self.events:
            event.apply(state)


def replay(entries: Iterable[Entry], state: State | None = None) -> Iterator[tuple[Entry, State]]:
    """Each entry with the state just after it. It is one State, changed in place."""
    state = state or State()
    for entry in entries:
        entry.apply(state)
        yield entry, state
