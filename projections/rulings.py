"""What became of each action, as notes that any projection can file and look up."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from ..domain.entry import Entry
from ..domain.events.verdicts import ActionInserted, ActionRestored, ActionReverted, Ruled
from ..domain.rulings.standing import Standing
from .audit import RulingNote, ruling_on
from .projection import Note, Past

_TOGETHER = 256  # Neighbouring actions share a key, so a page takes a look-up or two.


class Late(Struct, frozen=True):
    """An inserted action counts as taken just `after` another.

    Sorting by `place` puts it there, if an action taken on time has its number alone for a place.
    """

    after: int
    place: tuple[int, ...]


class RulingLinks(Struct, frozen=True):
    """The earlier actions that a ruling bears on: its `targets`, and what fell or came back."""

    action: int
    targets: list[int]
    falls: list[int]
    restored: list[int]


def links_of(ruling: Entry) -> RulingLinks:
    ruled = [event for event in ruling.events if isinstance(event, Ruled)]
    falls = {e.action for e in ruled if isinstance(e, ActionReverted) and e.fell}
    restored = {event.action for event in ruled if isinstance(event, ActionRestored)} - falls
    targets = {event.action for event in ruled} - falls - restored
    return RulingLinks(ruling.number, sorted(targets), sorted(falls), sorted(restored))


def inserted_after(entry: Entry) -> int | None:
    return next((e.after for e in entry.events if type(e) is ActionInserted), None)


def rulings_in(entry: Entry) -> Iterator[tuple[int, RulingNote]]:
    """Each earlier action that this one rules on, and how."""
    if entry.taken.cause == "ruling":
        standing = Standing()
        standing.note(entry)
        yield from ((n, note) for n in standing.latest if (note := ruling_on(n, standing)))


def ruling_notes(entry: Entry) -> Iterator[Note]:
    if entry.taken.cause == "ruling":
        yield from ((_key(action), (action, note)) for action, note in rulings_in(entry))
        if after := inserted_after(entry):
            yield "inserts", (entry.number, after)


def _key(action: int) -> str:
    return f"rulings:{action // _TOGETHER}"


class Rulings:
    """The latest ruling on an action, from a projection whose step yields `ruling_notes`."""

    def __init__(self, past: Past) -> None:
        self._past = past
        self._found: dict[str, dict[int, RulingNote]] = {}

    @cached_property
    def late(self) -> dict[int, Late]:
        """Every inserted action, by its ruling's number."""
        late: dict[int, Late] = {}
        for number, after in self._past.notes("inserts", tuple[int, int]):
            before = late[after].place if after in late else (after,)
            late[number] = Late(after, (*before, number))
        return late

    def on(self, action: int) -> RulingNote | None:
        key = _key(action)
        if key not in self._found:
            self._found[key] = dict(self._past.notes(key, tuple[int, RulingNote]))
        return self._found[key].get(action)
