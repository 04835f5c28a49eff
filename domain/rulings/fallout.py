"""What depended on an action: the log gone through twice, side by side."""

from collections.abc import Set as AbstractSet

from msgspec import Struct
from msgspec.structs import replace

from .. import facts
from ..action import Action
from ..dice import HeldRoll
from ..entry import Entry
from ..errors import MalformedError
from ..events.base import Event, Value
from ..events.meeple import ColourDayFreed, ColourDayUsed
from ..events.table import AmendmentWithdrawn, PenaltyClockSet, RollHeld, TurnBegan, TurnRestored
from ..events.taken import ActionTaken
from ..events.verdicts import ActionAmended, ActionReverted, Breach, DebtFound, FoulRecorded
from ..rules.clerical import Assignment, Seen
from ..rules.decide import decide
from ..rules.rounds import Round
from ..rules.verbs import Cattack
from ..state import State
from ..words import spoken


class Mask(Struct, frozen=True):
    """A later `set` that overwrites a fact which the ruling would have changed."""

    action: int
    fact: str
    was: Value
    would_be: Value


class Fallout:
    """One revert or amendment at work: `first` is the log as it stands, `second` with it."""

    def __init__(self, state: State, targets: AbstractSet[int], instead: Action | None) -> None:
        self.targets = targets
        self.instead = instead
        self.first = state
        self.second = state.copy()
        self.falls: dict[int, str] = {}
        self.owed: dict[int, str] = {}
        self.masks: list[Mask] = []
        self._held: list[HeldRoll] = []
        self._spliced_at: int | None = None

    def step(self, entry: Entry, taken: ActionTaken, upheld: bool) -> None:
        """Take one standing action through both passes. `taken` is it as amended so far."""
        number, order = entry.number, self.first.order
        self.first.action = self.second.action = number - 1
        before = decide(self.first, taken)
        after: list[Event] | None = None
        if number not in self.targets:
            after = self._unless_it_falls(number, taken, before, upheld)
        elif self.instead is not None:
            after = self._amended(number, replace(taken, action=self.instead))
        for event in before:
            self.first.apply(event)
        if after is None:
            self._leave_out(entry, taken.action, changed_order=self.first.order != order)
            return
        for event in after:
            self.second.apply(event)
            if type(event) is TurnBegan:
                self._held.clear()  # Only the dice of the Turn under way come back.

    def _amended(self, number: int, taken: ActionTaken) -> list[Event]:
        if isinstance(taken.action, Cattack) and taken.action.victim not in self.second.meeples:
            raise MalformedError(f"{taken.action.victim} had not joined at action {number}")
        events = decide(self.second, taken)
        if breaches := _breaches(events):
            foul = FoulRecorded(self.second.round, taken.action.deed(), breaches)
            raise MalformedError(f"action {number} can't be amended to an illegal one: {foul}")
        return events

    def _unless_it_falls(
        self, number: int, taken: ActionTaken, before: list[Event], upheld: bool
    ) -> list[Event] | None:
        action = taken.action
        if self._spliced_at and self._belongs_to_a_turn(action):
            self.falls[number] = (
                f"without action {self._spliced_at} the turn order differs, "
                "so later Turns must be played again"
            )
            return None
        try:
            after = decide(self.second, taken)
        except MalformedError as error:  # An amendment that it needs is gone.
            self.falls[number] = str(error)
            return None
        new = _breaches(after)
        if new:
            old = {breach.rule for breach in _breaches(before)}
            new = tuple(breach for breach in new if breach.rule not in old)
        if not upheld and (reason := self._reason_to_fall(action, new)):
            self.falls[number] = reason
            return None
        for breach in new:
            if breach.rule == "turn.owed":
                self.owed[number] = breach.reason
        if isinstance(action, Assignment) and (values := self._disagreement(action.fact)):
            self.masks.append(Mask(number, action.fact, *values))
        return after

    def _belongs_to_a_turn(self, action: Action) -> bool:
        verb = self.first.rules.verbs.get(action.verb)
        return verb.listed if verb else isinstance(action, Round)

    def _reason_to_fall(self, action: Action, new: tuple[Breach, ...]) -> str | None:
        if new and (broken := [f"{b.reason} ({b.rule})" for b in new if b.rule != "turn.owed"]):
            return "; and ".join(broken)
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
        was, now = facts.read(self.first, fact), facts.read(self.second, fact)
        return None if facts.agree(fact, was, now) else (was, now)

    def _leave_out(self, entry: Entry, action: Action, changed_order: bool) -> None:
        if self._spliced_at is None and (changed_order or isinstance(action, Round)):
            self._spliced_at = entry.number
        if entry.taken.source == "here":
            self._held += entry.taken.action.rolls()

    def events(self) -> list[Event]:
        """The ruling as events: what it undoes, then what that changes."""
        ruled: list[Event] = [
            ActionAmended(number) if self.instead else ActionReverted(number, None)
            for number in sorted(self.targets)
        ]
        return [
            *ruled,
            *(ActionReverted(number, reason) for number, reason in self.falls.items()),
            *(DebtFound(number, reason) for number, reason in self.owed.items()),
            *corrections(self.first, self.second),
            *map(RollHeld, self._held),
        ]


def corrections(state: State, goal: State) -> list[Event]:
    """The events that bring one state to another of the same Meeples, clocks and Turn included."""
    events = _reenactments(state, goal)
    state = state.after(events)
    changes = facts.differences(state, goal)
    events += [facts.correction(state, name, value) for name, _, value in changes]
    if (turn := goal.turn) != state.turn:
        events.append(TurnRestored(turn.phase, turn.used, turn.last, turn.began))
    if goal.last_penalty != state.last_penalty:
        events.append(PenaltyClockSet(goal.last_penalty))
    for name, meeple in state.meeples.items():
        used, wanted = meeple.coloured_on, goal.meeples[name].coloured_on
        events += [ColourDayFreed(name, day) for day in sorted(used - wanted)]
        events += [ColourDayUsed(name, day) for day in sorted(wanted - used)]
    return events


def _reenactments(state: State, goal: State) -> list[Event]:
    """Amendments lie on one another, so all are taken off down to the first that differs."""
    old, new = state.rules.enactments, goal.rules.enactments
    if old == new:
        return []
    same = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
        min(len(old), len(new)),
    )
    gone = [
        name
        for name in facts.every_name(state)
        if goal.rules.values.get((t := state.rules.fact(name).tracked).name) != t
    ]
    return [
        *(facts.correction(state, name, None) for name in gone),
        *(AmendmentWithdrawn(enactment.name) for enactment in reversed(old[same:])),
        *new[same:],
    ]


def _breaches(events: list[Event]) -> tuple[Breach, ...]:
    return events[0].breaches if events and type(events[0]) is FoulRecorded else ()
