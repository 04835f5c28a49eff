"""Who has joined, and what each has been called since: what a Meeple's key is tied to."""

from msgspec import Struct

from ..domain.entry import Entry
from ..domain.events.verdicts import ActionRestored, ActionReverted
from ..domain.rules.clerical import Join, Rename
from ..domain.state import State
from .projection import Past, Projection


class Joiner(Struct):
    """The `nth` Meeple to join under the first of these `names`. Each is with its action."""

    nth: int
    names: list[tuple[int, str]]
    reverted: bool = False

    @property
    def joined(self) -> int:
        return self.names[0][0]

    @property
    def joined_as(self) -> str:
        return self.names[0][1]

    @property
    def name(self) -> str:
        return self.names[-1][1]

    def name_at(self, action: int) -> str:
        return next((name for since, name in self.names[::-1] if since <= action), self.joined_as)


def called(name: str, joiners: list[Joiner]) -> Joiner | None:
    """The Meeple who has that name today."""
    return next((each for each in joiners if each.name == name and not each.reverted), None)


class JoinersProjection(Projection[list[Joiner], list[Joiner]]):
    name = "boardgamia.joiners"

    def start(self) -> list[Joiner]:
        return []

    def step(self, memo: list[Joiner], entry: Entry, state: State) -> None:
        action = entry.taken.action
        if isinstance(action, Join):
            namesakes = sum(joiner.joined_as == action.name for joiner in memo)
            memo.append(Joiner(namesakes + 1, [(entry.number, action.name)]))
        elif isinstance(action, Rename) and (renamed := called(action.old, memo)):
            renamed.names.append((entry.number, action.new))
        for event in entry.events:
            if isinstance(event, ActionReverted | ActionRestored):
                for joiner in (each for each in memo if each.joined == event.action):
                    joiner.reverted = isinstance(event, ActionReverted)

    def result(self, memo: list[Joiner], past: Past) -> list[Joiner]:
        return memo
