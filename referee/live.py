"""Live play: lines judged, rolled for, and stored, all or none."""

import os
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from ..domain.dice import Chance
from ..domain.entry import Entry
from ..domain.errors import ConflictError, MalformedError, RefusedError, StaleError, quote
from ..domain.events.taken import ActionTaken
from ..domain.events.verdicts import ActionReverted, FoulRecorded
from ..domain.limits import MAX_ACTIONS, MAX_RETRY_KEY
from ..domain.notation import writer
from ..domain.rules.amendments.document import AmendmentError
from ..domain.rules.decide import judge, rolled
from ..domain.rulings.history import History
from ..domain.words import counted, listed, stamp
from ..projections.audit import verdict
from .dry_run import Outcomes, stand_in
from .options import advice
from .posts import Posts
from .projecting import STRETCH, index_labels
from .reading import cautions
from .receipt import Done, Receipt, receipt_of, told_of
from .retries import asks_for
from .scratchpad import Scratchpad
from .storage.log import Log

PATIENCE = 30  # Seconds for which a writer who keeps losing the race tries again.
CLOCK_SKEW = timedelta(minutes=2)
SYSTEM_CHANCE: Chance = SystemRandom().randrange


class Terms(Struct, frozen=True):
    """How lines are to be taken. `vet` sees each as asked, and may refuse it or sign it."""

    force: bool = False
    expect: int | None = None
    key: str | None = None
    chance: Chance = SYSTEM_CHANCE
    opens_files: bool = True  # Whether `enact` may name one.
    vet: Callable[[ActionTaken], ActionTaken] = lambda taken: taken
    dry_run: bool = False
    posts: Posts | None = None  # The file that the lines are from.

    @property
    def folder(self) -> Path | None:
        return None if not self.opens_files else self.posts.folder if self.posts else Path()

    def where(self, place: int, below: int = 0) -> str:
        if self.posts is None:
            return f"line {place}"
        return f"{self.posts.origin}:{self.posts.numbers[place - 1] + below}"


def play(log: Log, lines: Sequence[str], terms: Terms) -> Receipt:
    if not lines:
        raise MalformedError("there is no line to do")
    if terms.key is not None and not (
        0 < len(terms.key) <= MAX_RETRY_KEY and terms.key.isprintable()
    ):
        raise MalformedError(f"a retry key holds 1-{MAX_RETRY_KEY} printable characters")
    deadline = time.monotonic() + PATIENCE
    while True:
        head = log.head()
        # After reading the head, so that a twin request that won the race is seen here.
        if terms.key and (stored := log.retried(terms.key)):
            return _repeat(log, stored, lines, terms)
        if terms.expect not in (None, head.action):
            raise StaleError(
                f"the game has {counted(head.action, 'action')}, not the {terms.expect} expected"
            )
        pad = Scratchpad(log, head.action, terms.folder)
        if terms.dry_run:
            return try_out(pad, lines, terms)
        try:
            entries, warnings = _take(pad, lines, terms)
            log.append(entries, head, terms.key)
        except ConflictError:
            if time.monotonic() > deadline:
                raise
            time.sleep(os.urandom(1)[0] / 25_000)  # Up to 10 ms, so that racers fall out of step.
        else:
            if any(entry.number % STRETCH == 0 for entry in entries):
                index_labels(log)
            return receipt_of(entries, warnings, repeated=False)


def _take(
    pad: Scratchpad,
    lines: Sequence[str],
    terms: Terms,
    decide: Callable[[History, ActionTaken, Terms], Entry] | None = None,
) -> tuple[list[Entry], list[str]]:
    if pad.history.state.action + len(lines) > MAX_ACTIONS:
        raise MalformedError(f"a game holds at most {MAX_ACTIONS:,} actions")
    now = datetime.now(UTC).replace(microsecond=0)
    entries: list[Entry] = []
    warnings = list(terms.posts.warnings if terms.posts else ())
    has_rolled = False
    for place, line in enumerate(lines, 1):
        where = terms.where(place)
        try:
            asked, doubts = pad.read(line)
            taken = terms.vet(asked)
            history = pad.prepare(taken)
            entry = (decide or _decide)(history, replace(taken, time=taken.time or now), terms)
        except MalformedError as error:
            if terms.posts and isinstance(error, AmendmentError):  # It begins below the fence.
                where = terms.where(place, 1 + error.line)
                raise MalformedError(f"{where}: {error.cause}") from None
            raise MalformedError(f"{where}, {quote(line)}: {error}") from None
        except RefusedError as refusal:
            if has_rolled:
                raise _after_a_roll(f"{where}, {quote(line)}", refusal, terms) from None
            if terms.posts:
                refusal.args = (f"{where}: {refusal}",)
            raise
        has_rolled |= entry.taken.source == "here"
        odd = doubts if terms.dry_run and has_rolled else [*doubts, *cautions(history, entry)]
        if taken.time and taken.time > now + CLOCK_SKEW:
            odd.append(f"{stamp(taken.time)} is in the future; the time now is {stamp(now)}")
        warnings += _placed(odd, place, lines, terms)
        history.add(entry)
        entries.append(entry)
    return entries, warnings


def _placed(doubts: list[str], place: int, lines: Sequence[str], terms: Terms) -> list[str]:
    """Each with its line, unless there is only the one."""
    return [f"{terms.where(place)}: {d}" if lines[1:] or terms.posts else d for d in doubts]


def _after_a_roll(line: str, refusal: RefusedError, terms: Terms) -> RefusedError:
    """The values, and what is possible instead, would give the earlier roll away."""
    broken = f" ({listed(refusal.rules)})" if refusal.rules else ""
    why = (
        ", whatever they roll."
        if terms.dry_run
        else ". Their rolls are void and unseen; do those lines first, then ask `legal`."
    )
    return RefusedError(f"{line}, can't follow the lines before it{broken}{why}", refusal.rules)


def try_out(pad: Scratchpad, lines: Sequence[str], terms: Terms) -> Receipt:
    """From the first roll on, the scratchpad only reads the lines, and `Outcomes` judges them."""
    outcomes: Outcomes | None = None
    told: list[Done] = []
    unjudged: list[int] = []

    def decide(history: History, taken: ActionTaken, terms: Terms) -> Entry:
        nonlocal outcomes
        entry = _decide(history, taken, replace(terms, force=terms.force or bool(outcomes)))
        if outcomes is None and not taken.action.unrolled:
            told.append(told_of(entry))
            return entry
        outcomes = outcomes or Outcomes(history.state)
        if (broken := outcomes.take(taken, terms.force)) is None:
            unjudged.append(entry.number)
        foul = f"it breaks {listed(broken)}" if broken else None
        told.append(Done(entry.number, writer.line(taken), [], foul))
        return entry

    _, warnings = _take(pad, lines, replace(terms, chance=stand_in()), decide)
    return Receipt(told[-1].action, told[-1].text, told, warnings, False, unjudged)


def _decide(history: History, taken: ActionTaken, terms: Terms) -> Entry:
    state, action = history.state, taken.action
    if (breaches := judge(state, action, taken.time)) and not terms.force:
        foul = FoulRecorded(state.round, action.deed(), tuple(breaches))
        raise RefusedError(f"this would be a foul: {verdict(foul)}\n{advice(state)}", foul.rules)
    if action.unrolled:  # Only now, so that a refused action has no roll to show.
        taken = replace(taken, action=rolled(state, action, terms.chance), source="here")
    entry = history.decide(taken)
    falls = [e.action for e in entry.events if isinstance(e, ActionReverted) and e.fell]
    if falls and not terms.force:
        which = listed(falls) if len(falls) <= 20 else f"{falls[0]} to {falls[-1]}, in part"
        raise RefusedError(
            f"{writer.text(action)} would make {counted(len(falls), 'later action')} fall: "
            f"{which}. `impact` shows why, and --force makes the ruling.",
            falls=falls,
        )
    return entry


def _repeat(log: Log, stored: range, lines: Sequence[str], terms: Terms) -> Receipt:
    pad = Scratchpad(log, stored[0] - 1, terms.folder)
    entries = list(islice(log.entries(stored[0] - 1), len(stored)))
    warnings: list[str] = []

    def is_repeat(place: int, line: str, entry: Entry) -> bool:
        asked, doubts = pad.read(line)
        asked = terms.vet(asked)
        history = pad.prepare(entry.taken)
        # The first reply may have been lost.
        warnings.extend(_placed([*doubts, *cautions(history, entry)], place, lines, terms))
        history.add(entry)
        return asks_for(asked, entry)

    if len(lines) != len(entries) or not all(map(is_repeat, count(1), lines, entries)):
        raise MalformedError(
            f"the key {quote(terms.key or '')} was used for other lines, at action {stored[0]}"
        )
    return receipt_of(entries, warnings, repeated=True)
