"""A game's whole past, and rulings as functions over it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ..action import Action
from ..entry import Entry
from ..errors import MalformedError, RefusedError, unknown
from ..events.base import Event
from ..events.taken import ActionTaken
from ..events.verdicts import FoulSettled, FoulUpheld, Ruled
from ..rules.clerical import Idle, Join, Unidle
from ..rules.decide import decide
from ..rules.editions import LATEST, Edition
from ..rules.verbs import End
from ..state import State
from .actions import Amend, Reference, Revert, Ruling, Uphold
from .fallout import Fallout, corrections
from .standing import Standing

CHECKPOINT_EVERY = 256


class History:
    """The entries so far and the state they lead to. `opening` is the state before the first."""

    def __init__(self, entries: Iterable[Entry] = (), opening: State | None = None) -> None:
        opening = opening or State()
        self.state = opening.copy()
        self.entries: list[Entry] = []
        self.standing = Standing()
        self._labels: dict[str, int] = {}
        # States of the first pass, so that a ruling costs the distance back to its
        # target, and not the length of the game. The nth is after n * CHECKPOINT_EVERY actions.
        self._checkpoints = [opening]
        for entry in entries:
            self.add(entry)

    def decide(self, taken: ActionTaken, edition: Edition = LATEST) -> Entry:
        """The entry that this action would be, if it were the next. Changes nothing."""
        if taken.label and (number := self._labels.get(taken.label.casefold())):
            raise MalformedError(f"the label @{taken.label} is already on action {number}")
        action = taken.action
        events = (
            self._rule(action) if action.cause == "ruling" else decide(self.state, taken, edition)
        )
        return Entry(self.state.action + 1, taken, events)

    def add(self, entry: Entry) -> None:
        self.state.advance(entry)
        self.entries.append(entry)
        self.standing.note(entry)
        taken = entry.taken
        if taken.label:
            self._labels[taken.label.casefold()] = entry.number
        if taken.action.cause == "ruling" and isinstance(taken.action, Revert | Amend):
            undone = (e.action for e in entry.events if isinstance(e, Ruled))
            first = min(undone, default=entry.number)
            del self._checkpoints[(first - 1) // CHECKPOINT_EVERY + 1 :]

    def number(self, reference: int | str) -> int:
        if isinstance(reference, str):
            if reference.casefold() not in self._labels:
                labels = (f"@{label}" for label in self._labels)
                raise MalformedError(unknown("label", f"@{reference}", labels))
            return self._labels[reference.casefold()]
        if not 1 <= reference <= len(self.entries):
            raise MalformedError(
                f"there is no earlier action {reference}: the game has {len(self.entries)} so far"
            )
        return reference

    def numbers(self, references: Iterable[Reference]) -> list[int]:
        named: set[int] = set()
        for reference in references:
            first, last = reference if isinstance(reference, tuple) else (reference, reference)
            named.update(range(self.number(first), self.number(last) + 1))
        return sorted(named)

    def action(self, number: int) -> Action:
        """An action as it now stands amended."""
        return self.standing.amended.get(number) or self.entries[number - 1].taken.action

    def amender(self, reference: int | str) -> str:
        """The Meeple who would take the replacement for that action."""
        number = self.number(reference)
        action = self.action(number)
        if action.actor is None:
            raise MalformedError(f"action {number} ({action.verb}) has no Meeple to amend it for")
        return action.actor

    def passed_over(self, entry: Entry) -> list[int]:
        """The actions that a ruling named to no effect, where that deserves a warning."""
        ruling = entry.taken.action
        ruled = {event.action for event in entry.events if isinstance(event, Ruled)}
        if not isinstance(ruling, Ruling) or (ruled and isinstance(ruling, Revert)):
            return []
        return [number for number in self.numbers(ruling.targets) if number not in ruled]

    def fallout(self, ruling: Revert | Amend) -> Fallout:
        """What a revert or an amendment would do. Changes nothing."""
        targets = self._targets(ruling)
        start = min(targets, default=len(self.entries) + 1)
        instead = ruling.instead if isinstance(ruling, Amend) else None
        fallout = Fallout(self._first_pass(start - 1), targets, instead)
        for entry, taken in self._standing(start - 1, len(self.entries)):
            fallout.step(entry, taken, self.standing.status.get(entry.number) == "upheld")
        if corrections(fallout.first, self.state):
            raise RefusedError(
                "today's rules don't replay this log to its recorded state, so the ruling can't "
                "be worked out; `verify` shows where they differ, and `set` can correct by hand"
            )
        return fallout

    def _rule(self, ruling: Action) -> list[Event]:
        assert isinstance(ruling, Ruling)
        if isinstance(ruling, Revert | Amend):
            return self.fallout(ruling).events()
        closed = FoulUpheld if isinstance(ruling, Uphold) else FoulSettled
        status = self.standing.status
        return [closed(n) for n in self.numbers(ruling.targets) if status.get(n) == "open"]

    def _targets(self, ruling: Revert | Amend) -> set[int]:
        for reference in ruling.targets:
            if isinstance(reference, tuple):
                continue
            number = self.number(reference)
            if bar := self._why_it_stays(number):
                raise MalformedError(f"can't {ruling.verb} action {number}: {bar}")
            if isinstance(ruling, Amend) and End in (
                type(self.action(number)),
                type(ruling.instead),
            ):
                raise MalformedError("amend can't replace an end or put one in; use revert")
        return {n for n in self.numbers(ruling.targets) if self.can_revert(n)}

    def can_revert(self, number: int) -> bool:
        return self._why_it_stays(number) is None

    def _why_it_stays(self, number: int) -> str | None:
        action = self.action(number)
        if isinstance(action, Join | Idle | Unidle | Ruling):
            return f"'{action.verb}' can't be undone"
        return "it is already reverted" if self.standing.status.get(number) == "reverted" else None

    def _standing(self, after: int, until: int) -> Iterator[tuple[Entry, ActionTaken]]:
        """The actions that count, each as amended."""
        status, amended = self.standing.status, self.standing.amended
        for entry in self.entries[after:until]:
            taken = entry.taken
            if isinstance(taken.action, Ruling) or status.get(entry.number) == "reverted":
                continue
            if entry.number in amended:
                taken = replace(taken, action=amended[entry.number])
            yield entry, taken

    def _first_pass(self, until: int) -> State:
        """The state after that many actions, under today's rules and the rulings so far."""
        nearest = min(until // CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        state = self._checkpoints[nearest].copy()
        for after in range(nearest * CHECKPOINT_EVERY, until, CHECKPOINT_EVERY):
            for entry, taken in self._standing(after, min(after + CHECKPOINT_EVERY, until)):
                state.action = entry.number - 1
                for event in decide(state, taken):
                    state.apply(event)
            if after + CHECKPOINT_EVERY <= until:
                self._checkpoints.append(state.copy())
        return state
