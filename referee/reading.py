"""A whole file, read and judged in memory: a transcript or an exported log."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from os import SEEK_END
from pathlib import Path
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.errors import DamagedError, DamagedFileError, MalformedError
from ..domain.events.table import TurnBegan
from ..domain.events.taken import ActionTaken
from ..domain.events.verdicts import EffectFailed
from ..domain.limits import MAX_ACTIONS, MAX_EXPORT_BYTES, MAX_TRANSCRIPT_BYTES
from ..domain.notation import text as texts
from ..domain.notation.reader import Reader
from ..domain.rules.amendments.document import AmendmentError
from ..domain.rules.clerical import Assignment
from ..domain.rulings.actions import Ruling
from ..domain.rulings.history import History
from ..domain.words import abridged, counted, listed, stamp
from .amendments import loader
from .sense import check_sense
from .storage import jsonl
from .storage.log import Log, MemoryLog

MAX_ERRORS = 20
_CHUNK = 2**20
_EXPORTED = re.compile(r'\s*\{\s*"')
_WRAPPED_EXPORT = re.compile(r'^[\s\[]*\{\s*"format"', re.MULTILINE)
Holder = Callable[[Iterable[bytes]], Log]
"""Makes a log of an export's lines."""


class Reading(Struct, frozen=True):
    log: Log
    lines: Sequence[int] = ()  # Each action's line.
    warnings: Sequence[str] = ()
    sealed: bool = False  # It came with its own digests.


def read_stream(
    stream: IO[bytes],
    origin: str,
    encoding: str | None = None,
    hold: Holder = jsonl.read,
    folder: Path | None = None,
) -> Reading:
    start = stream.read(_CHUNK)
    if start.startswith(b"SQLite format 3"):
        raise MalformedError(f"{origin}: this is a database; name it with --db, and a game in it")
    if start.startswith(b'{"') and not encoding and b"\0" not in start:
        return _read_export(_exported_lines(start, stream), origin, hold)
    data = bytearray(start)
    while len(data) <= MAX_TRANSCRIPT_BYTES and (chunk := stream.read(_CHUNK)):
        data += chunk
    if len(data) > MAX_TRANSCRIPT_BYTES:
        raise MalformedError(f"{origin}: {_over(MAX_TRANSCRIPT_BYTES)}")
    guesses: list[str] = []
    text = texts.decode(bytes(data), origin, guesses.append, encoding)
    try:
        reading = read_text(text, origin, hold, folder)
    except MalformedError as error:  # A wrong guess is the likeliest cause.
        error.args = ("\n".join([str(error), *guesses]),)
        raise
    return replace(reading, warnings=[*guesses, *reading.warnings])


def _exported_lines(start: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    room = MAX_EXPORT_BYTES
    if stream.seekable():  # Then one that is too long needn't be read to find that out.
        here, end = stream.tell(), stream.seek(0, SEEK_END)
        stream.seek(here)
        if len(start) + end - here > room:
            raise MalformedError(_over(MAX_EXPORT_BYTES))
    chunk = start
    while chunk:
        chunk += stream.readline(max(0, room - len(chunk)) + 1)
        if (room := room - len(chunk)) < 0:
            raise MalformedError(_over(MAX_EXPORT_BYTES))
        yield from chunk.splitlines()
        chunk = stream.read(_CHUNK)


def _over(limit: int) -> str:
    return f"the file is over the limit of {limit // 2**20:,} MiB"


def read_text(
    text: str, origin: str, hold: Holder = jsonl.read, folder: Path | None = None
) -> Reading:
    """`folder` is where any amendment's file that it names may be found."""
    text = text.removeprefix("\ufeff")
    if _EXPORTED.match(text):
        return _read_export(text.encode(errors="replace").splitlines(), origin, hold)
    if _WRAPPED_EXPORT.search(text[:1000]):
        raise MalformedError(f"{origin}: a jsonl export holds one event a line, and nothing else")
    said = list(islice(texts.numbered_lines(text), MAX_ACTIONS + 1))
    if len(said) > MAX_ACTIONS:
        raise MalformedError(f"{origin}: a game holds at most {MAX_ACTIONS:,} actions")
    return _Transcript(origin).judge(said, folder)


def _read_export(lines: Iterable[bytes], origin: str, hold: Holder) -> Reading:
    try:
        log = hold(lines)
        check_sense(log.entries())
    except DamagedError as damage:
        raise DamagedFileError(origin, damage) from None
    except MalformedError as error:
        raise MalformedError(f"{origin}: {error}") from None
    return Reading(log, sealed=True)


def cautions(history: History, entry: Entry) -> list[str]:
    """What is odd about the next entry, though not wrong."""
    time, latest = entry.taken.time, history.state.time
    found = []
    if time and latest and time < latest:
        found.append(f"the time goes backwards, from {stamp(latest)} to {stamp(time)}")
    state = history.state
    found += [event.reason for event in entry.events if type(event) is EffectFailed]
    if isinstance(entry.taken.action, Assignment) and state.turn.used:
        began = (event.meeple for event in entry.events if isinstance(event, TurnBegan))
        if state.current in began:
            found.append(
                f"changing the order starts {state.current}'s Turn again, and forgets that it has "
                f"had {listed(state.turn.used)}; to keep that, change it after their `end`"
            )
    if isinstance(ruling := entry.taken.action, Ruling) and (idle := history.passed_over(entry)):
        why = "can't be reverted" if ruling.verb == "revert" else "no open foul"
        found.append(f"{ruling.verb} does nothing to action {abridged(idle)}: {why}")
    for late in history.late_ones_left(entry):
        found.append(f"the action that {late} inserted stays; to undo it too: overturn {late}")
    return found


class _Transcript:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.history = History()
        self.errors: list[str] = []
        self.unjudged = 0

    def judge(self, lines: list[tuple[int, str]], folder: Path | None) -> Reading:
        history = self.history
        numbers: list[int] = []
        warnings: list[str] = []
        reader = Reader(history.state, self._amender, loader(folder, warnings.append))
        for number, line in lines:
            try:
                taken = reader.read(line)
                if taken is None:
                    continue
                if taken.action.unrolled:
                    raise MalformedError(_no_roll(taken))
                if self.errors and isinstance(taken.action, Ruling):
                    self._check_only(taken.action)
                    continue
                entry = history.decide(taken)
            except AmendmentError as error:  # Its text begins below the fence.
                self.errors.append(f"{self.origin}:{number + 1 + error.line}: {error.cause}")
                break  # Whatever uses it would be reported too.
            except MalformedError as error:
                self.errors.append(f"{self.origin}:{number}: {error}")
                if len(self.errors) == MAX_ERRORS:
                    self.errors.append(f"stopped at line {number}, after {MAX_ERRORS} errors")
                    break
                continue
            if (
                reader.doubts
                or taken.time
                or taken.action.actor is None
                or history.state.rules.enactments
            ):
                for odd in (*reader.doubts, *cautions(history, entry)):
                    warnings.append(f"{self.origin}:{number}: {odd}")
                reader.doubts.clear()
            history.add(entry)
            numbers.append(number)
        if self.errors:
            raise MalformedError("\n".join(self.errors))
        if not numbers:
            warnings.append(f"{self.origin} holds no actions")
        return Reading(MemoryLog(history.entries), numbers, warnings)

    def _amender(self, target: int | str) -> str:
        return "" if self.errors else self.history.amender(target)

    def _check_only(self, ruling: Ruling) -> None:
        """After a bad line the numbers can't be trusted, but for those too high either way."""
        most = len(self.history.entries) + len(self.errors) + self.unjudged
        for target in ruling.targets:
            last = target[1] if isinstance(target, tuple) else target
            if isinstance(last, int) and last > most:
                earlier = counted(most, "action")
                raise MalformedError(f"there is no earlier action {last}: at most {earlier} so far")
        self.unjudged += 1


def _no_roll(taken: ActionTaken) -> str:
    wanted = {"round": "list of Meeples", "colour": "colour"}.get(taken.action.verb, "two dice")
    return f"this {taken.action.verb} lacks its {wanted}: a file gives every roll"
