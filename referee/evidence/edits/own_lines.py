"""The referee's own lines, which a page can't show: `--with`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ....domain.errors import MalformedError, quote
from ....domain.events.taken import ActionTaken
from ....domain.notation import lexer
from ....domain.notation.text import numbered_lines
from ....domain.notation.times import take_time
from ....domain.rules.clerical import Rename, Rule, Set
from ....domain.rules.decide import judge
from ....domain.rules.enact import Enact
from ....domain.rules.ruleset import Ruleset
from ....domain.rulings.actions import Ruling
from ....domain.state import State
from ....domain.transcript.reader import Reader
from ....domain.transcript.vocabulary import LINES
from ....domain.words import listed

OF_THE_RULES = (Rule.verb, Enact.verb)
TIMED = (*OF_THE_RULES, Set.verb, Rename.verb)
_TARGET = re.compile(
    r"""(?ix) [\s,]+ (?: revision \s?:\s? (?P<revision>[0-9]{1,12})
    | roll \s?:\s? \#?(?P<roll>[\w-]+)
    | turn:(?P<round>[0-9]{1,9}):(?P<meeple>"(?:[^"]|"")+"|[^\s,]+) ) (?=[\s,.]|$)"""
)


class OwnLine(Struct, frozen=True):
    """A line of the file. `where` is the file's name and the line's number."""

    where: str
    number: int
    text: str
    verb: str

    @contextmanager
    def placed(self) -> Iterator[None]:
        """Put the line's place before any error."""
        try:
            yield
        except MalformedError as error:
            raise MalformedError(f"{self.where}: {error}") from None


class TimedLine(OwnLine, frozen=True):
    time: datetime


class OwnRuling(OwnLine, frozen=True):
    """`text` begins at its verb. It names `revisions` by id, and `turns` by round and Meeple."""

    revisions: tuple[int, ...]
    turns: tuple[tuple[int, str], ...]

    def naming(self, actions: Mapping[int, Iterable[int]]) -> str:
        """The line with each revision replaced by those actions' numbers."""

        def numbers(target: re.Match[str]) -> str:
            id = target["revision"]
            return "".join(f" {number}" for number in actions[int(id)]) if id else target[0]

        return _TARGET.sub(numbers, self.text, len(self.revisions) + len(self.turns))


class OwnLines:
    """The file, sorted into timed lines, rulings, and what it accepts.

    A timed line is read only when it falls due, as it may name a Meeple who has joined by then.
    But an `enact` is read at once, since it says what to look for: `rules` are those after all.
    """

    def __init__(
        self, text: str, origin: str, load: Callable[[str], str], warn: Callable[[str], None]
    ) -> None:
        self._load, self._warn = load, warn
        self.timed: list[TimedLine] = []
        self.rulings: list[OwnRuling] = []
        self.accepted_revisions: dict[int, OwnLine] = {}
        self.accepted_rolls: dict[str, OwnLine] = {}
        for number, said in numbered_lines(text):
            with (line := OwnLine(f"{origin}:{number}", number, said, "")).placed():
                self._sort(line)
        self.timed.sort(key=attrgetter("time"))
        self.rules = Ruleset()
        self._enacts: dict[int, ActionTaken] = {}
        self._enacted: dict[str, datetime] = {}  # When each value is.
        for timed in self.timed:
            if timed.verb == Enact.verb:
                self._enact(timed)

    def values_to_come(self, time: datetime | None) -> frozenset[str]:
        """Those that are enacted only after that time."""
        return frozenset(name for name, at in self._enacted.items() if time and at > time)

    def due(self, merged: int, time: datetime | None) -> Iterator[TimedLine]:
        """The lines after the first `merged`, up to that time. With no time, all of them."""
        return (line for line in self.timed[merged:] if time is None or line.time <= time)

    def enacted_by(self, line: TimedLine) -> ActionTaken | None:
        return self._enacts.get(line.number)

    def read(self, line: TimedLine, state: State) -> ActionTaken:
        if enact := self.enacted_by(line):
            return enact
        with line.placed():
            taken = (reader := Reader(state, str, self._load)).read(line.text)
            assert taken
            judge(state, taken.action)  # For what is malformed.
        for doubt in reader.doubts:
            self._warn(f"{line.where}: {doubt}")
        return taken

    def _enact(self, line: TimedLine) -> None:
        before = self.rules
        taken = self._enacts[line.number] = self.read(line, State(rules=before))
        assert isinstance(taken.action, Enact)
        self.rules = taken.action.laid_over(before, 0)
        self._enacted |= dict.fromkeys(self.rules.values.keys() - before.values, line.time)

    def _sort(self, line: OwnLine) -> None:
        text = lexer.strip_bullet(lexer.plain_spaces(line.text.partition("\n")[0]))
        time, rest = take_time(text.partition(" ")[2].lstrip() if text[:1] == "@" else text)
        words = lexer.split(rest).words
        verb = words[0].lower() if words else ""
        if verb == "accept" or issubclass(LINES.get(verb, object), Ruling):
            self._rule(replace(line, text=rest.strip(), verb=verb))
        elif verb not in TIMED:
            raise MalformedError(
                f"--with takes only rulings, `accept`, and timed {listed(TIMED)} lines; "
                f"add {quote(rest)} to the transcript afterwards"
            )
        elif time is None:
            raise MalformedError(
                "this line needs a time before it, such as 2025-02-18T10:15Z, "
                "so that it can take its place among the edits"
            )
        else:
            self.timed.append(TimedLine(line.where, line.number, line.text, verb, time))

    def _rule(self, line: OwnLine) -> None:
        targets, end = [], len(line.verb)
        while target := _TARGET.match(line.text, end):
            targets.append(target)
            end = target.end()
        revisions = tuple(int(target["revision"]) for target in targets if target["revision"])
        rolls = [target["roll"] for target in targets if target["roll"]]
        rest = line.text[end:]
        if not targets or re.match(r"[\s,]+(?:@|[0-9]+(?:-[0-9]+)?(?:[\s,]|$))", rest):
            raise MalformedError(
                "actions' numbers shift as the evidence grows, so name the edit, as in "
                f"`{line.verb} revision:24`"
            )
        if line.verb == "accept":
            extra = lexer.split(rest).words
            if len(revisions) + len(rolls) < len(targets) or (extra and extra[0].lower() != "by"):
                raise MalformedError("write `accept revision:N` or `accept roll:ID`")
            self.accepted_revisions |= dict.fromkeys(revisions, line)
            self.accepted_rolls |= dict.fromkeys(rolls, line)
        elif rolls:
            raise MalformedError(f"a roll can't take `{line.verb}`; write `accept roll:{rolls[0]}`")
        else:
            turns = tuple((int(t["round"]), t["meeple"].strip('"')) for t in targets if t["round"])
            self.rulings.append(
                OwnRuling(line.where, line.number, line.text, line.verb, revisions, turns)
            )
