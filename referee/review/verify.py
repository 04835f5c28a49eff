"""Checks a log against tampering, and against today's rules. Changes nothing."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ...domain.entry import Entry
from ...domain.errors import DamagedError, MalformedError, RefusedError, quote
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import substance
from ...domain.rulings.editions import edition
from ...domain.rulings.history import History
from ...projections.narration import narrate
from ..load.validate import check_sense
from ..query.projecting import faults
from ..storage.indexes import RetryKeys
from ..storage.log import Log, MemoryLog
from ..storage.records import GENESIS, START, Head, Link, entries_of
from .rehearing import lost_amendments

MAX_PROBLEMS = 100


class FailedCheck(Struct, frozen=True):
    """One thing that `verify` found wrong.

    `kind` is `chain`, `head`, `empty`, `index`, `projection`, `snapshot` or `rules`.
    """

    kind: str
    event: int | None
    message: str


class Verification(Struct, frozen=True):
    """What `verify` found. `head` is the last event's digest; None if the chain breaks first."""

    ok: bool
    head: str | None
    events: int
    actions: int
    first_bad_event: int | None
    problems: list[FailedCheck]
    warnings: list[str] = []  # Of a sound game that an earlier edition ruled on wrongly.


def verification_of(damage: DamagedError) -> Verification:
    problem = FailedCheck("chain", damage.event, str(damage))
    return Verification(False, None, max(0, damage.event - 1), 0, damage.event, [problem])


def verify(log: Log, posted: str | None = None) -> Verification:
    """Check the whole log. `posted` is an earlier head digest, which must be in the chain."""
    if posted is not None:
        posted = posted.strip().lower()
        if not re.fullmatch("[0-9a-f]{64}", posted):
            raise MalformedError(f"a digest is 64 hexadecimal digits, unlike {quote(posted)}")
    head, found = START, posted in (None, GENESIS)
    keys = RetryKeys()

    def checked_links() -> Iterator[Link]:
        nonlocal head, found
        for link in log.links():
            record = link.record
            if isinstance(record.data, ActionTaken):
                taken = record.data
            if (record.cause, record.time, record.by) != (taken.cause, taken.time, taken.by):
                raise DamagedError(record.event, "its envelope disagrees with its action")
            head, found = Head.after(record), found or record.digest == posted
            keys.add(record)
            yield link

    try:
        stored = [(entry, head) for entry in entries_of(checked_links())]
        check_sense(entry for entry, _ in stored)
    except DamagedError as damage:
        return replace(verification_of(damage), actions=head.action)
    problems: list[FailedCheck] = []
    if not found:
        message = f"the digest {posted} is not in this chain: the log was cut short or rewritten"
        problems.append(FailedCheck("head", None, message))
    if isinstance(log, MemoryLog) and not stored:
        message = "the file holds no actions; if it is a backup of a game in play, it failed"
        problems.append(FailedCheck("empty", None, message))
    problems += (
        FailedCheck("index", None, f"{fault}. `verify --repair` rebuilds the table from the log")
        for fault in log.check_indexes(keys, head)
    )
    problems += (
        FailedCheck("projection", None, f"{fault}. `verify --repair` throws it away, to be rebuilt")
        for fault in faults(log, [entry for entry, _ in stored])
    )
    problems += islice(_rejudge(log, stored), MAX_PROBLEMS)
    first = next((problem.event for problem in problems if problem.event), None)
    lost = list(lost_amendments([entry for entry, _ in stored]))
    return Verification(not problems, head.digest, head.event, head.action, first, problems, lost)


def _rejudge(log: Log, stored: list[tuple[Entry, Head]]) -> Iterator[FailedCheck]:
    history = History()
    for entry, head in stored:
        first_event = head.event - len(entry.events)
        problem = _verdict_differs(history, entry, entry.edition, first_event)
        # One release stamped some rulings 1 that only edition 2 had decided.
        if problem and (entry.edition != 1 or _verdict_differs(history, entry, 2, first_event)):
            yield problem
        history.add(entry)  # As stored, so that one difference doesn't cause all that follow.
        if fault := log.check_snapshot(head, history.state):
            yield FailedCheck(
                "snapshot", head.event, f"{fault}; `fork` makes a copy with sound ones"
            )


def _verdict_differs(
    history: History, entry: Entry, number: int, first_event: int
) -> FailedCheck | None:
    try:
        today = history.decide(entry.taken, edition(number).edition).events
    except (MalformedError, RefusedError) as error:
        message = f"action {entry.number}: today's rules would not take it: {error}"
        return FailedCheck("rules", first_event, message)
    for event, (old, new) in enumerate(zip_longest(entry.events, today), first_event + 1):
        if substance(old) != substance(new):
            was, now = (repr(narrate(side)) if side else "nothing more" for side in (old, new))
            message = f"action {entry.number}: the log has {was}, where today's rules give {now}"
            return FailedCheck("rules", event if old else first_event, message)
    return None
