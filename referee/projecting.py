"""Projections run over a log: resumed from where they were kept, caught up, and checked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Generic, get_type_hints

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.errors import MalformedError, StorageError, quote
from ..domain.state import State
from ..projections.changes import BlameProjection
from ..projections.joiners import JoinersProjection
from ..projections.journal import JournalProjection
from ..projections.labels import LabelProjection
from ..projections.projection import Filed, Memo, Past, Projection, Result, fold
from ..projections.reigns import ReignsProjection
from ..projections.royal_hand import RoyalHandProjection
from ..projections.seats import RenamingsProjection
from ..projections.timeline import Timeline, TimelineProjection
from .storage.kept import Bookmark, Bundles, Shelf, SpoiltError
from .storage.log import Log
from .storage.records import START, Head, checked, entries_of
from .storage.snapshots import EVERY

STRETCH = (
    EVERY  # A bookmark falls on a snapshot, so its state takes no replay, and few reads write.
)
MOST_UNKEPT = 20 * STRETCH  # A long catching up holds little memory, and no lock for long.

OUR_OWN: Sequence[Projection[Any, Any]] = (
    JournalProjection(),
    BlameProjection(),
    RoyalHandProjection(),
    ReignsProjection(),
    TimelineProjection(),
    LabelProjection(),
    JoinersProjection(),
    RenamingsProjection(),
)


def project(log: Log, projection: Projection[Memo, Result]) -> Result:
    return _project(log, projection)[0]


def timeline(log: Log, name: str, after: int) -> Timeline:
    if not 0 <= after <= len(log):
        raise MalformedError(f"there is no action {after}: the game has {len(log)} so far")
    found, head = _project(log, TimelineProjection(name, after))
    return replace(found, head=(head or log.head()).digest)


def index_labels(log: Log) -> None:
    """Follows a write that ends a stretch, so that no later line has to read far for a label."""
    if log.shelf(LabelProjection.name):
        with suppress(StorageError):  # The actions are safe by now.
            project(log, LabelProjection())


def _project(log: Log, projection: Projection[Memo, Result]) -> tuple[Result, Head | None]:
    """The result; and the head that it is of, if others may be writing to the log."""
    if not getattr(projection, "name", None):
        raise MalformedError(f"give {type(projection).__name__} a `name` to be kept under")
    shelf = log.shelf(projection.name)
    if shelf is None:
        return fold(projection, list(log.entries())), None
    with shelf.turn:
        with suppress(SpoiltError):
            return _Run(log, projection, shelf).resumed().finish()
        with suppress(SpoiltError):
            return _Run(log, projection, shelf).finish()
    # Another process is rebuilding it too, so answer from the log alone.
    return _Run(log, projection, shelf, keeping=False).finish()


class _Run(Generic[Memo, Result]):
    """A projection on its way through a stored log. Its notes up to `_kept` are on the shelf."""

    def __init__(
        self, log: Log, projection: Projection[Memo, Result], shelf: Shelf, keeping: bool = True
    ) -> None:
        self._log, self._projection, self._shelf, self._keeping = log, projection, shelf, keeping
        self._memo, self._head, self._kept = projection.start(), START, 0
        self._past = Past(log.entries, lambda key, after: shelf.notes(key, after, self._kept))

    def resumed(self) -> "_Run[Memo, Result]":
        if bookmark := _usable(self._log, self._projection, self._shelf):
            try:
                self._memo = _decode(self._projection, bookmark.memo)
            except msgspec.DecodeError:
                raise SpoiltError from None
            self._head, self._kept = bookmark.head, bookmark.head.action
        return self

    def finish(self) -> tuple[Result, Head]:
        self._catch_up()
        try:
            result = self._projection.result(self._memo, self._past)
        except msgspec.ValidationError:  # A kept note isn't of the kind asked for.
            if self._kept:
                raise SpoiltError from None
            raise
        if self._kept and not self._shelf.stands():
            raise SpoiltError
        return result, self._head

    def _catch_up(self) -> None:
        log, step = self._log, self._projection.step
        last_stop = len(log) // STRETCH * STRETCH
        state = log.state(self._kept)
        for entry, head in _entries(log, self._head):
            self._head = head
            state.advance(entry)
            self._past.file(entry.number, step(self._memo, entry, state))
            if self._keeping and (entry.number == last_stop or entry.number % MOST_UNKEPT == 0):
                self._keep()

    def _keep(self) -> None:
        projection = self._projection
        bookmark = Bookmark(projection.version, self._head, _encode(projection, self._memo))
        self._keeping = self._shelf.keep(bookmark, _bundles(self._past), afresh=not self._kept)
        if self._keeping:
            self._kept = self._head.action
            self._past.recent.clear()


def _entries(log: Log, head: Head) -> Iterator[tuple[Entry, Head]]:
    """Each action past that place, with the place that it ends at."""
    links = []
    for link in checked(log.read(head.event), head):
        links.append(link)
        if link.record.final:
            yield next(entries_of(links)), Head.after(link.record)
            links.clear()


def _usable(log: Log, projection: Projection[Any, Any], shelf: Shelf) -> Bookmark | None:
    bookmark = shelf.open()
    if bookmark and bookmark.version == projection.version and log.passes_through(bookmark.head):
        return bookmark
    return None


def _bundles(past: Past) -> Bundles:
    bundles: dict[tuple[str, int], list[Filed]] = {}
    for key, notes in past.recent.items():
        for action, value in notes:
            bundles.setdefault((key, action + -action % STRETCH), []).append((action, value))
    return bundles


@cache
def _declared_memo(kind: type[Projection[Any, Any]]) -> Any:
    return get_type_hints(kind.start).get("return")


def _decode(projection: Projection[Memo, Any], data: Raw) -> Memo:
    kind = _declared_memo(type(projection)) or type(projection.start())
    memo: Memo = msgspec.json.decode(data, type=kind)
    return memo


def _encode(projection: Projection[Memo, Any], memo: Memo) -> Raw:
    """Refuses a memo that would come back different, and so resume wrongly."""
    with suppress(TypeError, msgspec.MsgspecError):
        data = Raw(msgspec.json.encode(memo))
        if _decode(projection, data) == memo:
            return data
    raise MalformedError(
        f"the memo of the projection {quote(projection.name)} doesn't come back the same from "
        "JSON; use a dataclass or plain data, and give `start` its full return type"
    )


def faults(log: Log, entries: Sequence[Entry]) -> Iterator[str]:
    """Which of our own kept projections disagree with these entries, the whole of a sound log."""
    for projection in OUR_OWN:
        shelf = log.shelf(projection.name)
        try:
            sound = shelf is None or _agrees(log, projection, shelf, entries)
        except SpoiltError:
            sound = False
        if not sound:
            yield f"the kept projection {projection.name} disagrees with the log"


def _agrees(
    log: Log, projection: Projection[Any, Any], shelf: Shelf, entries: Sequence[Entry]
) -> bool:
    bookmark = _usable(log, projection, shelf)
    if bookmark is None or bookmark.head.action > len(entries):  # Unused, or newer than they are.
        return True
    memo, state, past = projection.start(), State(), Past(log.entries)
    for entry in entries[: bookmark.head.action]:
        state.advance(entry)
        past.file(entry.number, projection.step(memo, entry, state))
    same_memo = msgspec.json.encode(memo) == bytes(bookmark.memo)
    return same_memo and (shelf.holds(_bundles(past), state.action) or not shelf.stands())
