"""From a page's history and the rolls to a transcript, and a verdict on each edit."""

import os
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from ...domain import facts
from ...domain.errors import MalformedError
from ...domain.notation import names, writer
from ...domain.rules.clerical import Set
from ...domain.rulings.history import History
from ...domain.state import State
from ...domain.words import counted
from ..plain import File
from .attribution import attributed
from .enacted_labels import enacted_labels
from .exhibits import Page, Revision, Roll
from .history import revisions
from .inquiry import Inquiry
from .labels import LABELS
from .layout import Layout, read_layout
from .own_lines import OwnLines
from .page import PageReader, Unreadable
from .purposes import for_enacted_verbs
from .readings import Step
from .roll_check import RollProblem, check_rolls, foreign_rolls
from .roller import renamed
from .rolls import read_rolls
from .verdicts import EditVerdict, word

ASSUMED = {"debt": "part of this Turn is assumed to have been played out of sight"}


class Reconstruction(Struct, frozen=True):
    """`notes` say what was read of the page; `warnings`, what was odd in the evidence."""

    transcript: str
    revisions: list[EditVerdict]
    rolls: list[RollProblem]
    notes: list[str]
    warnings: list[str]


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
    own = OwnLines(with_lines, warnings.append, encoding)
    known = (*LABELS, *enacted_labels(own.rules))
    plan = read_layout(layout, warnings.append, encoding, known) if layout else Layout(known=known)
    rolled = read_rolls(rolls, warnings.append, encoding) if rolls else None
    hearing = _Hearing(plan, rolled and for_enacted_verbs(rolled, own.rules), own, warnings)
    for revision in revisions(history, page, warnings.append, encoding):
        hearing.take(revision)
        if progress:
            progress(len(hearing.verdicts))
    if hearing.inquiry.page is None:
        cause = f" ({warnings[-1]})" if hearing.verdicts else ""
        raise MalformedError(
            f"no revision of {os.fspath(history[0])} holds facts that can be read{cause}. If it is "
            "the game's page, name its labels in a --layout file"
        )
    return hearing.result()


class _Hearing:
    def __init__(
        self, layout: Layout, rolls: list[Roll] | None, own: OwnLines, warnings: list[str]
    ) -> None:
        self.rolls = rolls and [renamed(roll, layout.editor) for roll in rolls]
        self.inquiry = Inquiry(self.rolls)
        self.verdicts: list[EditVerdict] = []
        self._layout, self._own, self._warnings = layout, own, warnings
        self._reader = PageReader(layout)
        self._early: set[str] = set()

    def take(self, revision: Revision) -> None:
        editor = self._editor(revision)
        edit = EditVerdict(revision.id, "unreadable", editor, revision.time, revision.diff)
        self.verdicts.append(edit)
        try:
            page = self._page(revision)
        except Unreadable as cause:
            edit.message = f"can't be read, and is passed over: {cause}."
            self._warnings.append(f"revision {revision.id} can't be read: {cause}")
            return
        self._warn_of_early_values(revision, page)
        draft, opening = self.inquiry.draft, self.inquiry.page is None
        edit.editor = editor and (names.Roster(page.meeples).find(editor) or editor)
        due = self._own.due(revision.time, _seated(page) if opening else draft.state)
        # Before the opening there is nobody to `set` anything for.
        late = [line for line in due if opening and isinstance(line.action, Set)]
        draft.write([Step(None, line) for line in due if line not in late])
        edit.verdict = self.inquiry.explain(len(self.verdicts) - 1, edit.time, edit.editor, page)
        draft.write([Step(None, replace(line, time=edit.time)) for line in late])

    def _warn_of_early_values(self, revision: Revision, page: Page) -> None:
        self._warnings += [
            f"revision {revision.id} shows {self._own.rules.values[name].label} before it is "
            "enacted, so it is not compared until then; check the time of its `enact` in --with"
            for name in sorted(page.early - self._early)
        ]
        self._early |= page.early

    def _editor(self, revision: Revision) -> str | None:
        with suppress(MalformedError):  # A wiki allows longer names than a transcript does.
            return revision.editor and names.checked(self._layout.editor(revision.editor))
        return None

    def _page(self, revision: Revision) -> Page:
        if revision.text is None:
            raise Unreadable("the wiki hides its text")
        to_come = self._own.values_to_come(revision.time).difference(
            self.inquiry.draft.state.rules.values
        )
        page = self._reader.read(revision.text, to_come)
        if not page.meeples and self.inquiry.page and self.inquiry.page.meeples:
            raise Unreadable("no Meeple has a row")
        for name in facts.names(page.facts.get("order", ())):
            if name not in page.meeples or name in page.idle:
                raise Unreadable(f"the turn order names {name}, who has no row or is idle")
        return page

    def _untracked(self) -> list[str]:
        """What the page leaves out, of the things that decide where a Token lands."""
        page = self.inquiry.page
        tracked = (
            {self.inquiry.draft.state.rules.fact(name).kind for name in page.facts}
            if page
            else set()
        )
        things = {"square": "Squares", "gate": "Gates", "kittens": "Kittens"}
        return [title for kind, title in things.items() if kind not in tracked]

    def result(self) -> Reconstruction:
        draft = self.inquiry.draft
        draft.settle()
        reverted = {
            n for n, status in draft.history.standing.status.items() if status == "reverted"
        }
        steps = attributed(draft.steps, reverted, self.inquiry.loose)
        draft.history = history = History()
        for number, step in enumerate(steps, 1):
            taken = step.taken
            if step.revision is not None:
                edit = self.verdicts[step.revision]
                edit.actions.append(number)
                taken = replace(taken, by=edit.editor, note=_note(edit, step))
            history.add(history.decide(taken))
        untracked = self._untracked()
        for edit in self.verdicts:
            word(edit, history.entries, steps, untracked)
        self._warnings += [
            f"revision {self.verdicts[step.revision].revision} is cleared only because its Turn "
            f"may have begun out of sight; see action {number}"
            for number, step in enumerate(steps, 1)
            if step.excused and step.revision is not None
        ]
        problems = []
        if self.rolls is not None:
            problems = check_rolls(history.entries, self.rolls, self.verdicts[-1].time)
            self._warnings += foreign_rolls(history.state.meeples, self.rolls)
        if self._own:
            late = counted(len(self._own), "line")
            self._warnings.append(f"--with: left out {late} timed after the last revision")
        transcript = "".join(writer.transcribed(entry.taken) + "\n" for entry in history.entries)
        return Reconstruction(
            transcript, self.verdicts, problems, self._reader.notes(), self._warnings
        )


def _seated(page: Page) -> State:
    state = State()
    for name in page.meeples:
        state.seat(name, "blue-white")
    return state


def _note(edit: EditVerdict, step: Step) -> str:
    parts = [f"revision {edit.revision}"]
    parts += [f"roll #{step.roll.id}"] if step.roll else []
    parts += [ASSUMED.get(step.assumed, f"{step.assumed} assumed")] if step.assumed else []
    return ", ".join(parts)
