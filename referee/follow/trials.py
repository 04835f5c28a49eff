"""What the referee's lines would do to a followed game, within a bound on the work."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ...domain.errors import MalformedError, RefusedError
from ...domain.rules.decide import owed
from ...domain.rules.ruleset import LAST_PHASE
from ...domain.rulings.actions import Revert, Ruling, edits_script
from ...domain.transcript import writer
from ..evidence.dice.roller import with_rolls
from ..evidence.edits.own_lines import OwnLines
from ..evidence.reconstruction import Reconstructor
from ..evidence.verdicts import EditVerdict
from ..review.impact import Impact, impact

WORK = 30_000  # Actions to play again, over all the trials of one run.
_FIXED_WORK = 100  # What any trial costs, in actions.
_READ_PER_PLAYED = 10  # Reading a recorded action is so much cheaper than playing it again.


class Trials:
    """A trial replays the game from the edit that it is about. Once WORK is spent, it is None."""

    def __init__(self, reconstructor: Reconstructor) -> None:
        self._reconstructor, self._verdicts = reconstructor, reconstructor.verdicts
        self._history, self._work = self._verdicts.history, WORK

    def of_reverting(self, actions: Sequence[int]) -> Impact | None:
        if not (actions and self._affords(self._replay(actions[0]))):
            return None
        with suppress(MalformedError, RefusedError):
            return impact(self._history, Revert(tuple(actions)))
        return None

    def of_line(self, line: str, edit: EditVerdict) -> Impact | None:
        """A ruling on that edit, read as the referee's lines are. None too if it can't be made."""
        if not self._affords(2 * self._replay(edit.actions[0])):
            return None
        rulings, account = self._reconstructor.inquiry.rulings, self._reconstructor.account
        with suppress(MalformedError, RefusedError):
            (ruling,) = OwnLines(line, "", str, lambda _: None).rulings
            if entry := rulings.decided(ruling, account.readings.best):
                assert isinstance(entry.taken.action, Ruling)
                return impact(self._history, entry.taken.action)
        return None

    def of_paying(self, foul: int, edit: EditVerdict) -> tuple[str, Impact] | None:
        """The `insert` that cures a skipped action, if one will do and its dice are known."""
        if not self._affords(foul // _READ_PER_PLAYED):
            return None
        for line in self._payments(foul, edit):
            if (tried := self.of_line(line, edit)) and foul in tried.cured:
                return line, tried
        return None

    @cached_property
    def cured(self) -> set[int]:
        """The open fouls that rulings have made legal."""
        history = self._history
        fouls = (n for n, status in history.standing.status.items() if status == "open")
        since = history.entries[min(fouls, default=len(history.entries)) :]
        ruled = any(edits_script(entry.taken.action) for entry in since)
        return history.cured() if ruled else set()

    def _payments(self, foul: int, edit: EditVerdict) -> Iterator[str]:
        account = self._reconstructor.account
        transcript = self._reconstructor.inquiry.transcript.of(account.readings.best)
        state, skipping = transcript.state_before(foul), self._history.action(foul)
        if state.current is None or skipping.verb not in state.rules.verbs:
            return
        place, used = transcript.steps[foul - 1].revision, transcript.rolls_in_use()
        offered = next(
            judgment.rolls for judgment in account.judgments() if judgment.place == place
        )
        spare = [roll for roll in offered if roll.id not in used]
        phase = state.rules.verbs[skipping.verb].phase or LAST_PHASE
        insert = f"insert revision:{edit.revision}"
        for debt in owed(state, state.meeples[state.current], phase, edit.time):
            if not debt.unrolled:
                yield f"{insert} {writer.text(debt)}"
            elif first := next(with_rolls(debt, spare), None):
                yield f"{insert} {writer.text(first[0])} -- roll #{first[1].id}"

    def _replay(self, since: int) -> int:
        return len(self._history.entries) - since + _FIXED_WORK

    def _affords(self, cost: int) -> bool:
        if cost > self._work:
            return False
        self._work -= cost
        return True
