"""The referee's own timed lines, which a page can't show: `--with`."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from operator import itemgetter
from pathlib import Path

from msgspec.structs import replace

from ...domain.errors import MalformedError
from ...domain.events.taken import ActionTaken
from ...domain.notation import lexer
from ...domain.notation.reader import Reader
from ...domain.notation.text import numbered_lines
from ...domain.notation.times import take_time
from ...domain.rules.clerical import Rule, Set
from ...domain.rules.enact import Enact
from ...domain.rules.ruleset import Ruleset
from ...domain.state import State
from ..amendments import loader
from ..plain import File, read_plain

MAX_MB = 8


class OwnLines:
    """A line is read only when it falls due, as it may name a Meeple who has joined by then.

    But an `enact` is read at once: it says what to look for. `rules` are those after them all.
    """

    def __init__(
        self, path: File | None, warn: Callable[[str], None], encoding: str | None
    ) -> None:
        self._warn = warn
        self._origin = os.fspath(path or "")
        self._load = loader(Path(self._origin).parent, warn, encoding)
        lines = numbered_lines(read_plain(path, MAX_MB, warn, encoding)) if path else ()
        timed = sorted(((*self._opening(*line), *line) for line in lines), key=itemgetter(0))
        self._waiting = deque((time, number, line) for time, _, number, line in timed)
        self.rules = Ruleset()
        self._enacts: dict[int, tuple[ActionTaken, Ruleset]] = {}
        self._enacted: dict[str, datetime] = {}  # When each value is.
        for time, verb, number, line in timed:
            if verb == Enact.verb:
                self._enact(time, number, line)

    def __len__(self) -> int:
        return len(self._waiting)

    def values_to_come(self, time: datetime | None) -> frozenset[str]:
        """Those that are enacted only after that time."""
        return frozenset(name for name, at in self._enacted.items() if time and at > time)

    def due(self, time: datetime | None, state: State) -> list[ActionTaken]:
        """With no time to go by, they all are."""
        due = []
        while self._waiting and (time is None or self._waiting[0][0] <= time):
            _, number, line = self._waiting.popleft()
            if number in self._enacts:
                taken, rules = self._enacts[number]
                state = replace(state, rules=rules)
            else:
                taken = self._read(number, line, state)
            due.append(taken)
        return due

    def _enact(self, time: datetime, number: int, line: str) -> None:
        before = State(rules=self.rules)
        taken = self._read(number, line, before)
        assert isinstance(taken.action, Enact)
        with self._at(number):
            if flaw := taken.action.flaw(before):
                raise MalformedError(flaw)
        self.rules = taken.action.laid_over(self.rules, 0)
        self._enacts[number] = taken, self.rules
        self._enacted |= dict.fromkeys(self.rules.values.keys() - before.rules.values, time)

    def _read(self, number: int, line: str, state: State) -> ActionTaken:
        with self._at(number):
            taken = (reader := Reader(state, str, self._load)).read(line)
            if taken is None or type(taken.action) not in (Rule, Set, Enact):
                raise MalformedError(
                    "--with takes only `rule`, `enact` and `set` lines; "
                    "add any others to the transcript afterwards"
                )
        for doubt in reader.doubts:
            self._warn(f"{self._origin}:{number}: {doubt}")
        return taken

    def _opening(self, number: int, line: str) -> tuple[datetime, str]:
        """A line's time, and the word after it."""
        text = lexer.strip_bullet(lexer.plain_spaces(line.partition("\n")[0]))
        with self._at(number):
            time, rest = take_time(text.partition(" ")[2].lstrip() if text[:1] == "@" else text)
            if time is None:
                raise MalformedError(
                    "this line needs a time before it, such as 2025-02-18T10:15Z, "
                    "so that it can take its place among the edits"
                )
            words = lexer.split(rest)[0]
        return time, words[0].lower() if words else ""

    @contextmanager
    def _at(self, number: int) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            raise MalformedError(f"{self._origin}:{number}: {error}") from None
