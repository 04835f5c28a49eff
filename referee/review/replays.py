"""What only a replay can tell of a game's rulings: the fouls they cured, the claims they made."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ...domain.entry import Entry
from ...domain.errors import MalformedError, RefusedError
from ...domain.rules.enact import Enact
from ...domain.rulings.actions import Ruling, edits_script
from ...domain.rulings.history import History
from ...domain.state import State
from ...domain.transcript import writer
from ...projections.audit import Audit, Finding, audit
from ...projections.projection import fold
from ...projections.royal_hand import Holding, RoyalHandHistory, RoyalHandProjection
from ...projections.timeline import Timeline, TimelineProjection
from ..query import projecting
from ..storage.log import Log

CACHED_DIGESTS = 32


@lru_cache(maxsize=CACHED_DIGESTS)
def _answers(digest: str) -> dict[object, Any]:
    """Where to keep what was worked out from the game that ends at that digest."""
    return {}


def _cached(log: Log, until: int, question: object, work: Callable[[list[Entry]], Any]) -> Any:
    """What `work` makes of the actions up to `until`, so that a live page opens with no replay."""
    answers = _answers(next(x.record.digest for x in log.links(until - 1) if x.record.final))
    if question not in answers:
        answers[question] = work(list(islice(log.entries(), until)))
    return answers[question]


def royal_hand(log: Log) -> RoyalHandHistory:
    return projecting.project(log, RoyalHandProjection(0, partial(_cached_claims, log)))


def timeline(log: Log, name: str, after: int) -> Timeline:
    """The timeline with its ruled claims and its cures."""
    found = projecting.timeline(log, name, after, partial(_cached_claims, log))
    last = max(found.rulings, default=0)
    if _open_before(last, found.findings) or (last and after):  # It lacks the fouls up to `after`.
        return _with_cures(found, _cached(log, last, "cures", cures))
    return found


def whole_timeline(name: str, entries: Sequence[Entry]) -> Timeline:
    """As `timeline`, for entries that are in memory."""
    found = fold(TimelineProjection(name, 0, partial(ruled_claims, entries)), entries)
    return _with_cures(found, cures(entries))


def _with_cures(found: Timeline, cured: dict[int, int | None]) -> Timeline:
    return replace(found, findings=_marked(found.findings, cured), cures=list(cured.items()))


def _marked(findings: Iterable[Finding], cured: Container[int]) -> list[Finding]:
    return [replace(finding, cured=finding.action in cured) for finding in findings]


def _open_before(action: int, findings: Iterable[Finding]) -> bool:
    return any(f.status == "open" and f.action < action for f in findings)


def audit_with_cures(entries: Callable[[], Iterable[Entry]], lines: Sequence[int] = ()) -> Audit:
    """The audit, with cured fouls marked. It replays only if an open foul has an edit after it."""
    last_edit, may_be_won = 0, False

    def watched() -> Iterator[Entry]:
        nonlocal last_edit, may_be_won
        for entry in entries():
            if edits_script(entry.taken.action):
                last_edit = entry.number
            if isinstance(enact := entry.taken.action, Enact) and enact.format > 2:
                may_be_won = True  # No older amendment has a `victory`.
            yield entry

    result = audit(watched(), lines)
    if may_be_won:
        state = State()
        for entry in islice(entries(), result.actions):
            state.advance(entry)
        result = replace(result, winners=state.winners)
    if _open_before(last_edit, result.findings):
        with suppress(MalformedError):  # Today's rules can't replay it, which `verify` reports.
            cured = History(islice(entries(), result.actions)).cured()
            return replace(result, findings=_marked(result.findings, cured))
    return result


def cures(entries: Sequence[Entry]) -> dict[int, int | None]:
    """Each cured foul, and the ruling that cured it, unless the foul was closed at the time."""
    cured = [f.action for f in audit_with_cures(lambda: entries).findings if f.cured]
    found: dict[int, int | None] = dict.fromkeys(cured)
    history = History()
    for entry in entries if cured else ():
        if entry.number > cured[0] and isinstance(ruling := entry.taken.action, Ruling):
            with suppress(MalformedError, RefusedError):
                by_it = history.fallout(ruling, entry.edition).cured
                found |= {foul: entry.number for foul in by_it if foul in found}
        history.add(entry)
    return found


def _cached_claims(log: Log, claims: set[int]) -> dict[int, Holding]:
    work = partial(ruled_claims, claims=claims)
    return _cached(log, max(claims), frozenset(claims), work) if claims else {}


def ruled_claims(entries: Sequence[Entry], claims: set[int]) -> dict[int, Holding]:
    """Replay the standing actions to find those claims: a ruling records only its net effect."""
    history, found = History(), dict[int, Holding]()
    for entry in entries[: max(claims, default=0)]:
        history.add(entry)
        if entry.number in claims:
            with suppress(MalformedError):  # Today's rules can't replay it, which `verify` reports.
                found.update((entry.number, held) for held in _claim(history, entry))
    return found


def _claim(history: History, entry: Entry) -> Iterator[Holding]:
    projection = RoyalHandProjection()
    memo, script = projection.start(), history.script
    for played, state in history.as_ruled():
        number = script.worded(played.number).worded or played.number
        for _, held in projection.step(memo, replace(played, number=number), state):
            if number == entry.number and isinstance(held, Holding):
                rolls = [
                    replace(roll, cause=history.entries[roll.action - 1].taken.cause)
                    for roll in held.rolls
                ]
                yield replace(
                    held,
                    meeple=script.actor(played.number),
                    rolls=rolls,
                    rolled=all(roll.cause == "play" for roll in rolls),
                    cause=entry.taken.cause,
                    foul=bool(entry.foul),
                    text=writer.text(entry.taken.action),
                )
