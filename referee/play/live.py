"""Taking actions: read each line, judge it, roll what it leaves out, and append it to the log."""

import os
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain, count, islice
from pathlib import Path
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from ...domain.dice import Chance
from ...domain.entry import Entry
from ...domain.errors import ConflictError, MalformedError, RefusedError, StaleError, quote
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import ActionReverted, FoulRecorded
from ...domain.limits import MAX_ACTIONS, MAX_RETRY_KEY
from ...domain.notation.text import split_lines
from ...domain.rules.amendments.document import AmendmentError
from ...domain.rules.decide import judge, rolled
from ...domain.rules.ruleset import Ruleset
from ...domain.rulings.history import History
from ...domain.transcript import writer
from ...domain.transcript.reader import Reader
from ...domain.unicode import is_printable
from ...domain.words import counted, listed, stamp
from ...projections.audit import verdict
from ...projections.board import labels
from ...projections.labels import LabelProjection
from ...projections.narration import outcome, rolls, sentence
from ..load.games import cautions
from ..load.text_files import File, Posts, loader, read_posts
from ..query.projecting import CHECKPOINT_EVERY, index_labels, project
from ..storage.log import Log
from .dry_run import Outcomes, stand_in
from .options import advice

RETRY_SECONDS = 30  # Seconds for which a writer who keeps losing the race tries again.
CLOCK_SKEW = timedelta(minutes=2)
SYSTEM_CHANCE: Chance = SystemRandom().randrange


class Done(Struct, frozen=True):
    action: int
    text: str
    outcome: list[str]
    foul: str | None
    sentence: str = ""
    rolls: list[str] = []


class Receipt(Struct, frozen=True):
    """What `do` returns. `action` and `text` are of the last line.

    `repeated` says that the retry key had stored it before. `unjudged` holds the actions of a dry
    run whose verdict waits on an earlier line's roll.
    """

    action: int
    text: str
    actions: list[Done]
    warnings: list[str]
    repeated: bool
    unjudged: list[int] = []


class PlayOptions(Struct, frozen=True):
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


def play_from(
    log: Log, lines: Sequence[str], file: File | None, encoding: str | None, options: PlayOptions
) -> Receipt:
    """Play the lines given, or those of a file."""
    if file is None:
        return play(log, lines, options)
    if lines:
        raise MalformedError("give either lines or a file of them, not both")
    posts = read_posts(file, encoding)
    return play(log, posts.lines, replace(options, posts=posts))


def play(log: Log, lines: Sequence[str], options: PlayOptions) -> Receipt:
    """Decide the lines and append them, all or none, trying again if another writer wins."""
    if not lines:
        raise MalformedError("there is no line to do")
    if options.key is not None and not (
        0 < len(options.key) <= MAX_RETRY_KEY and is_printable(options.key)
    ):
        raise MalformedError(f"a retry key holds 1-{MAX_RETRY_KEY} printable characters")
    deadline = time.monotonic() + RETRY_SECONDS
    while True:
        head = log.head()
        # After reading the head, so that a twin request that won the race is seen here.
        if options.key and (stored := log.retried(options.key)):
            return _replay_receipt(log, stored, lines, options)
        if options.expect not in (None, head.action):
            raise StaleError(
                f"the game has {counted(head.action, 'action')}, not the {options.expect} expected"
            )
        pending = PendingActions(log, head.action, options.folder)
        if options.dry_run:
            return dry_run(pending, lines, options)
        try:
            entries, warnings = _take(pending, lines, options)
            log.append(entries, head, options.key)
        except ConflictError:
            if time.monotonic() > deadline:
                raise
            time.sleep(os.urandom(1)[0] / 25_000)  # Up to 10 ms, so that racers fall out of step.
        else:
            if any(entry.number % CHECKPOINT_EVERY == 0 for entry in entries):
                index_labels(log)
            return receipt_of(entries, pending.history.state.rules, warnings, repeated=False)


class PendingActions:
    """A game with lines added that are not yet stored. Only a ruling makes it read the past."""

    def __init__(self, log: Log, actions: int, folder: Path | None = None) -> None:
        self._folder = folder
        self._log, self._stored = log, actions
        self._whole = False
        self.history = History(opening=log.state(actions))

    def read(self, line: str, strict: bool = False) -> tuple[ActionTaken, list[str]]:
        """The action, and what in its line may have been misread. `strict` refuses a slip."""
        guesses: list[str] = []
        load = loader(self._folder, guesses.append) if self._folder else None
        reader = Reader(
            self.history.state, lambda target: self._full_history().amender(target), load, strict
        )
        taken = reader.read("\n".join(split_lines(line.strip())))
        if taken is None:
            raise MalformedError("it holds no action")
        return taken, guesses + reader.doubts

    def prepare(self, taken: ActionTaken) -> History:
        """A history that holds enough to decide this action."""
        if taken.label:
            number = project(self._log, LabelProjection(taken.label))
            if number and number <= self._stored:  # A later one is a racer's: the append loses.
                raise MalformedError(f"the label @{taken.label} is already on action {number}")
        return self._full_history() if taken.cause == "ruling" else self.history

    def _full_history(self) -> History:
        if not self._whole:
            stored = islice(self._log.entries(), self._stored)
            self.history, self._whole = History(chain(stored, self.history.entries)), True
        return self.history


def _take(
    pending: PendingActions,
    lines: Sequence[str],
    options: PlayOptions,
    decide: Callable[[History, ActionTaken, PlayOptions], Entry] | None = None,
) -> tuple[list[Entry], list[str]]:
    if pending.history.state.action + len(lines) > MAX_ACTIONS:
        raise MalformedError(f"a game holds at most {MAX_ACTIONS:,} actions")
    now = datetime.now(UTC).replace(microsecond=0)
    entries: list[Entry] = []
    warnings = list(options.posts.warnings if options.posts else ())
    has_rolled = False
    for place, line in enumerate(lines, 1):
        where = options.where(place)
        try:
            asked, doubts = pending.read(line, strict=not options.force)
            taken = options.vet(asked)
            history = pending.prepare(taken)
            entry = (decide or _decide)(history, replace(taken, time=taken.time or now), options)
        except MalformedError as error:
            if options.posts and isinstance(error, AmendmentError):  # It begins below the fence.
                where = options.where(place, 1 + error.line)
                raise MalformedError(f"{where}: {error.cause}") from None
            raise MalformedError(f"{where}, {quote(line)}: {error}") from None
        except RefusedError as refusal:
            if has_rolled:
                raise _after_a_roll(f"{where}, {quote(line)}", refusal, options) from None
            if options.posts:
                refusal.args = (f"{where}: {refusal}",)
            raise
        has_rolled |= entry.taken.source == "here"
        odd = doubts if options.dry_run and has_rolled else [*doubts, *cautions(history, entry)]
        if taken.time and taken.time > now + CLOCK_SKEW:
            odd.append(f"{stamp(taken.time)} is in the future; the time now is {stamp(now)}")
        warnings += _located(odd, place, lines, options)
        history.add(entry)
        entries.append(entry)
    return entries, warnings


def _located(
    doubts: list[str], place: int, lines: Sequence[str], options: PlayOptions
) -> list[str]:
    """Each warning with its line's place, unless there is only one line."""
    return [f"{options.where(place)}: {d}" if lines[1:] or options.posts else d for d in doubts]


def _after_a_roll(line: str, refusal: RefusedError, options: PlayOptions) -> RefusedError:
    """A refusal that leaves out the values and advice, which would give an earlier roll away."""
    broken = f" ({listed(refusal.rules)})" if refusal.rules else ""
    why = (
        ", whatever they roll."
        if options.dry_run
        else ". Their rolls are void and unseen; do those lines first, then ask `legal`."
    )
    return RefusedError(f"{line}, can't follow the lines before it{broken}{why}", refusal.rules)


def dry_run(pending: PendingActions, lines: Sequence[str], options: PlayOptions) -> Receipt:
    """Judge the lines and store nothing. From the first roll on, `Outcomes` judges them."""
    outcomes: Outcomes | None = None
    done: list[Done] = []
    unjudged: list[int] = []

    def decide(history: History, taken: ActionTaken, options: PlayOptions) -> Entry:
        nonlocal outcomes
        entry = _decide(history, taken, replace(options, force=options.force or bool(outcomes)))
        if outcomes is None and not taken.action.unrolled:
            done.append(done_of(entry, history.state.after(entry.events).rules))
            return entry
        outcomes = outcomes or Outcomes(history.state)
        if (broken := outcomes.take(taken, options.force)) is None:
            unjudged.append(entry.number)
        foul = f"it breaks {listed(broken)}" if broken else None
        done.append(Done(entry.number, writer.line(taken), [], foul))
        return entry

    _, warnings = _take(pending, lines, replace(options, chance=stand_in()), decide)
    return Receipt(done[-1].action, done[-1].text, done, warnings, False, unjudged)


def _decide(history: History, taken: ActionTaken, options: PlayOptions) -> Entry:
    state, action = history.state, taken.action
    if (breaches := judge(state, action, taken.time)) and not options.force:
        foul = FoulRecorded(state.round, action.deed(), tuple(breaches))
        instead = advice(state, taken.time)
        raise RefusedError(f"this would be a foul: {verdict(foul)}\n{instead}", foul.rules)
    if action.unrolled:  # Only now, so that a refused action has no roll to show.
        taken = replace(taken, action=rolled(state, action, options.chance), source="here")
    entry = history.decide(taken)
    falls = [e.action for e in entry.events if isinstance(e, ActionReverted) and e.fell]
    if falls and not options.force:
        which = listed(falls) if len(falls) <= 20 else f"{falls[0]} to {falls[-1]}, in part"
        raise RefusedError(
            f"{writer.text(action)} would make {counted(len(falls), 'later action')} fall: "
            f"{which}. `impact` shows why, and --force makes the ruling.",
            falls=falls,
        )
    return entry


def done_of(entry: Entry, rules: Ruleset) -> Done:
    foul = verdict(entry.foul) if entry.foul else None
    line = writer.line(entry.taken)
    led_to = outcome(entry, labels(rules))
    return Done(entry.number, line, led_to, foul, sentence(entry), rolls(entry))


def receipt_of(
    entries: list[Entry], rules: Ruleset, warnings: list[str], repeated: bool
) -> Receipt:
    done = [done_of(entry, rules) for entry in entries]
    return Receipt(done[-1].action, done[-1].text, done, warnings, repeated)


def _replay_receipt(log: Log, stored: range, lines: Sequence[str], options: PlayOptions) -> Receipt:
    pending = PendingActions(log, stored[0] - 1, options.folder)
    entries = list(islice(log.entries(stored[0] - 1), len(stored)))
    warnings: list[str] = []

    def is_repeat(place: int, line: str, entry: Entry) -> bool:
        asked, doubts = pending.read(line)
        asked = options.vet(asked)
        history = pending.prepare(entry.taken)
        # The first reply may have been lost.
        warnings.extend(_located([*doubts, *cautions(history, entry)], place, lines, options))
        history.add(entry)
        return _is_same_request(asked, entry)

    if len(lines) != len(entries) or not all(map(is_repeat, count(1), lines, entries)):
        raise MalformedError(
            f"the key {quote(options.key or '')} was used for other lines, at action {stored[0]}"
        )
    return receipt_of(entries, pending.history.state.rules, warnings, repeated=True)


def _is_same_request(asked: ActionTaken, entry: Entry) -> bool:
    """Whether the entry is this request, once stamped and rolled for."""
    done = entry.taken
    fields = zip(asked.action.given(), done.action.given(), strict=False)
    return (
        type(asked.action) is type(done.action)
        and asked.action.unrolled == (done.source == "here")
        and all(
            ours == theirs or (asked.action.unrolled and ours in (None, ()))
            for ours, theirs in fields
        )
        and done
        == replace(asked, action=done.action, time=asked.time or done.time, source=done.source)
    )
