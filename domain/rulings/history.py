"""A game's whole past, and rulings as functions over it."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..action import Action
from ..entry import Entry
from ..errors import MalformedError, RefusedError
from ..events.taken import ActionTaken
from ..events.verdicts import ActionInserted, Ruled, substance
from ..rules.clerical import Assignment
from ..rules.decide import decide
from ..state import State
from ..unicode import casefold
from . import editions
from .actions import Revert, Ruling, edits_script, why_unchangeable
from .corrections import corrections
from .fallout import Fallout
from .rolls import renumbered
from .script import Script

CHECKPOINT_EVERY = 64


class History:
    """The entries so far and the state they lead to. `opening` is the state before the first."""

    def __init__(self, entries: Iterable[Entry] = (), opening: State | None = None) -> None:
        opening = opening or State()
        self.state = opening.copy()
        self.script = Script()
        self.entries, self.standing = self.script.entries, self.script.standing
        # States of the first pass, so that a ruling costs the reach of its effect, and not
        # the length of the game. The nth is after n * CHECKPOINT_EVERY actions.
        self._checkpoints = {0: opening}
        self._agreed: tuple[Entry, int | None] | None = None  # Of the ruling last decided.
        for entry in entries:
            self.add(entry)

    def decide(self, taken: ActionTaken, edition: int | None = None) -> Entry:
        """The entry that this action would be, if it were the next. Changes nothing.

        Unless an edition is named, the latest decides, and the oldest that agrees is stamped.
        """
        if taken.label and (number := self.script.labels.get(casefold(taken.label))):
            raise MalformedError(f"the label @{taken.label} is already on action {number}")
        if taken.action.cause != "ruling":
            events = decide(self.state, taken)
            if self.state.held and isinstance(taken.action, Assignment) and edition not in (1, 2):
                moved = renumbered(self.state, events)
                return Entry(self.state.action + 1, taken, events + moved, 3 if moved else 1)
            return Entry(self.state.action + 1, taken, events)
        ruling = taken.action
        assert isinstance(ruling, Ruling)
        fallout = self.fallout(ruling, edition)
        entry = Entry(self.state.action + 1, taken, fallout.events(), fallout.edition)
        if edition is None:
            entry = self._in_oldest_edition(ruling, entry)
        self._agreed = entry, fallout.agreed
        return entry

    def _in_oldest_edition(self, ruling: Ruling, entry: Entry) -> Entry:
        """The entry in the words of the oldest edition that agrees, so that digests stay."""
        for older in range(ruling.format, entry.edition):  # Each format came with that edition.
            with suppress(MalformedError, RefusedError):
                events = self.fallout(ruling, older).events()
                if list(map(substance, events)) == list(map(substance, entry.events)):
                    return Entry(entry.number, entry.taken, events, older)
        return entry

    def add(self, entry: Entry) -> None:
        self.state.advance(entry)
        self.script.add(entry)
        if entry.taken.action.cause == "ruling":
            self._drop_checkpoints(entry)

    def _drop_checkpoints(self, ruling: Entry) -> None:
        if not edits_script(ruling.taken.action):
            return
        touched = [e.action for e in ruling.events if isinstance(e, Ruled)]
        touched += [e.after for e in ruling.events if isinstance(e, ActionInserted)]
        first = min(map(self.script.place, touched), default=ruling.number)
        decided, agreed = self._agreed or (None, None)
        last = agreed if agreed and decided is ruling else ruling.number
        for index in range((first - 1) // CHECKPOINT_EVERY + 1, last // CHECKPOINT_EVERY + 1):
            self._checkpoints.pop(index, None)

    def action(self, number: int) -> Action:
        """An action as it now stands amended, or the one that a ruling inserted."""
        return self.script.worded(number).taken.action

    def amender(self, reference: int | str) -> str:
        """The Meeple who would take the replacement for that action."""
        number = self.script.number(reference)
        if bar := why_unchangeable(self.script, number):
            raise MalformedError(f"can't amend action {number}: {bar}")
        if (actor := self.script.actor(number)) is None:
            verb = self.action(number).verb
            raise MalformedError(f"action {number} ({verb}) has no Meeple to amend it for")
        return actor

    def unaffected_targets(self, entry: Entry) -> list[int]:
        """The actions that a ruling named to no effect, where that deserves a warning."""
        if not isinstance(ruling := entry.taken.action, Ruling):
            return []
        ruled = {event.action for event in entry.events if isinstance(event, Ruled)}
        return ruling.unaffected_targets(
            self.script.numbers(ruling.targets, self.state.rules), ruled
        )

    def late_ones_left(self, entry: Entry) -> list[int]:
        """The inserted actions that a revert's range or Turn takes in, and that still stand."""
        ruling, script = entry.taken.action, self.script
        if not isinstance(ruling, Revert):
            return []
        ruled = {event.action for event in entry.events if isinstance(event, Ruled)}
        named = script.numbers(ruling.targets, self.state.rules)
        return [n for n in named if script.place(n) != n and n not in ruled and script.in_play(n)]

    def can_revert(self, number: int) -> bool:
        return why_unchangeable(self.script, number) is None

    def fallout(self, ruling: Ruling, edition: int | None = None) -> Fallout:
        """What a ruling would do. Changes nothing."""
        script, kind = self.script, editions.edition(edition or editions.LATEST)
        asked = ruling.edit(script, self.state.rules)
        if not asked.actions:
            return kind(script, asked, self.state.copy(), self.state)
        touched = [asked.inserts_after] if asked.inserts_after else asked.actions
        after = min(map(script.place, touched))
        fallout = kind(script, asked, self._first_pass(after - 1), self.state)
        fallout.play(after - 1)
        if fallout.agreed is None and corrections(fallout.actual, self.state):
            raise RefusedError(
                "today's rules don't replay this log to its recorded state, so the ruling can't "
                "be worked out; `verify` shows where they differ, and `set` can correct by hand"
            )
        return fallout

    def cured(self) -> set[int]:
        """The open fouls that break no rule in the game as the rulings have left it."""
        fouls = {entry.number for entry, _ in self.as_ruled() if entry.foul}
        return {n for n, status in self.standing.status.items() if status == "open"} - fouls

    def as_ruled(self) -> Iterator[tuple[Entry, State]]:
        """The standing actions, decided afresh, each with the state just after it."""
        state = self._checkpoints[0].copy()
        return ((entry, state) for entry in self._play(state, 0, len(self.entries)))

    def _play(self, state: State, after: int, until: int) -> Iterator[Entry]:
        """Take the state through that part of the script."""
        script = self.script
        for number in script.order(after, until):
            if standing := script.in_play(number):
                state.action, state.now = number - 1, script.now(number, script.place(number))
                taken = script.played(standing, script.place(number), state)
                events = decide(state, taken)
                for event in events:
                    state.apply(event)
                yield Entry(number, taken, events)

    def _first_pass(self, until: int) -> State:
        """The state after that many actions, under today's rules and the rulings so far."""
        nearest = until // CHECKPOINT_EVERY
        while nearest not in self._checkpoints:
            nearest -= 1
        state = self._checkpoints[nearest].copy()
        for after in range(nearest * CHECKPOINT_EVERY, until, CHECKPOINT_EVERY):
            deque(self._play(state, after, min(after + CHECKPOINT_EVERY, until)), maxlen=0)
            if after + CHECKPOINT_EVERY <= until:
                self._checkpoints[after // CHECKPOINT_EVERY + 1] = state.copy()
        return state
