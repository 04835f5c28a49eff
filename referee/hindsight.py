"""What the log doesn't say of its rulings, and only running the rules again can tell."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.errors import MalformedError, RefusedError
from ..domain.events.table import HoldingChanged
from ..domain.events.verdicts import substance
from ..domain.rulings.actions import EDITING
from ..domain.rulings.history import History
from ..projections.audit import Audit, audit
from .storage.log import Log


def audit_with_cures(log: Log, lines: Sequence[int]) -> Audit:
    """The game is held in memory only if an open foul has a ruling after it."""
    last_edit = 0

    def watched() -> Iterator[Entry]:
        nonlocal last_edit
        for entry in log.entries():
            if isinstance(entry.taken.action, EDITING):
                last_edit = entry.number
            yield entry

    result = audit(watched(), lines)
    if any(f.status == "open" and f.action < last_edit for f in result.findings):
        with suppress(MalformedError):  # Today's rules can't replay it, which `verify` reports.
            cured = History(islice(log.entries(), result.actions)).cured()
            findings = [replace(f, cured=f.action in cured) for f in result.findings]
            return replace(result, findings=findings)
    return result


def first_corrected(log: Log, until: int) -> int | None:
    """The first ruling that today's edition would decide otherwise, held dice aside."""
    entries = islice(log.entries(), until)
    old = {e.number for e in entries if e.edition == 1 and isinstance(e.taken.action, EDITING)}
    history = History()
    for entry in islice(log.entries(), max(old, default=0)):
        try:
            if entry.number in old and _gist(history.decide(entry.taken)) != _gist(entry):
                return entry.number
        except (MalformedError, RefusedError):
            return entry.number
        history.add(entry)
    return None


def _gist(entry: Entry) -> list[object]:
    return [substance(event) for event in entry.events if not isinstance(event, HoldingChanged)]
