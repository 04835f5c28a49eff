"""A Meeple is the same Meeple under any name."""

from msgspec import Struct

from ..domain.entry import Entry
from ..domain.events.meeple import MeepleRenamed
from ..domain.state import State
from .projection import Past, Projection

Renaming = tuple[int, str, str]
"""A `rename`'s number, the old name and the new."""


def renaming(entry: Entry) -> MeepleRenamed | None:
    first = entry.events[0] if entry.events else None
    return first if type(first) is MeepleRenamed else None


class Seats(Struct):
    """For each name in use, of a Meeple or of their facts, a key that no `rename` changes."""

    keys: dict[str, str] = {}

    def of(self, name: str) -> str:
        return self.keys.get(name, name)

    def rename(self, action: int, old: str, new: str) -> None:
        # Whoever takes the old name next is someone else, and no name holds a line break.
        self.keys[new], self.keys[old] = self.of(old), f"{old}\n{action}"

    def follow(self, entry: Entry) -> None:
        if renamed := renaming(entry):
            self.rename(entry.number, renamed.meeple, renamed.to)


class RenamingsProjection(Projection[list[Renaming], list[Renaming]]):
    name = "boardgamia.renamings"

    def start(self) -> list[Renaming]:
        return []

    def step(self, memo: list[Renaming], entry: Entry, state: State) -> None:
        if renamed := renaming(entry):
            memo.append((entry.number, renamed.meeple, renamed.to))

    def result(self, memo: list[Renaming], past: Past) -> list[Renaming]:
        return memo
