"""The referee's own timed lines, which a page can't show: `--with`."""

import os
from collections import deque
from collections.abc import Callable
from datetime import datetime

from ...domain.errors import MalformedError
from ...domain.events.taken import ActionTaken
from ...domain.notation import lexer
from ...domain.notation.reader import Reader
from ...domain.notation.text import split_lines
from ...domain.notation.times import take_time
from ...domain.rules.clerical import Rule, Set
from ...domain.state import State
from ..plain import File, read_plain

MAX_MB = 8


class OwnLines:
    """A line is read only when it falls due, as it may name a Meeple who has joined by then."""

    def __init__(
        self, path: File | None, warn: Callable[[str], None], encoding: str | None
    ) -> None:
        self._warn = warn
        self._origin = os.fspath(path or "")
        lines = enumerate(split_lines(read_plain(path, MAX_MB, warn, encoding)), 1) if path else ()
        said = ((number, line) for number, line in lines if line.strip()[:1] not in ("", "#"))
        self._waiting = deque(sorted((self._time(*line), *line) for line in said))

    def __len__(self) -> int:
        return len(self._waiting)

    def due(self, time: datetime | None, state: State) -> list[ActionTaken]:
        """With no time to go by, they all are."""
        due = []
        while self._waiting and (time is None or self._waiting[0][0] <= time):
            _, number, line = self._waiting.popleft()
            try:
                taken = (reader := Reader(state, str)).read(line)
            except MalformedError as error:
                raise MalformedError(f"{self._origin}:{number}: {error}") from None
            if taken is None or type(taken.action) not in (Rule, Set):
                raise MalformedError(
                    f"{self._origin}:{number}: --with takes only `rule` and `set` lines; "
                    "add any others to the transcript afterwards"
                )
            for doubt in reader.doubts:
                self._warn(f"{self._origin}:{number}: {doubt}")
            due.append(taken)
        return due

    def _time(self, number: int, line: str) -> datetime:
        text = lexer.strip_bullet(lexer.plain_spaces(line))
        try:
            time, _ = take_time(text.partition(" ")[2].lstrip() if text[:1] == "@" else text)
        except MalformedError as error:
            raise MalformedError(f"{self._origin}:{number}: {error}") from None
        if time is None:
            raise MalformedError(
                f"{self._origin}:{number}: this line needs a time before it, such as "
                "2025-02-18T10:15Z, so that it can take its place among the edits"
            )
        return time
