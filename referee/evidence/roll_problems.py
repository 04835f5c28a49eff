"""The Dice Roller's log against a page's history: what it covers, and each edit's problems."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from ...domain.events.meeple import TokenMoved
from ...domain.rules.clerical import Seen
from ...domain.rules.verbs import Move
from ...domain.words import counted
from .dice.check import RollCheck, RollProblem
from .dice.rolls import Roll
from .edits.account import Account
from .edits.own_lines import OwnLine, OwnLines
from .verdicts import EditVerdict, Verdicts

LOG_LASTS = timedelta(days=1)  # After its last row.


def covers(rolls: Sequence[Roll], time: datetime | None) -> bool:
    """Whether an edit made then should have its rolls in this log."""
    return bool(rolls) and (not time or rolls[0].time <= time <= rolls[-1].time + LOG_LASTS)


class RollProblems:
    """Checks the reconstructed game's rolls. `found` leaves out what the referee has accepted."""

    def __init__(
        self, rolls: Sequence[Roll], verdicts: Verdicts, account: Account, own: OwnLines
    ) -> None:
        self._rolls, self._verdicts = rolls, verdicts
        self._check = RollCheck(verdicts.history.entries, rolls, self._target)
        self._read = [edit for edit in verdicts.edits if edit.verdict != "unreadable"]
        self._maybe_used = self._beyond_judging(account, own)
        self._every = [*self._of_actions(), *self._unused()]
        self._accepted: Mapping[str, OwnLine] = own.accepted_rolls
        self.found = [problem for problem in self._every if problem.roll not in self._accepted]

    def warnings(self) -> Iterator[str]:
        yield from self._check.warnings(self._is_in_play)
        rolls = self._rolls
        if not rolls:
            yield "the log holds no roll that can be read, so the edits are judged without it"
        else:
            yield from self._unchecked()
        logged, troubled = {roll.id for roll in rolls}, {problem.roll for problem in self._every}
        for id, line in self._accepted.items():
            if id not in troubled:
                why = f"roll #{id} has no problem" if id in logged else f"the log has no roll #{id}"
                yield f"{line.where}: `accept` does nothing, as {why}"

    def _unchecked(self) -> Iterator[str]:
        """A warning for each end of the log, so that later rolls don't reword the first."""
        first, last = self._rolls[0].time, self._rolls[-1].time
        beyond = [e for e in self._read[1:] if e.actions and not covers(self._rolls, e.time)]
        for how, time, early in (("begins late", first, True), ("stops short", last, False)):
            if edits := [e for e in beyond if e.time and (e.time < first) == early]:
                yield (
                    f"the log of rolls {how}, on {time.day} {time:%B %Y at %H:%M}, so the rolls "
                    f"of {counted(len(edits), 'edit')} are not checked (the first is revision "
                    f"{edits[0].revision}); copy more of the Dice Roller"
                )

    def _of_actions(self) -> Iterator[RollProblem]:
        for problem in self._check.of_actions():
            edit = self._edit_of(problem.action)
            if edit and covers(self._rolls, edit.time):
                doubt = self._doubt(edit) if problem.problem == "missing" else ""
                said = self._traceless(problem) or problem.message
                yield replace(problem, revision=edit.revision, message=said + doubt)

    def _traceless(self, problem: RollProblem) -> str | None:
        """The message for a move that has no roll, spends no Sprint and shifts no Token."""
        entry = self._verdicts.history.entries[(problem.action or 0) - 1]
        move = entry.taken.action
        if problem.problem != "missing" or not isinstance(move, Move) or move.sprint:
            return None
        if any(isinstance(e, TokenMoved) and e.origin != e.to for e in entry.events):
            return None
        return (
            f"Action {entry.number} is assumed: {move.meeple} had to move {move.token}, which "
            "could go no further, but the Dice Roller has no roll for it. They may have skipped it."
        )

    def _doubt(self, edit: EditVerdict) -> str:
        """Why the roll for this edit may have been made, and yet not be in the log."""
        if not edit.time:
            return ""
        if edit.time > self._rolls[-1].time:
            return " The edit came after the log's last row, so the log may just be old."
        times = (other.time for other in self._read if other.time and other.time < edit.time)
        if max(times, default=edit.time) < self._rolls[0].time:
            return " The log begins after the edit before, so the roll may be just above its start."
        return ""

    def _unused(self) -> Iterator[RollProblem]:
        for problem in self._check.unused(self._is_in_play):
            edit, since = self._edit_of(problem.instead), self._maybe_used.get(problem.roll)
            # A roll that was already passed over gains nothing from a later edit.
            if since is None or (edit and since > self._verdicts.edits.index(edit)):
                yield replace(problem, revision=edit.revision if edit else None)

    def _is_in_play(self, roll: Roll) -> bool:
        """Whether it was made after the opening, and by the last edit that can be read."""
        opening, last = self._read[0].time, self._read[-1].time
        return not (opening and last) or opening < roll.time <= last

    def _beyond_judging(self, account: Account, own: OwnLines) -> dict[str | None, int]:
        """The rolls that reverted play used, or that play which wasn't followed may have.

        Each has the place of the first edit with such play, or 0 if that was reverted.
        """
        verdicts, since = self._verdicts, dict[str | None, int]()
        for judgment in account.judgments():
            edit = verdicts.edits[judgment.place]
            unfollowed = edit.verdict == "undecided" or edit.revision in own.accepted_revisions
            if unfollowed or not covers(self._rolls, edit.time):
                since.update((roll.id, judgment.place) for roll in judgment.rolls)
            elif names := self._unexplained(edit):
                since.update((r.id, judgment.place) for r in judgment.rolls if r.name in names)
        status = verdicts.history.standing.status
        for number, step in enumerate(verdicts.steps, 1):
            if step.roll and status.get(number) in ("reverted", "overturned"):
                since[step.roll.id] = 0
        return since

    def _unexplained(self, edit: EditVerdict) -> set[str]:
        """The Meeples who moved in a foul edit with no move to tell it, as when out of turn."""
        actions = [self._verdicts.steps[number - 1].taken.action for number in edit.actions]
        seen = (a for a in actions if isinstance(a, Seen) and a.fact.endswith(".position"))
        movers = {action.meeple for action in actions if isinstance(action, Move)}
        return {name for line in seen for name in line.named()} - movers

    def _edit_of(self, action: int | None) -> EditVerdict | None:
        place = self._verdicts.steps[action - 1].revision if action else None
        return None if place is None else self._verdicts.edits[place]

    def _target(self, action: int) -> str:
        edit = self._edit_of(action)
        return f"revision:{edit.revision}" if edit else str(action)
