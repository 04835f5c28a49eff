"""What a projection is: a fold over a game's actions that can stop anywhere and resume."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Generic, TypeVar

import msgspec
from msgspec import Raw

from ..domain.entry import Entry
from ..domain.state import State

Memo = TypeVar("Memo")
Result = TypeVar("Result")
Value = TypeVar("Value")

Note = tuple[str, object]
"""A key, and a value to file under it."""

Filed = tuple[int, Raw]
"""The action that made a note, and the note's value as JSON."""

NEARBY = 100  # Actions that are cheaper to pass over than to seek past.


class Projection(ABC, Generic[Memo, Result]):
    """A start, a step and a result. Beside a stored game it is kept under its `name`.

    What the step must remember goes in the memo, which is loaded whole. What piles up as the
    game goes on is best left in notes, which are read by key. An instance's own attributes may
    shape the result, but never the start or the step, whose work all instances share.
    """

    name: str
    version: int = 1  # Raise it with any change to `start` or `step`, and the kept one is rebuilt.

    @abstractmethod
    def start(self) -> Memo:
        """The memo before any action: a dataclass, a msgspec Struct, or plain JSON data."""

    @abstractmethod
    def step(self, memo: Memo, entry: Entry, state: State) -> Iterable[Note] | None:
        """Change the memo for one action, and yield any notes. `state` is just after it."""

    @abstractmethod
    def result(self, memo: Memo, past: "Past") -> Result:
        """The answer, once every action has had its step."""


class Past:
    """What a result may look up: the notes that the steps made, and the actions themselves."""

    def __init__(
        self,
        entries_after: Callable[[int], Iterator[Entry]],
        kept: Callable[[str, int], Iterable[Filed]] = lambda key, after: (),
    ) -> None:
        self._entries_after = entries_after
        self._kept = kept
        self.recent: dict[str, list[Filed]] = {}  # The notes made since it was last kept.

    def file(self, action: int, notes: Iterable[Note] | None) -> None:
        for key, value in notes or ():
            self.recent.setdefault(key, []).append((action, Raw(msgspec.json.encode(value))))

    def notes(self, key: str, kind: type[Value], after: int = 0) -> Iterator[Value]:
        """The values filed under that key by the actions past `after`, oldest first."""
        decode = msgspec.json.Decoder(kind).decode
        filed = chain(self._kept(key, after), self.recent.get(key, ()))
        return (decode(value) for action, value in filed if action > after)

    def entries(self, numbers: Iterable[int]) -> Iterator[Entry]:
        """Those actions, from the log. The numbers must rise."""
        ahead: Iterator[Entry] | None = None
        reached = 0
        for number in numbers:
            if ahead is None or number - reached > NEARBY:
                ahead = self._entries_after(number - 1)
            yield from _reach(ahead, number)
            reached = number


def _reach(entries: Iterator[Entry], number: int) -> Iterator[Entry]:
    for entry in entries:
        if entry.number == number:
            yield entry
            return


def fold(projection: Projection[Memo, Result], entries: Sequence[Entry]) -> Result:
    """Run a projection from the first action, keeping nothing."""
    memo, state = projection.start(), State()
    past = Past(lambda after: map(entries.__getitem__, range(after, len(entries))))
    for entry in entries:
        state.advance(entry)
        past.file(entry.number, projection.step(memo, entry, state))
    return projection.result(memo, past)
