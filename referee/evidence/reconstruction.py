"""From a page's history and the rolls to a transcript, and a verdict on each edit."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import tee
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ...domain.errors import MalformedError
from ...domain.notation import names
from ...domain.transcript import writer
from ...domain.words import counted
from ...projections.changes import Change
from ..load.text_files import File, loader, read_plain
from .dice.check import RollProblem
from .dice.log import read_rolls
from .dice.roller import Roller, renamed
from .dice.rolls import Roll, with_named_verbs
from .edits.account import Account, ReadRevision
from .edits.hearing import Inquiry
from .edits.own_lines import OwnLines
from .edits.sittings import Sitting, sittings
from .page.layout import Layout, layout_of
from .page.reader import Memory, Page, PageReader, Unreadable
from .roll_problems import RollProblems, covers
from .verdicts import EditVerdict, Verdicts
from .wiki.history import revisions
from .wiki.revision import Revision

MAX_LINES_MB = 8
MAX_LAYOUT_MB = 1


class Pending(Struct, frozen=True):
    """A ruling that waits for an edit to carry it out. `changes` follow those of earlier ones."""

    line: str
    changes: list[Change]
    where: str
    actions: list[int] = []  # Those that it rules on, or that fall with them.


class Reconstruction(Struct, frozen=True):
    """`notes` say what was read of the page; `warnings`, what was odd in the evidence."""

    transcript: str
    revisions: list[EditVerdict]
    rolls: list[RollProblem]
    notes: list[str]
    warnings: list[str]
    pending: list[Pending] = []
    winners: tuple[str, ...] = ()


class Checkpoint(Struct, frozen=True):
    """All that judging has to remember of the first `done` revisions, which end a sitting."""

    done: int
    account: Account
    memory: Memory
    early: frozenset[str]
    warnings: tuple[str, ...]
    round: int  # The highest that any hearing has reached, so no ruling on a later one was due.


def reconstruct(
    *history: File,
    page: str | None = None,
    rolls: File | None = None,
    with_lines: File | None = None,
    layout: File | None = None,
    encoding: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Reconstruction:
    """Work out the play between each revision of a wiki page and the next.

    `history` is Special:Export files, the address of an api.php, or saved pages in order.
    `progress` is told how many revisions are done.
    """
    warnings: list[str] = []
    warn, origin = warnings.append, os.fspath(with_lines or "")
    said = read_plain(with_lines, MAX_LINES_MB, warn, encoding) if with_lines else ""
    own = OwnLines(said, origin, loader(Path(origin).parent, warn, encoding), warn)
    toml = read_plain(layout, MAX_LAYOUT_MB, warn, encoding) if layout else ""
    plan = layout_of(toml, os.fspath(layout or ""), own.rules)
    edits, ahead = tee(revisions(history, page, warn, encoding))
    played = filter(None, (revision.time for revision in ahead))
    rolled = read_rolls(rolls, warn, encoding, played) if rolls else None
    del ahead, played  # Or every revision would be kept in memory for them.
    reconstructor = Reconstructor(plan, rolled, own, warnings)
    for done in reconstructor.follow(edits):
        if progress:
            progress(done)
    reconstructor.require_a_page(os.fspath(history[0]), "a --layout file")
    return reconstructor.result()


class Reconstructor:
    """Reads each revision's page, judges them a sitting at a time, and words the result."""

    def __init__(
        self, layout: Layout, rolls: list[Roll] | None, own: OwnLines, warnings: list[str]
    ) -> None:
        self.layout, self.own, self._warnings = layout, own, warnings
        self._warned_before = len(warnings)
        self.rolls = rolls and [
            renamed(roll, layout.editor) for roll in with_named_verbs(rolls, own.rules)
        ]
        self.reader = PageReader(layout)
        self.inquiry = Inquiry(own, lambda revision: covers(rolls or [], revision.time))
        self._edits: list[EditVerdict] = []
        self._early: frozenset[str] = frozenset()
        self.account = Account(None if self.rolls is None else Roller.of(self.rolls))

    def follow(self, history: Iterable[Revision]) -> Iterator[int]:
        """Judge these revisions. After each sitting it yields how many are done."""
        for sitting in self.sittings(history):
            read = list(map(self._read, sitting))
            self.account = Sitting(self.inquiry, self.account, read).judged()
            yield len(self._edits)

    def checkpoint(self) -> Checkpoint:
        warnings = tuple(self._warnings[self._warned_before :])
        kept = (self.account, self.reader.memory, self._early, warnings)
        return Checkpoint(len(self._edits), *kept, max(self.inquiry.rounds, default=0))

    def resume(self, checkpoint: Checkpoint, done: Iterable[Revision]) -> None:
        """Take up from a checkpoint, as if those revisions had been judged."""
        for revision in map(self._by_meeple, done):
            self._list(revision)
        self.account, self.reader.memory = checkpoint.account, checkpoint.memory
        self._early = checkpoint.early
        self.inquiry.rounds.add(checkpoint.round)
        self._warnings += checkpoint.warnings

    def sittings(self, history: Iterable[Revision]) -> Iterator[list[Revision]]:
        return sittings(map(self._by_meeple, history))

    def _by_meeple(self, revision: Revision) -> Revision:
        """The revision with its editor's name as the page's rows spell it."""
        editor = None
        with suppress(MalformedError):  # A wiki allows longer names than a transcript does.
            editor = revision.editor and names.checked(self.layout.editor(revision.editor))
        return replace(revision, editor=editor)

    def _list(self, revision: Revision) -> int:
        """Give it the next place."""
        place = self.inquiry.places[revision.id] = len(self._edits)
        edit = (revision.editor, revision.time, revision.diff)
        self._edits.append(EditVerdict(revision.id, "unreadable", *edit))
        return place

    def _read(self, revision: Revision) -> ReadRevision:
        place, id, time, editor = self._list(revision), revision.id, revision.time, revision.editor
        read = ReadRevision(place, id, time, editor, revision.summary, None, revision.after_gap)
        try:
            return replace(read, page=self._page(revision))
        except Unreadable as cause:
            self._warnings.append(f"revision {id} can't be read: {cause}")
            return replace(read, cause=str(cause).partition(". Check these lines")[0])

    def _page(self, revision: Revision) -> Page:
        if revision.text is None:
            raise Unreadable("the wiki hides its text")
        page = self.reader.read(revision.text, self.own.values_to_come(revision.time))
        self._warnings += [f"revision {revision.id}: {each}" for each in self.reader.warnings]
        self._warnings += [
            f"revision {revision.id} shows {self.own.rules.values[name].label} before it is "
            "enacted, so it is not compared until then; check the time of its `enact` in --with"
            for name in sorted(page.early - self._early)
        ]
        self._early |= page.early
        return page

    def require_a_page(self, history: str, layout: str) -> None:
        """Raise an error that names those, unless some revision could be read."""
        if self.account.page is None:
            cause = f" ({self._warnings[-1]})" if self.account.judgment else ""
            raise MalformedError(
                f"no revision of {history} holds facts that can be read{cause}. If it is "
                f"the game's page, name its labels in {layout}"
            )

    @cached_property
    def verdicts(self) -> Verdicts:
        """The finished game. Ask for it only after the last revision."""
        return Verdicts(self._edits, self.account, self.inquiry.transcript, self.own)

    def result(self) -> Reconstruction:
        account, own = self.account, self.own
        pending = [
            Pending(waiting.ruling.text, waiting.changes, waiting.ruling.where, waiting.actions)
            for waiting in self.inquiry.rulings.pending(account)
        ]
        verdicts = self.verdicts
        warnings = [*self._warnings, *verdicts.warnings({each.where for each in pending})]
        entries, problems = verdicts.history.entries, []
        if self.rolls is not None:
            checked = RollProblems(self.rolls, verdicts, account, own)
            problems = checked.found
            warnings += checked.warnings()
        if late := len(own.timed) - account.lines_merged:
            warnings.append(
                f"--with: left out {counted(late, 'line')} timed after the last revision"
            )
        transcript = "".join(writer.transcribed(entry.taken) + "\n" for entry in entries)
        notes, warnings = self.reader.notes(), list(dict.fromkeys(warnings))
        winners = verdicts.history.state.winners
        return Reconstruction(
            transcript, verdicts.edits, problems, notes, warnings, pending, winners
        )
