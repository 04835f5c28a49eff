"""Who has joined, and what each Meeple has been called since."""

from collections import Counter

from msgspec import Struct, field

from ..domain.entry import Entry
from ..domain.events.verdicts import ActionRestored, ActionReverted
from ..domain.identity import NameHistory
from ..domain.state import State
from .projection import Past, Projection


class RenamingsProjection(Projection[NameHistory, NameHistory]):
    name = "boardgamia.renamings"
    version = 2

    def start(self) -> NameHistory:
        return NameHistory()

    def step(self, memo: NameHistory, entry: Entry, state: State) -> None:
        memo.follow(entry)

    def result(self, memo: NameHistory, past: Past) -> NameHistory:
        return memo


class Joiner(Struct, frozen=True):
    """The `nth` Meeple to join under the name `joined_as`: what a Meeple's key is tied to."""

    nth: int
    joined: int
    joined_as: str
    reverted: bool
    names: NameHistory

    def name_at(self, action: int | None) -> str:
        # A `join` can't be reverted after a `rename`, so any later one is of somebody else.
        until = self.joined if self.reverted else action
        return self.names.now(self.joined_as, self.joined, until)

    @property
    def name(self) -> str:
        return self.name_at(None)


def called(name: str, joiners: list[Joiner]) -> Joiner | None:
    """The Meeple who has that name today."""
    return next((each for each in joiners if each.name == name and not each.reverted), None)


class JoinersMemo(Struct):
    names: NameHistory = field(default_factory=NameHistory)
    reverted: dict[int, bool] = {}  # Of each `join` that has been ruled on.


class JoinersProjection(Projection[JoinersMemo, list[Joiner]]):
    name = "boardgamia.joiners"
    version = 2

    def start(self) -> JoinersMemo:
        return JoinersMemo()

    def step(self, memo: JoinersMemo, entry: Entry, state: State) -> None:
        memo.names.follow(entry)
        for e in entry.events:
            if isinstance(e, ActionReverted | ActionRestored) and e.action in memo.names.joins:
                memo.reverted[e.action] = isinstance(e, ActionReverted)

    def result(self, memo: JoinersMemo, past: Past) -> list[Joiner]:
        joiners, namesakes = [], Counter[str]()
        for joined, name in memo.names.joins.items():
            namesakes[name] += 1
            reverted = memo.reverted.get(joined, False)
            joiners.append(Joiner(namesakes[name], joined, name, reverted, memo.names))
        return joiners
