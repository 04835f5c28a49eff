"""What depended on an action: the script gone through twice, side by side."""

from collections.abc import Iterable

from msgspec import Struct

from .. import facts
from ..action import Action
from ..dice import HeldRoll
from ..errors import MalformedError
from ..events.base import Event, Value
from ..events.verdicts import ActionReverted, Breach, DebtFound, FoulRecorded
from ..rules.clerical import Assignment, Join, Rename, Seen
from ..rules.decide import decide
from ..rules.rounds import Round
from ..state import State
from ..words import spoken
from .corrections import corrections
from .edits import Edit
from .rolls import KeptRolls
from .script import Cue, Script

_OUT_OF_PLACE = ("turn.current", "round.early")


class Mask(Struct, frozen=True):
    """A later `set` that overwrites a fact which the ruling would have changed."""

    action: int
    fact: str
    was: Value
    would_be: Value


class Fallout:
    """One ruling at work: `first` is the script as it stands, and `second` as the ruling edits it.

    They stop where they agree again, at the action `agreed`, or else at the end of the game.
    """

    edition = 2

    def __init__(
        self, script: Script, edit: Edit, state: State, held: tuple[HeldRoll, ...]
    ) -> None:
        self.script, self.edit = script, edit
        self.first, self.second = state, state.copy()
        self.falls: dict[int, str] = {}
        self.owed: dict[int, str] = {}
        self.cured: list[int] = []
        self.masks: list[Mask] = []
        self.agreed: int | None = None
        self.reordered = False  # Whether the turn order came into it.
        self._rolls = KeptRolls(script, held)
        self._waiting = set(edit.cues)
        self._place = 0
        self._spliced: str | None = None  # Why every Turn from here on falls.
        self._superseded: str | None = None  # Why those taken since an overturned ruling do.

    def play(self, after: int) -> None:
        for number in self.script.order(after, inserting=self.edit.inserts_after):
            self._place = self.script.place(
                number if number <= len(self.script.entries) else self.edit.inserts_after or 0
            )
            self._step(number)
            self._waiting.discard(number)
            if self._is_over():
                self.agreed = self._place
                return

    def _is_over(self) -> bool:
        return (
            not (self._waiting or self._spliced or self._superseded) and self.first == self.second
        )

    def _step(self, number: int) -> None:
        first, second, order = self.first, self.second, self.first.order
        first.action = second.action = number - 1
        old = self.script.cue(number)
        new = self.edit.cues.get(number, old)
        before = decide(first, self.script.played(old, self._place, first)) if old else []
        if new is None:
            after = None
        elif new is old or self.edit.overturns:
            after = self._unless_it_falls(number, new, before)
        else:
            after = self._lawful(number, new)
        if after is None or new is not old:
            self._rolls.note(number, first.round, old, None if after is None else new)
        for event in before:
            first.apply(event)
        if old and after is None:
            self._leave_out(number, old.taken.action, first.order != order)
        elif new and after is not None:
            self._take(after)
            if self.edit.overturns and not old and isinstance(new.taken.action, Round):
                self._superseded = f"the round of action {number} is back, with its own Turns"

    def _take(self, events: list[Event]) -> None:
        for event in events:
            self.second.apply(event)

    def _leave_out(self, number: int, action: Action, changed_order: bool) -> None:
        self.reordered |= changed_order
        if isinstance(action, Round) and number == self.edit.overturns:
            self._superseded = splice(number)
        elif isinstance(action, Round):
            self._spliced = self._spliced or splice(number)

    def _lawful(self, number: int, cue: Cue) -> list[Event]:
        taken = self.script.played(cue, self._place, self.second)
        events = decide(self.second, taken)
        if breaches := _breaches(events):
            foul = FoulRecorded(self.second.round, taken.action.deed(), breaches)
            if after := self.edit.inserts_after:
                raise MalformedError(f"it would be a foul just after action {after}: {foul}")
            raise MalformedError(f"action {number} can't be amended to an illegal one: {foul}")
        return events

    def _unless_it_falls(self, number: int, cue: Cue, before: list[Event]) -> list[Event] | None:
        action = cue.taken.action
        older = number < (self.edit.overturns or 0)
        spliced = self._spliced or (None if older else self._superseded)
        if spliced and self._belongs_to_a_turn(action):
            self.falls[number] = spliced
            return None
        try:
            if self.edit.overturns and not (cue.worded or isinstance(action, Join | Rename)):
                self._check_joined(action)
            taken = self.script.played(cue, self._place, self.second)
            after = decide(self.second, taken)
        except MalformedError as error:  # An amendment or a Meeple that it needs is gone.
            if isinstance(action, Join | Rename):
                raise MalformedError(f"action {number} would not stand: {error}") from None
            self.falls[number] = str(error)
            return None
        action, was, now = taken.action, _breaches(before), _breaches(after)
        if older and (foul := self.script.entries[number - 1].foul):
            now = tuple(breach for breach in now if breach.rule not in foul.rules)
        new = tuple(breach for breach in now if all(breach.rule != b.rule for b in was))
        cured = bool(was) and not _breaches(after)
        reason = None if cue.upheld else _told(b for b in new if b.rule != "turn.owed")
        if not (reason or cue.upheld or older or (cured and self.edit.inserts_after)):
            reason = self._other_ground(action)
        if not reason and self._is_out_of_step():
            reason = _told(breach for breach in now if breach.rule in _OUT_OF_PLACE)
        if reason:
            self.falls[number] = reason
            return None
        self.owed.update((number, breach.reason) for breach in new if breach.rule == "turn.owed")
        if cured and self.script.standing.status.get(number) == "open":
            self.cured.append(number)
        if isinstance(action, Assignment) and (values := self._disagreement(action.fact)):
            self.masks.append(Mask(number, action.fact, *values))
        return after

    def _is_out_of_step(self) -> bool:
        self.reordered |= (differs := self.first.order != self.second.order)
        return differs

    def _check_joined(self, action: Action) -> None:
        if strangers := action.named().difference(self.second.meeples):
            raise MalformedError(f"{min(strangers)} has not joined")

    def _belongs_to_a_turn(self, action: Action) -> bool:
        verb = self.first.rules.verbs.get(action.verb) or self.second.rules.verbs.get(action.verb)
        return verb.of_the_turn if verb else isinstance(action, Round)

    def _other_ground(self, action: Action) -> str | None:
        """It is legal in both passes, but would not mean the same."""
        verb = self.first.rules.verbs.get(action.verb)
        if verb and verb.reads_last and action.actor:
            was, now = self.first.last(action.actor), self.second.last(action.actor)
            if was != now:
                return f"the Token last moved would be {now or 'none'}, not {was or 'none'}"
        if isinstance(action, Seen) and (values := self._disagreement(action.fact)):
            old, fresh = map(spoken, values)
            return f"{action.fact} would have been {fresh}, not {old}, when the tracker was read"
        return None

    def _disagreement(self, fact: str) -> tuple[Value, Value] | None:
        if not facts.exists(self.first, fact):
            return None
        was, now = facts.read(self.first, fact), facts.read(self.second, fact)
        return None if facts.agree(fact, was, now) else (was, now)

    def roll_events(self) -> list[Event]:
        return self._rolls.events()

    def events(self) -> list[Event]:
        """The ruling as events: what it undoes, then what that changes."""
        return [
            *self.edit.ruled,
            *(ActionReverted(number, reason) for number, reason in self.falls.items()),
            *(DebtFound(number, reason) for number, reason in self.owed.items()),
            *corrections(self.first, self.second),
            *self.roll_events(),
        ]


def splice(number: int) -> str:
    return f"without action {number} the turn order differs, so later Turns must be played again"


def _breaches(events: list[Event]) -> tuple[Breach, ...]:
    return events[0].breaches if events and type(events[0]) is FoulRecorded else ()


def _told(breaches: Iterable[Breach]) -> str:
    return "; and ".join(f"{breach.reason} ({breach.rule})" for breach in breaches)
