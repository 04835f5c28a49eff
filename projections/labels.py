"""The action that each label is on."""

from collections.abc import Iterator

from ..domain.entry import Entry
from ..domain.state import State
from ..domain.unicode import casefold
from .projection import Note, Past, Projection


class _Labels:
    name = "boardgamia.labels"

    def start(self) -> None:
        return None

    def step(self, memo: None, entry: Entry, state: State) -> Iterator[Note]:
        if label := entry.taken.label:
            yield f"@{casefold(label)}", entry.number
            yield "labels", f"@{casefold(label)}"


class LabelProjection(_Labels, Projection[None, int | None]):
    """The action that has this label, if any has."""

    def __init__(self, label: str = "") -> None:
        self._label = label

    def result(self, memo: None, past: Past) -> int | None:
        return max(past.notes(f"@{casefold(self._label)}", int), default=None)


class EveryLabelProjection(_Labels, Projection[None, list[str]]):
    def result(self, memo: None, past: Past) -> list[str]:
        return list(past.notes("labels", str))
