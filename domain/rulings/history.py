"""A game's whole past, and rulings as functions over it."""

from collections.abc import Iterable

from ..action import Action
from ..entry import Entry
from ..errors import MalformedError, RefusedError
from ..events.base import Event
from ..events.taken import ActionTaken
from ..events.verdicts import ActionInserted, FoulRecorded, Ruled, substance
from ..rules.decide import decide
from ..state import State
from . import editions
from .actions import EDITING, Insert, Revert, Ruling
from .corrections import corrections
from .edits import edit, why_it_stays
from .fallout import Fallout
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
        if taken.label and (number := self.script.labels.get(taken.label.casefold())):
            raise MalformedError(f"the label @{taken.label} is already on action {number}")
        if taken.action.cause != "ruling":
            return Entry(self.state.action + 1, taken, decide(self.state, taken))
        ruling = taken.action
        assert isinstance(ruling, Ruling)
        fallout = self.fallout(ruling, edition)
        events, stamp = fallout.events(), fallout.edition
        if edition is None and ruling.format == 1:
            events, stamp = self._oldest(ruling, fallout, events)
        entry = Entry(self.state.action + 1, taken, events, stamp)
        self._agreed = entry, fallout.agreed
        return entry

    def _oldest(
        self, ruling: Ruling, fallout: Fallout, events: list[Event]
    ) -> tuple[list[Event], int]:
        """Where edition 1 agrees, its very words are kept, and so are the digests."""
        if not (fallout.reordered or fallout.roll_events()):
            return events, 1
        older = self.fallout(ruling, 1).events()
        agrees = list(map(substance, older)) == list(map(substance, events))
        return (older, 1) if agrees else (events, fallout.edition)

    def add(self, entry: Entry) -> None:
        self.state.advance(entry)
        self.script.add(entry)
        if entry.taken.action.cause == "ruling":
            self._drop_checkpoints(entry)

    def _drop_checkpoints(self, ruling: Entry) -> None:
        if not isinstance(ruling.taken.action, EDITING):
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
        if bar := why_it_stays(self.script, number):
            raise MalformedError(f"can't amend action {number}: {bar}")
        if (actor := self.script.actor(number)) is None:
            verb = self.action(number).verb
            raise MalformedError(f"action {number} ({verb}) has no Meeple to amend it for")
        return actor

    def passed_over(self, entry: Entry) -> list[int]:
        """The actions that a ruling named to no effect, where that deserves a warning."""
        ruling = entry.taken.action
        ruled = {event.action for event in entry.events if isinstance(event, Ruled)}
        if not isinstance(ruling, Ruling) or isinstance(ruling, Insert):
            return []
        if ruled and isinstance(ruling, Revert):
            return []
        named = self.script.numbers(ruling.targets, self.state.rules)
        return [number for number in named if number not in ruled]

    def late_ones_left(self, entry: Entry) -> list[int]:
        """The inserted actions that a revert's range or Turn takes in, and that still stand."""
        ruling, script = entry.taken.action, self.script
        if not isinstance(ruling, Revert):
            return []
        ruled = {event.action for event in entry.events if isinstance(event, Ruled)}
        named = script.numbers(ruling.targets, self.state.rules)
        return [n for n in named if script.place(n) != n and n not in ruled and script.cue(n)]

    def can_revert(self, number: int) -> bool:
        return why_it_stays(self.script, number) is None

    def fallout(self, ruling: Ruling, edition: int | None = None) -> Fallout:
        """What a ruling would do. Changes nothing."""
        script, kind = self.script, editions.edition(edition or editions.LATEST)
        asked = edit(script, ruling, self.state.rules)
        if not asked.cues:
            return kind(script, asked, self.state.copy(), self.state.held)
        after = min(map(script.place, [asked.inserts_after] if asked.inserts_after else asked.cues))
        fallout = kind(script, asked, self._first_pass(after - 1), self.state.held)
        fallout.play(after - 1)
        if fallout.agreed is None and corrections(fallout.first, self.state):
            raise RefusedError(
                "today's rules don't replay this log to its recorded state, so the ruling can't "
                "be worked out; `verify` shows where they differ, and `set` can correct by hand"
            )
        return fallout

    def cured(self) -> set[int]:
        """The open fouls that break no rule in the game as the rulings have left it."""
        fouls = self._play(self._checkpoints[0].copy(), 0, len(self.entries))
        return {n for n, status in self.standing.status.items() if status == "open"} - fouls

    def _play(self, state: State, after: int, until: int) -> set[int]:
        """Take the state through that part of the script. Returns those that were fouls."""
        script, fouls = self.script, set()
        for number in script.order(after, until):
            if cue := script.cue(number):
                state.action = number - 1
                for event in decide(state, script.played(cue, script.place(number), state)):
                    state.apply(event)
                    if type(event) is FoulRecorded:
                        fouls.add(number)
        return fouls

    def _first_pass(self, until: int) -> State:
        """The state after that many actions, under today's rules and the rulings so far."""
        nearest = until // CHECKPOINT_EVERY
        while nearest not in self._checkpoints:
            nearest -= 1
        state = self._checkpoints[nearest].copy()
        for after in range(nearest * CHECKPOINT_EVERY, until, CHECKPOINT_EVERY):
            self._play(state, after, min(after + CHECKPOINT_EVERY, until))
            if after + CHECKPOINT_EVERY <= until:
                self._checkpoints[after // CHECKPOINT_EVERY + 1] = state.copy()
        return state
