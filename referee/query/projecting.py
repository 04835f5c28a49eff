"""Projections run over a log: resumed from where they were kept, caught up, and checked."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic, get_type_hints

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ...domain.entry import Entry
from ...domain.errors import MalformedError, StorageError, quote
from ...domain.state import State
from ...projections.changes import BlameProjection
from ...projections.journal import JournalProjection
from ...projections.labels import LabelProjection
from ...projections.names import JoinersProjection, RenamingsProjection
from ...projections.projection import Filed, Memo, Past, Projection, Result, fold
from ...projections.reigns import ReignsProjection
from ...projections.royal_hand import RoyalHandProjection, RuledClaims
from ...projections.timeline import Timeline, TimelineProjection
from ..storage.log import Log
from ..storage.projection_cache import Bundles, Checkpoint, ProjectionCache, StaleCacheError
from ..storage.records import START, Head, checked, entries_of
from ..storage.snapshots import EVERY

# A checkpoint falls on a snapshot, so its state takes no replay, and few reads write.
CHECKPOINT_EVERY = EVERY
# So that catching up a long way holds little memory, and no lock for long.
MOST_UNKEPT = 20 * CHECKPOINT_EVERY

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


def timeline(log: Log, name: str, after: int, ruled_claims: RuledClaims) -> Timeline:
    if not 0 <= after <= len(log):
        raise MalformedError(f"there is no action {after}: the game has {len(log)} so far")
    found, head = _project(log, TimelineProjection(name, after, ruled_claims))
    return replace(found, head=(head or log.head()).digest)


def index_labels(log: Log) -> None:
    """Bring the index of labels up to date, so that no later line has to read far for one."""
    if log.projection_cache(LabelProjection.name):
        with suppress(StorageError):  # The actions are safe by now.
            project(log, LabelProjection())


def _project(log: Log, projection: Projection[Memo, Result]) -> tuple[Result, Head | None]:
    """The result; and the head that it is of, if others may be writing to the log."""
    if not getattr(projection, "name", None):
        raise MalformedError(f"give {type(projection).__name__} a `name` to be kept under")
    cache = log.projection_cache(projection.name)
    if cache is None:
        return fold(projection, list(log.entries())), None
    with cache.turn:
        with suppress(StaleCacheError):
            return _Run(log, projection, cache).resumed().finish()
        with suppress(StaleCacheError):
            return _Run(log, projection, cache).finish()
    # Another process is rebuilding it too, so answer from the log alone.
    return _Run(log, projection, cache, keeping=False).finish()


class _Run(Generic[Memo, Result]):
    """A projection on its way through a stored log. Its notes up to `_kept` are stored."""

    def __init__(
        self,
        log: Log,
        projection: Projection[Memo, Result],
        cache: ProjectionCache,
        keeping: bool = True,
    ) -> None:
        self._log, self._projection, self._cache, self._keeping = log, projection, cache, keeping
        self._memo, self._head, self._kept = projection.start(), START, 0
        self._past = Past(log.entries, lambda key, after: cache.notes(key, after, self._kept))

    def resumed(self) -> "_Run[Memo, Result]":
        if checkpoint := _usable(self._log, self._projection, self._cache):
            try:
                self._memo = _decode(self._projection, checkpoint.memo)
            except msgspec.DecodeError:
                raise StaleCacheError from None
            self._head, self._kept = checkpoint.head, checkpoint.head.action
        return self

    def finish(self) -> tuple[Result, Head]:
        self._catch_up()
        try:
            result = self._projection.result(self._memo, self._past)
        except msgspec.ValidationError:  # A kept note isn't of the kind asked for.
            if self._kept:
                raise StaleCacheError from None
            raise
        if self._kept and not self._cache.stands():
            raise StaleCacheError
        return result, self._head

    def _catch_up(self) -> None:
        log, step = self._log, self._projection.step
        last_stop = len(log) // CHECKPOINT_EVERY * CHECKPOINT_EVERY
        state = log.state(self._kept)
        for entry, head in _entries(log, self._head):
            self._head = head
            state.advance(entry)
            self._past.file(entry.number, step(self._memo, entry, state))
            if self._keeping and (entry.number == last_stop or entry.number % MOST_UNKEPT == 0):
                self._keep()

    def _keep(self) -> None:
        projection = self._projection
        checkpoint = Checkpoint(projection.version, self._head, _encode(projection, self._memo))
        self._keeping = self._cache.keep(checkpoint, _bundles(self._past), afresh=not self._kept)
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


def _usable(
    log: Log, projection: Projection[Any, Any], cache: ProjectionCache
) -> Checkpoint | None:
    checkpoint = cache.open()
    if (
        checkpoint
        and checkpoint.version == projection.version
        and log.passes_through(checkpoint.head)
    ):
        return checkpoint
    return None


def _bundles(past: Past) -> Bundles:
    bundles: dict[tuple[str, int], list[Filed]] = {}
    for key, notes in past.recent.items():
        for action, value in notes:
            bundles.setdefault((key, action + -action % CHECKPOINT_EVERY), []).append(
                (action, value)
            )
    return bundles


@functools.cache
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
        cache = log.projection_cache(projection.name)
        try:
            sound = cache is None or _agrees(log, projection, cache, entries)
        except StaleCacheError:
            sound = False
        if not sound:
            yield f"the kept projection {projection.name} disagrees with the log"


def _agrees(
    log: Log, projection: Projection[Any, Any], cache: ProjectionCache, entries: Sequence[Entry]
) -> bool:
    checkpoint = _usable(log, projection, cache)
    if checkpoint is None or checkpoint.head.action > len(
        entries
    ):  # Unused, or newer than they are.
        return True
    memo, state, past = projection.start(), State(), Past(log.entries)
    for entry in entries[: checkpoint.head.action]:
        state.advance(entry)
        past.file(entry.number, projection.step(memo, entry, state))
    same_memo = msgspec.json.encode(memo) == bytes(checkpoint.memo)
    return same_memo and (cache.holds(_bundles(past), state.action) or not cache.stands())
