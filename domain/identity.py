"""Who a Meeple is across a `rename`. Whatever remembers a Meeple asks a `NameHistory`."""

from msgspec import Struct

from .entry import Entry
from .events.meeple import MeepleJoined, MeepleRenamed

Renaming = tuple[int, str, str]
"""A `rename`'s number, the old name and the new."""


def renaming(entry: Entry) -> MeepleRenamed | None:
    first = entry.events[0] if entry.events else None
    return first if type(first) is MeepleRenamed else None


class NameHistory(Struct):
    """Every `join` and `rename` so far. It is plain data, so a projection's memo can hold one."""

    joins: dict[int, str] = {}
    renamings: list[Renaming] = []
    keys: dict[str, str] = {}  # Only for the names that a `rename` has given or taken.

    def follow(self, entry: Entry) -> None:
        match entry.events[:1]:
            case [MeepleJoined() as joined]:
                self.joins[entry.number] = joined.meeple
            case [MeepleRenamed() as renamed]:
                self.rename(entry.number, renamed.meeple, renamed.to)

    def rename(self, action: int, old: str, new: str) -> None:
        self.renamings.append((action, old, new))
        # Whoever takes the old name next is someone else, and no name holds a line break.
        self.keys[new], self.keys[old] = self.key(old), f"{old}\n{action}"

    def key(self, name: str) -> str:
        """A key for whoever has that name today, which no `rename` changes."""
        return self.keys.get(name, name)

    def today(self) -> dict[str, str]:
        """The key of everyone who ever joined, by their latest name."""
        latest: dict[str, str] = {}
        for _, old, new in self._namings():
            latest.pop(old or "", None)
            latest[new] = self.key(new)
        return latest

    def now(self, name: str, known_at: int, until: int | None = None) -> str:
        """The latest name, up to the action `until`, of whoever had that one after `known_at`."""
        for number, old, new in self.renamings:
            if known_at < number and (until is None or number <= until) and name == old:
                name = new
        return name

    def then(self, name: str, known_at: int, action: int) -> str | None:
        """Their name just after an earlier `action`, or None if they had yet to join."""
        found: str | None = name
        for number, old, new in reversed(self._namings()):
            if action < number < known_at and found == new:
                found = old
        return found

    def _namings(self) -> list[tuple[int, str | None, str]]:
        """Joins and renames in order. A `join` has no old name."""
        return sorted([*self.renamings, *((n, None, name) for n, name in self.joins.items())])
