"""`Game`, the front of one game's log, and the two ways to open one from a file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ..domain import settings
from ..domain.events.base import Event
from ..domain.island import Island
from ..domain.meeple import Meeple
from ..domain.notation.arguments import island_named
from ..domain.notation.names import Roster, fold
from ..domain.rulings.history import History
from ..domain.state import State
from ..projections.audit import Audit
from ..projections.board import Board, board
from ..projections.changes import Blame, Diff, diff
from ..projections.journal import Filter, Journal, JournalProjection
from ..projections.projection import Memo, Projection
from ..projections.reigns import Reigns, ReignsProjection
from ..projections.royal_hand import RoyalHandHistory
from ..projections.timeline import Timeline
from .load.games import read_file, read_text
from .load.text_files import File
from .play.live import PlayOptions, Receipt, play_from
from .play.options import Options, options, options_for
from .query.points import Point, clock_at, links_to, span, state_at
from .query.projecting import project
from .query.selection import blame, select, verbs_named
from .review import replays
from .review.impact import Impact, impact_of, remedies
from .review.rehearing import Rehearing, rehear
from .review.verify import Verification, verify
from .storage.log import Log
from .storage.records import Head, Record

if TYPE_CHECKING:
    from .evidence.dice.check import DiceReport
    from .review.in_force import Rulebook
    from .simulation.odds import Odds

Folded = TypeVar("Folded")
One = TypeVar("One", str, int)


class Game:
    """One game. Get one from `open_file`, `read_transcript` or a `Store`.

    Every answer comes from the log as it is when asked. Playing on a game read from a file changes
    it in memory alone.
    """

    def __init__(
        self,
        log: Log,
        name: str,
        lines: Sequence[int] = (),
        warnings: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.warnings = list(warnings)
        self._log = log
        self._lines = lines

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    @property
    def actions(self) -> int:
        """How many actions the log holds."""
        return len(self._log)

    def head(self) -> Head:
        """The end of the log: its last `event`, `action` and `digest`."""
        return self._log.head()

    def do(
        self,
        *lines: str,
        force: bool = False,
        expect: int | None = None,
        key: str | None = None,
        file: str | PathLike[str] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> Receipt:
        """Take actions, all or none, rolling whatever they leave out.

        Raises RefusedError for a foul, or a ruling that makes others fall, unless `force`;
        MalformedError for a slip in an amendment, likewise; and ConflictError unless the game has
        `expect` actions. A second call with the same `key` stores nothing and returns the first
        one's actions. The lines may come from a `file` instead. A `dry_run` judges them, and rolls
        and stores nothing.
        """
        how = PlayOptions(force, expect, key, dry_run=dry_run)
        return play_from(self._log, lines, file, encoding, how)

    def state(self, at: Point = None) -> State:
        """The aggregates at that point, in a copy of the caller's own."""
        return state_at(self._log, at, self._warn)

    def meeple(self, name: str, at: Point = None) -> Meeple:
        """That Meeple at that point, rebuilt alone by replaying the log."""
        return Meeple.replay(self._roster().name(name), self._stream(at))

    def island(self, name: str, at: Point = None) -> Island:
        """That Island at that point, rebuilt alone by replaying the log."""
        return Island.replay(island_named(name), self._stream(at))

    def show(self, at: Point = None) -> Board:
        """Every fact at that point, and the Turn's record."""
        return board(self.state(at))

    def legal(self, at: Point = None, *, meeple: str | None = None) -> Options:
        """Exactly the Turn actions that `do` would accept from the Current Meeple.

        Or name a `meeple` who is waiting, for what they may do outside the Turn.
        """
        state = self.state(at)
        if meeple is None:
            return options(state, clock_at(at, state))
        return options_for(state, meeple, clock_at(at, state))

    def rules(self, name: str | None = None, at: Point = None) -> "Rulebook":
        """The Turn and the amendments at that point. `name` narrows its `rules`."""
        from .review.in_force import rulebook

        return rulebook(self.state(at), name)

    def events(
        self,
        after: int = 0,
        until: int | None = None,
        *,
        topic: str | Iterable[str] | None = None,
        meeple: str | Iterable[str] | None = None,
    ) -> Iterator[Record]:
        """The events past `after` and up to `until`, in their envelopes, checked against the chain.

        A filter may hold several values. A Meeple's events are those whose `meeple` they are,
        and the `action.taken` of each of their actions.
        """
        return select(self._log, after, until, _several(topic), self._meeples(meeple))

    @overload
    def project(self, fold: Projection[Memo, Folded]) -> Folded: ...
    @overload
    def project(self, fold: Callable[[Folded, Record], Folded], start: Folded) -> Folded: ...
    def project(self, fold: Any, start: Any = None) -> Any:
        """Run a `Projection` from where it was kept, or a function over every event."""
        if isinstance(fold, Projection):
            return project(self._log, fold)
        return reduce(fold, self.events(), start)

    def audit(self) -> Audit:
        """Every foul. It reads the whole chain, and no snapshot."""
        return replays.audit_with_cures(self._log.entries, self._lines)

    def rehear(self, rules: Mapping[str, str]) -> Rehearing:
        """The audit if these settings had held throughout, and the verdicts that differ."""
        return rehear(self._log.entries(), settings.checked(rules), self._lines)

    def log(
        self,
        *,
        meeple: str | Iterable[str] | None = None,
        round: int | Iterable[int] | None = None,
        verb: str | Iterable[str] | None = None,
        by: str | Iterable[str] | None = None,
        note: str | None = None,
        start: Point = None,
        end: Point = None,
        after: int = 0,
        limit: int | None = None,
    ) -> Journal:
        """The actions that pass every filter given. A filter may hold several values."""
        meeples, verbs = self._meeples(meeple), verbs_named(self._log, _several(verb))
        before, until = span(self._log, start, end, self._warn)
        rounds, entered = frozenset(_several(round)), frozenset(map(fold, _several(by)))
        words = tuple(fold(note or "").split())
        wanted = Filter(meeples, rounds, verbs, max(after, before), limit, until, entered, words)
        return self.project(JournalProjection(wanted))

    def diff(self, start: Point, end: Point = None) -> Diff:
        return diff(self.state(start), self.state(end))

    def blame(self, fact: str) -> Blame:
        """Every change to a fact, or to any of a Meeple's (`Ann`) or a Token's (`Ann.small`)."""
        return blame(self._log, fact)

    def royal_hand(self) -> RoyalHandHistory:
        return replays.royal_hand(self._log)

    def reigns(self) -> Reigns:
        """Who was Royal of what, and when."""
        return self.project(ReignsProjection())

    def timeline(self, after: int = 0) -> Timeline:
        """What the viewer draws: the whole game, or what the actions past `after` added."""
        return replays.timeline(self._log, self.name, after)

    def dice(
        self, rolls: str | PathLike[str] | None = None, *, encoding: str | None = None
    ) -> "DiceReport":
        """Each Meeple's luck; and given the Dice Roller's log, the rolls that have a problem."""
        from .evidence.dice.check import dice_report

        return dice_report(list(self._log.entries()), rolls, encoding)

    def odds(
        self,
        meeple: str,
        hand: Sequence[int] = (),
        *,
        at: Point = None,
        rules: Mapping[str, str] | None = None,
    ) -> "Odds":
        """That Meeple's chances against the Royal Hand, from their Hand unless one is given."""
        from .simulation.odds import odds_for

        return odds_for(self.state(at), meeple, hand, rules or {})

    def impact(
        self, *targets: int | str, amend: str | None = None, ruling: str | None = None
    ) -> Impact:
        """What reverting these actions (numbers, `50-53`, `@label`) would do, or amending one.

        Or give any `ruling` as a line, such as `overturn 12`.
        """
        return impact_of(self._log.entries(), targets, amend, ruling, self.warnings.extend)

    def remedies(self, action: int) -> dict[str, str]:
        """The verb of each ruling that the action can take, with a line to start from."""
        return remedies(History(self._log.entries()), action)

    def verify(self, head: str | None = None) -> Verification:
        """Check the chain, the snapshots and the verdicts; and that `head` is in the chain."""
        return verify(self._log, head)

    def export(self, format: str = "transcript", at: Point = None) -> Iterator[str]:
        """The game in that format, in pieces to be joined or written."""
        from .exports import export

        return export(self._log, self.name, format, at, self._warn)

    def _stream(self, at: Point) -> Iterator[Event]:
        return (link.record.data for link in links_to(self._log, at, self._warn))

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _roster(self) -> Roster:
        return Roster(self.state().meeples)

    def _meeples(self, names: str | Iterable[str] | None) -> frozenset[str]:
        return frozenset(self._roster().name(name) for name in _several(names))


def _several(given: One | Iterable[One] | None) -> Iterable[One]:
    return () if given is None else [given] if isinstance(given, str | int) else given


def open_file(path: File, encoding: str | None = None) -> Game:
    """Read and judge a transcript or an exported log (`-` is standard input). Writes nothing."""
    loaded = read_file(path, encoding)
    return Game(loaded.log, Path(path).stem, loaded.lines, loaded.warnings)


def read_transcript(text: str, name: str = "transcript") -> Game:
    """The same as `open_file`, from text."""
    loaded = read_text(text, name)
    return Game(loaded.log, name, loaded.lines, loaded.warnings)
