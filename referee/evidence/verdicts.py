"""What became of each edit, in words that can be pasted into a Call for Judgment."""

from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from ...domain.entry import Entry
from ...domain.errors import MalformedError
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import Ruled
from ...domain.rules.clerical import Seen
from ...domain.rulings.actions import Revert
from ...domain.rulings.history import History
from ...domain.rulings.references import spelled
from ...domain.words import abridged, dated, listed
from ..review.fouls import MOST_FOULS, foul_in_words
from .edits.account import Account, Judgment, Verdict
from .edits.own_lines import OwnLines
from .edits.transcript import Transcript, attributed
from .search.readings import Step

_EXCUSE = "part of this Turn is assumed to have been played out of sight"
_LANDING = {"square": "Squares", "gate": "Gates", "kittens": "Kittens"}  # These steer a Token.
_PLAIN = {
    "opening": "is taken as the opening position.",
    "unchanged": "changed nothing that is tracked.",
    "legal": "is legal play.",
    "correction": "is accepted by the referee as lawful.",
}


class EditVerdict(Struct):
    """`actions` are the numbers of its lines, `fouls` among them. `diff` is its address."""

    revision: int
    verdict: Verdict
    editor: str | None
    time: datetime | None
    diff: str | None
    actions: list[int] = []
    fouls: list[int] = []
    rules: list[str] = []
    message: str = ""
    open: bool = False  # It still needs a correction or a ruling.


class Verdicts:
    """An account's best reading as a finished game, and the verdict on each edit in words."""

    def __init__(
        self, edits: Sequence[EditVerdict], account: Account, transcript: Transcript, own: OwnLines
    ) -> None:
        self._account, self._own = account, own
        self._judgments = judgments = [*account.judgments()][::-1]
        self.edits = [
            replace(edit, verdict=j.verdict, editor=j.editor or edit.editor, actions=[])
            for edit, j in zip(edits, judgments, strict=True)
        ]
        standing = transcript.of(account.readings.best).history.standing.status
        reverted = {number for number, status in standing.items() if status == "reverted"}
        loose = {j.place for j in judgments if j.spans_turns and j.verdict == "legal"}
        self.steps = attributed(transcript.steps, reverted, loose)
        self.history = History()
        for number, step in enumerate(self.steps, 1):
            taken = step.taken
            if step.revision is not None:
                self.edits[step.revision].actions.append(number)
                taken = _signed(step, self.edits[step.revision])
            self.history.add(self.history.decide(taken))
        named = {id for ruling in own.rulings for id in ruling.revisions}
        for edit, judgment in zip(self.edits, judgments, strict=True):
            self._word(edit, judgment)
            undone = edit.actions and reverted.issuperset(edit.actions)
            edit.open |= judgment.needs_ruling and not (undone or edit.revision in named)

    def warnings(self, pending: Container[str]) -> Iterator[str]:
        """Of excuses, and of the referee's lines that did nothing and aren't `pending`."""
        for number, step in enumerate(self.steps, 1):
            if step.excused and step.revision is not None:
                yield (
                    f"revision {self.edits[step.revision].revision} is cleared only because its "
                    f"Turn may have begun out of sight; see action {number}"
                )
        written = {step.own for step in self.steps}
        edits = {edit.revision: edit for edit in self.edits}
        reverted = {id for r in self._own.rulings if r.verb == "revert" for id in r.revisions}
        accepts = ((line, (id,)) for id, line in self._own.accepted_revisions.items())
        for line, ids in (*accepts, *((each, each.revisions) for each in self._own.rulings)):
            if line.where not in written and line.where not in pending:
                with line.placed():
                    why = _why_unwritten(line.verb, ids, edits)
                yield from [f"{line.where}: `{line.verb}` does nothing, as {why}"] if why else ()
            elif line.verb == "amend":
                yield from (
                    f"{line.where}: `amend` leaves the wrong cell of revision {id} as it is; "
                    f"`revert revision:{id}` puts it right"
                    for id in ids
                    if id not in reverted
                    and edits[id].open
                    and "tracker.mismatch" in edits[id].rules
                )

    def _word(self, edit: EditVerdict, judgment: Judgment) -> None:
        """Fill in an edit's rules and message from the judged game, which has the last word."""
        entries, steps = self.history.entries, self.steps
        own = [entries[number - 1] for number in edit.actions]
        fouls = [(e, e.foul) for e in own if e.foul and not steps[e.number - 1].excused]
        if fouls:
            edit.verdict = "foul"
            edit.fouls = [entry.number for entry, _ in fouls]
            edit.rules = sorted({rule for _, foul in fouls for rule in foul.rules})
            edit.open = any(self.history.standing.status[n] == "open" for n in edit.fouls)
            told = [foul_in_words(entry, foul, entries) for entry, foul in fouls[:MOST_FOULS]]
            told += [f"There are {len(fouls) - MOST_FOULS} more."] * (len(fouls) > MOST_FOULS)
            told += self._provisos([steps[number - 1] for number in edit.actions])
            said = " ".join(told).removeprefix(f"{edit.editor} ")
        else:
            edit.verdict = "legal" if edit.verdict == "foul" else edit.verdict
            said = self._without_fouls(edit, judgment)
        who = f", by {edit.editor}" if edit.editor else ""
        when = f", {dated(edit.time)}" if edit.time else ""
        edit.message = f"Revision {edit.revision}{who}{when}: {said}"

    def _without_fouls(self, edit: EditVerdict, judgment: Judgment) -> str:
        """What to say of an edit that holds no foul."""
        if edit.verdict == "draft":
            later = range(judgment.place, len(self.edits))
            id = next(self.edits[n].revision for n in later if self._judgments[n].fingerprint)
            return f"is a draft, which revision {id} replaces in the same sitting."
        rulings = [
            (self.history.entries[n - 1], self.steps[n - 1])
            for n in edit.actions
            if self.history.entries[n - 1].taken.cause == "ruling" and not self.steps[n - 1].excuses
        ]
        if edit.verdict == "undo":
            reverts = (e.taken.action for e, _ in rulings if isinstance(e.taken.action, Revert))
            undone = listed(spelled(target) for revert in reverts for target in revert.targets)
            which = f", which reverts action{'s' * (not undone.isdigit())} {undone}" * bool(undone)
            others = " That was another editor's play, and held no foul." * judgment.needs_ruling
            return f"put the page back as it was{which}.{others}"
        if edit.verdict == "correction" and edit.revision not in self._own.accepted_revisions:
            return self._corrected(rulings)
        if edit.verdict == "unreadable":
            return f"can't be read, and is passed over: {judgment.reason}."
        if edit.verdict == "undecided":
            return f"{judgment.reason}. It is neither cleared nor accused."
        return _PLAIN[edit.verdict]

    def _corrected(self, rulings: Sequence[tuple[Entry, Step]]) -> str:
        """What to say of a correction that holds those rulings."""
        if on_file := {step.own for _, step in rulings if step.own}:
            what = "carries out the ruling" + "s" * (len(on_file) > 1)
            ids = {id for own in self._own.rulings if own.where in on_file for id in own.revisions}
        else:
            ruled = (e.action for r, _ in rulings for e in r.events if isinstance(e, Ruled))
            places = (self.steps[n - 1].revision for n in ruled if self.history.entries[n - 1].foul)
            ids = {self.edits[place].revision for place in places if place is not None}
            what = "mends the foul" + "s" * (len(ids) > 1)
        where = f" on revision{'s' * (len(ids) > 1)} {abridged(sorted(ids))}" if ids else ""
        return f"{what}{where}."

    def _provisos(self, steps: Sequence[Step]) -> Iterator[str]:
        """What a wrong cell among these steps rests on, that the evidence doesn't show."""
        page, rules = self._account.page, self._account.state.rules
        if not (page and any(isinstance(step.taken.action, Seen) for step in steps)):
            return
        tracked = {rules.fact(name).kind for name in page.facts}
        if untracked := [title for kind, title in _LANDING.items() if kind not in tracked]:
            yield (
                f"The page doesn't track {listed(untracked, 'or')}, so this holds only if "
                "they are as the transcript has them."
            )
        if any(step.assumed == "dice" for step in steps):
            yield "Its dice are assumed, so the right value may not be the log's."


def _signed(step: Step, edit: EditVerdict) -> ActionTaken:
    """The step's line, with who entered it and the evidence for it."""
    parts = [f"revision {edit.revision}"]
    if step.own:
        return replace(step.taken, note=", ".join(filter(None, [*parts, step.taken.note])))
    parts += [f"roll #{step.roll.id}"] if step.roll else []
    parts += [f"{step.assumed} assumed"] if step.assumed else []
    parts += [_EXCUSE] * step.excuses + ["undecided"] * (edit.verdict == "undecided")
    return replace(step.taken, by=None if step.excuses else edit.editor, note=", ".join(parts))


def _why_unwritten(verb: str, ids: Sequence[int], edits: Mapping[int, EditVerdict]) -> str | None:
    """Why a ruling that wrote no line did nothing. None if it closed an edit all the same."""
    for id in ids:
        if id > max(edits):
            return f"the history ends before revision {id}"
        if id not in edits:
            raise MalformedError(f"the page's history has no revision {id}")
        if edits[id].verdict == "draft":
            return f"revision {id} is a draft, which a later revision has replaced"
    closes = ("undecided", "undo", *["correction"] * (verb == "accept"))
    if any(edits[id].verdict in closes for id in ids):
        return None
    return "what it names has nothing for it to change"
