"""A whole file, read and judged in memory: a transcript or an exported log."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from os import SEEK_END, fspath
from pathlib import Path
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from ...domain.entry import Entry
from ...domain.errors import DamagedError, DamagedFileError, MalformedError
from ...domain.events.table import TurnBegan
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import EffectFailed
from ...domain.limits import MAX_ACTIONS, MAX_EXPORT_BYTES, MAX_TRANSCRIPT_BYTES
from ...domain.notation.text import decode, numbered_lines
from ...domain.rules.amendments.document import AmendmentError
from ...domain.rules.clerical import Assignment
from ...domain.rules.enact import Enact
from ...domain.rules.rounds import Round
from ...domain.rulings.actions import Ruling
from ...domain.rulings.history import History
from ...domain.state import State
from ...domain.transcript.reader import Reader
from ...domain.words import abridged, counted, listed, stamp
from ..storage.log import Log, MemoryLog, read_export
from .text_files import File, loader, opened
from .validate import check_sense

MAX_ERRORS = 20
NO_TIME = "the rules read game.now, which is 0 until a line begins with a time"
_CHUNK = 2**20
_EXPORTED = re.compile(r'\s*\{\s*"')
_WRAPPED_EXPORT = re.compile(r'^[\s\[]*\{\s*"format"', re.MULTILINE)
LogMaker = Callable[[Iterable[bytes]], Log]
"""Makes a log of an export's lines."""


class LoadedGame(Struct, frozen=True):
    log: Log
    lines: Sequence[int] = ()  # Each action's line.
    warnings: Sequence[str] = ()
    sealed: bool = False  # It came with its own digests.


def read_file(
    path: File, encoding: str | None = None, make_log: LogMaker = read_export
) -> LoadedGame:
    """Read a transcript or an export. `-` is standard input."""
    if (origin := fspath(path)) == "-":
        return read_stream(sys.stdin.buffer, "<stdin>", encoding, make_log, Path())
    with opened(path) as stream:
        return read_stream(stream, origin, encoding, make_log, Path(path).parent)


def read_stream(
    stream: IO[bytes],
    origin: str,
    encoding: str | None = None,
    make_log: LogMaker = read_export,
    folder: Path | None = None,
) -> LoadedGame:
    start = stream.read(_CHUNK)
    if start.startswith(b"SQLite format 3"):
        raise MalformedError(f"{origin}: this is a database; name it with --db, and a game in it")
    if start.startswith(b'{"') and not encoding and b"\0" not in start:
        return _load_export(_exported_lines(start, stream), origin, make_log)
    data = bytearray(start)
    while len(data) <= MAX_TRANSCRIPT_BYTES and (chunk := stream.read(_CHUNK)):
        data += chunk
    if len(data) > MAX_TRANSCRIPT_BYTES:
        raise MalformedError(f"{origin}: {_over(MAX_TRANSCRIPT_BYTES)}")
    guesses: list[str] = []
    text = decode(bytes(data), origin, guesses.append, encoding)
    try:
        loaded = read_text(text, origin, make_log, folder)
    except MalformedError as error:  # A wrong guess is the likeliest cause.
        error.args = ("\n".join([str(error), *guesses]),)
        raise
    return replace(loaded, warnings=[*guesses, *loaded.warnings])


def _exported_lines(start: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    room = MAX_EXPORT_BYTES
    if stream.seekable():  # Then one that is too long needn't be read to find that out.
        here, end = stream.tell(), stream.seek(0, SEEK_END)
        stream.seek(here)
        if len(start) + end - here > room:
            raise MalformedError(_over(MAX_EXPORT_BYTES))
    chunk = start
    while chunk:
        most = max(0, room - len(chunk)) + 1
        chunk += stream.readline(min(most, sys.maxsize))  # A browser's Python counts in 32 bits.
        if (room := room - len(chunk)) < 0:
            raise MalformedError(_over(MAX_EXPORT_BYTES))
        yield from chunk.splitlines()
        chunk = stream.read(_CHUNK)


def _over(limit: int) -> str:
    return f"the file is over the limit of {limit // 2**20:,} MiB"


def read_text(
    text: str, origin: str, make_log: LogMaker = read_export, folder: Path | None = None
) -> LoadedGame:
    """Read a game from text. `folder` is where to find any amendment's file that it names."""
    text = text.removeprefix("\ufeff")
    if _EXPORTED.match(text):
        return _load_export(text.encode(errors="replace").splitlines(), origin, make_log)
    if _WRAPPED_EXPORT.search(text[:1000]):
        raise MalformedError(f"{origin}: a jsonl export holds one event a line, and nothing else")
    lines = list(islice(numbered_lines(text), MAX_ACTIONS + 1))
    if len(lines) > MAX_ACTIONS:
        raise MalformedError(f"{origin}: a game holds at most {MAX_ACTIONS:,} actions")
    return _TranscriptJudge(origin).judge(lines, folder)


def _load_export(lines: Iterable[bytes], origin: str, make_log: LogMaker) -> LoadedGame:
    try:
        log = make_log(lines)
        slips = check_sense(log.entries())
    except DamagedError as damage:
        raise DamagedFileError(origin, damage) from None
    except MalformedError as error:
        raise MalformedError(f"{origin}: {error}") from None
    return LoadedGame(log, warnings=[f"{origin}: {slip}" for slip in slips], sealed=True)


def cautions(history: History, entry: Entry) -> list[str]:
    """Warnings about the next entry: what is odd, though not wrong."""
    time, latest = entry.taken.time, history.state.time
    found = []
    if time and latest and time < latest:
        found.append(f"the time goes backwards, from {stamp(latest)} to {stamp(time)}")
    state = history.state
    found += [event.reason for event in entry.events if type(event) is EffectFailed]
    if not (time or state.now) and _may_read_now(state, entry):
        found.append(NO_TIME)
    if isinstance(entry.taken.action, Assignment) and state.turn.used:
        began = (event.meeple for event in entry.events if isinstance(event, TurnBegan))
        if state.current in began:
            found.append(
                f"changing the order starts {state.current}'s Turn again, and forgets that it has "
                f"had {listed(state.turn.used)}; to keep that, change it after their `end`"
            )
    if isinstance(ruling := entry.taken.action, Ruling) and (
        idle := history.unaffected_targets(entry)
    ):
        found.append(f"{ruling.verb} does nothing to action {abridged(idle)}: {ruling.no_effect}")
    for late in history.late_ones_left(entry):
        found.append(f"the action that {late} inserted stays; to undo it too: overturn {late}")
    return found


def _may_read_now(state: State, entry: Entry) -> bool:
    """Whether it is play under rules that read `game.now`, or an enactment whose `do` does."""
    if isinstance(action := entry.taken.action, Enact):
        once = state.after(entry.events).rules.in_force.enactments[action.name]
        return bool(once and once.reads_now)
    return state.rules.reads_now and bool(action.actor or isinstance(action, Round))


class _TranscriptJudge:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.history = History()
        self.errors: list[str] = []
        self.unjudged = 0

    def judge(self, lines: list[tuple[int, str]], folder: Path | None) -> LoadedGame:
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
                    if odd != NO_TIME or not any(said.endswith(odd) for said in warnings):
                        warnings.append(f"{self.origin}:{number}: {odd}")
                reader.doubts.clear()
            history.add(entry)
            numbers.append(number)
        if self.errors:
            raise MalformedError("\n".join(self.errors))
        if not numbers:
            warnings.append(f"{self.origin} holds no actions")
        return LoadedGame(MemoryLog(history.entries), numbers, warnings)

    def _amender(self, target: int | str) -> str:
        return "" if self.errors else self.history.amender(target)

    def _check_only(self, ruling: Ruling) -> None:
        """Refuse a target that is too high. After a bad line, no more can be checked."""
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
