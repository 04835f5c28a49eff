"""What became of each action, as notes that any projection can file and look up."""

from collections.abc import Iterator

from ..domain.entry import Entry
from ..domain.rulings.standing import Standing
from .audit import RulingNote, ruling_on
from .projection import Note, Past

_TOGETHER = 256  # Neighbouring actions share a key, so a page takes a look-up or two.


def rulings_in(entry: Entry) -> Iterator[tuple[int, RulingNote]]:
    """Each earlier action that this one rules on, and how."""
    if entry.taken.cause == "ruling":
        standing = Standing()
        standing.note(entry)
        yield from ((n, note) for n in standing.latest if (note := ruling_on(n, standing)))


def ruling_notes(entry: Entry) -> Iterator[Note]:
    return ((_key(action), (action, note)) for action, note in rulings_in(entry))


def _key(action: int) -> str:
    return f"rulings:{action // _TOGETHER}"


class Rulings:
    """The latest ruling on an action, from a projection whose step yields `ruling_notes`."""

    def __init__(self, past: Past) -> None:
        self._past = past
        self._found: dict[str, dict[int, RulingNote]] = {}

    def on(self, action: int) -> RulingNote | None:
        key = _key(action)
        if key not in self._found:
            self._found[key] = dict(self._past.notes(key, tuple[int, RulingNote]))
        return self._found[key].get(action)
