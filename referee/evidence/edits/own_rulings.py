"""The referee's rulings from `--with`. They name edits, and wait for the page to carry them out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ....domain import facts
from ....domain.action import Action
from ....domain.entry import Entry
from ....domain.errors import MalformedError
from ....domain.events.verdicts import ActionInserted, Ruled
from ....domain.notation.names import Roster
from ....domain.rules.meeple_action import MeepleAction
from ....domain.rulings.actions import Amend
from ....domain.rulings.editions import LATEST
from ....domain.transcript.reader import Reader
from ....domain.words import counted
from ....projections.changes import Change, diff
from ..search.edit import Edit
from ..search.explain import Readings
from ..search.readings import Reading, Step
from .account import Account
from .own_lines import OwnRuling
from .transcript import Transcript


class Waiting(NamedTuple):
    """A pending ruling, and what it would change after those before it."""

    ruling: OwnRuling
    changes: list[Change]
    actions: list[int]  # Those that it rules on, or that fall with them.


class Rulings:
    """Turns rulings on edits into rulings on actions. `places` are the revisions' so far, by id.

    Each round in which it looks for rulings that are due is added to `rounds`.
    """

    def __init__(
        self,
        rulings: Sequence[OwnRuling],
        transcript: Transcript,
        places: Mapping[int, int],
        rounds: set[int],
    ) -> None:
        self._rulings, self._transcript, self._places = rulings, transcript, places
        self._rounds = rounds

    def pending(self, account: Account) -> Iterator[Waiting]:
        """The rulings that can be made now. One that can't be read or made raises its error."""
        reading = account.readings.best
        for ruling in self._due(account):
            with ruling.placed():
                if entry := self.decided(ruling, reading):
                    before = reading.state
                    reading = self._transcript.ruled(reading, Step(None, entry.taken))
                    actions = [event.action for event in entry.events if isinstance(event, Ruled)]
                    yield Waiting(ruling, diff(before, reading.state).changes, actions)

    def applied(self, reading: Reading, rulings: Iterable[OwnRuling], edit: Edit) -> Reading | None:
        """The reading with those rulings written in that edit, if it can take them."""
        with suppress(MalformedError):
            for ruling in rulings:
                if entry := self.decided(ruling, reading):
                    step = Step(edit.place, replace(entry.taken, time=edit.time), own=ruling.where)
                    reading = self._transcript.ruled(reading, step)
            return reading
        return None

    def without_waiting(self, account: Account, edit: Edit) -> Account:
        """Write the rulings that would change nothing on the page, and so need no edit."""
        shown = account.page.facts if account.page else {}
        for ruling in self._due(account):
            best = account.readings.best
            with ruling.placed():
                entry = self.decided(ruling, best)
                after = self._transcript.ruled(best, Step(None, entry.taken)) if entry else best
            changes = facts.differences(best.state, after.state)
            if any(name in shown and not facts.agree(name, a, b) for name, a, b in changes):
                continue
            readings = account.readings
            if entry:
                ruled = (self.applied(r, [ruling], edit) for r in readings.widened.found)
                readings = Readings(tuple(filter(None, ruled)))
            done = account.rulings_done | {ruling}
            account = replace(account, readings=readings, rulings_done=done)
        return account

    def _due(self, account: Account) -> list[OwnRuling]:
        self._rounds.add(account.state.round)
        waiting = (ruling for ruling in self._rulings if ruling not in account.rulings_done)
        return [ruling for ruling in waiting if self._is_due(ruling, account)]

    def _is_due(self, ruling: OwnRuling, account: Account) -> bool:
        """Whether what it names has been played."""
        latest = account.judgment.place if account.judgment else -1
        if any(self._places.get(id, latest + 1) > latest for id in ruling.revisions):
            return False
        return all(self._has_ended(account, *turn) for turn in ruling.turns)

    def _has_ended(self, account: Account, round: int, meeple: str) -> bool:
        state = account.state
        return state.round > round or (
            state.round == round and not Roster(state.order).find(meeple)
        )

    def decided(self, ruling: OwnRuling, reading: Reading) -> Entry | None:
        """The ruling with actions' numbers. None if the edits that it names leave it nothing."""
        history, errors = self._transcript.of(reading).history, []
        for line in self._spellings(ruling):
            try:
                taken = Reader(history.state, history.amender).read(line)
                assert taken
                entry = history.decide(taken, LATEST)
            except MalformedError as error:
                errors.append(error)
                continue
            acts = any(isinstance(event, Ruled | ActionInserted) for event in entry.events)
            return entry if acts else None
        if errors:
            raise errors[0]
        return None

    def _spellings(self, ruling: OwnRuling) -> Iterator[str]:
        """The line with each choice of numbers for the edits that it names, best first."""
        if not ruling.revisions:
            yield ruling.text
            return
        history = self._transcript.history
        actions = {id: self._transcript.actions_of(self._places[id]) for id in ruling.revisions}
        first = actions[ruling.revisions[0]]
        if ruling.verb == "insert":
            places = [n for n in first if history.entries[n - 1].taken.cause != "ruling"]
            choices = [*reversed(places), first[0] - 1] if first else []
        elif ruling.verb == "amend":
            choices = self._amendable(ruling, first)
        else:
            named = {id: self._fouls(numbers) or numbers for id, numbers in actions.items()}
            standing = {
                id: [n for n in numbers if ruling.verb != "revert" or history.can_revert(n)]
                for id, numbers in named.items()
            }
            if any(standing.values()):
                yield ruling.naming(standing)
            return
        for number in choices:
            yield ruling.naming(dict.fromkeys(actions, (number,)))

    def _fouls(self, numbers: Iterable[int]) -> list[int]:
        entries, steps = self._transcript.history.entries, self._transcript.steps
        return [n for n in numbers if entries[n - 1].foul and not steps[n - 1].excused]

    def _amendable(self, ruling: OwnRuling, numbers: list[int]) -> list[int]:
        """The edit's one foul, or else its one action with the same verb and Token."""
        history, fouls, alike = self._transcript.history, self._fouls(numbers), []
        numbers = [number for number in numbers if history.can_revert(number)]
        for number in numbers:
            with suppress(MalformedError):
                line = ruling.naming(dict.fromkeys(ruling.revisions, (number,)))
                taken = Reader(history.state, history.amender).read(line)
                old, new = history.action(number), taken and taken.action
                assert isinstance(new, Amend)
                if _verb_and_token(old) == _verb_and_token(new.instead):
                    alike.append(number)
        only_foul = [n for n in fouls if n in numbers] if len(fouls) == 1 else []
        if only_foul and (history.action(fouls[0]).actor or not alike):
            return only_foul
        if len(alike) == 1 or not numbers:
            return alike
        raise MalformedError(
            f"revision {ruling.revisions[0]} has {counted(len(alike), 'action')} with that verb "
            "and Token, and no single foul, so it isn't clear what to amend; revert it instead"
        )


def _verb_and_token(action: Action) -> tuple[str, object]:
    return action.verb, isinstance(action, MeepleAction) and action.own_token()
