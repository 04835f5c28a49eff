"""Works out what a ruling changes, by playing the script with and without it, side by side."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from .. import facts
from ..action import Action
from ..dice import HeldRoll
from ..errors import MalformedError
from ..events.base import Event, Value
from ..events.verdicts import ActionReverted, Breach, DebtFound, FoulRecorded
from ..rules.clerical import Assignment, Join, Rename, Seen
from ..rules.decide import decide
from ..rules.findings import foul_text
from ..rules.rounds import Round
from ..state import State
from ..words import spoken
from .corrections import corrections
from .rolls import KeptRolls, holding
from .script import Script, ScriptChange, StandingAction

_OUT_OF_PLACE = ("turn.current", "round.early")


class Mask(Struct, frozen=True):
    """A later `set` that overwrites a fact which the ruling would have changed."""

    action: int
    fact: str
    was: Value
    would_be: Value


class Fallout:
    """One ruling at work: `actual` is the script as it stands, and `ruled` as the ruling edits it.

    They stop where they agree again, at the action `agreed`, or else at the end of the game.
    """

    edition = 3

    def __init__(self, script: Script, edit: ScriptChange, state: State, now: State) -> None:
        """`state` is where the passes begin, and `now` is the end of the game."""
        self.script, self.edit, self._now = script, edit, now
        self.actual, self.ruled = state, state.copy()
        self.falls: dict[int, str] = {}
        self.owed: dict[int, str] = {}
        self.cured: list[int] = []
        self.masks: list[Mask] = []
        self.agreed: int | None = None
        self._rolls = KeptRolls(script, now.held)
        self._waiting = set(edit.actions)
        self._place = 0
        self._turns_fall: str | None = None  # Why every Turn from here on falls.
        self._superseded: str | None = None  # Why those taken since an overturned ruling do.

    def play(self, after: int) -> None:
        for number in self.script.order(after, inserting=self.edit.inserts_after):
            self._place = self._place_of(number)
            self._step(number)
            self._waiting.discard(number)
            if self._is_over():
                self.agreed = self._place
                return

    def _place_of(self, number: int) -> int:
        is_new = number > len(self.script.entries)
        return self.script.place(self.edit.inserts_after or 0 if is_new else number)

    def _is_over(self) -> bool:
        return (
            not (self._waiting or self._turns_fall or self._superseded)
            and self.actual == self.ruled
        )

    def _step(self, number: int) -> None:
        actual, ruled, order = self.actual, self.ruled, self.actual.order
        actual.action = ruled.action = number - 1
        actual.now = ruled.now = self.script.now(number, self._place)
        old = self.script.in_play(number)
        new = self.edit.actions.get(number, old)
        before = decide(actual, self.script.played(old, self._place, actual)) if old else []
        if new is None:
            after = None
        elif new is old or self.edit.overturns:
            after = self._unless_it_falls(number, new, before)
        else:
            after = self._lawful(number, new)
        if after is None or new is not old:
            self._rolls.note(number, actual.round, old, None if after is None else new)
        for event in before:
            actual.apply(event)
        if old and after is None:
            self._leave_out(number, old.taken.action, actual.order != order)
        elif new and after is not None:
            self._take(after)
            if self.edit.overturns and not old and isinstance(new.taken.action, Round):
                self._superseded = f"the round of action {number} is back, with its own Turns"

    def _take(self, events: list[Event]) -> None:
        for event in events:
            self.ruled.apply(event)

    def _leave_out(self, number: int, action: Action, changed_order: bool) -> None:
        if isinstance(action, Round) and number == self.edit.overturns:
            self._superseded = order_differs(number)
        elif isinstance(action, Round):
            self._turns_fall = self._turns_fall or order_differs(number)

    def _lawful(self, number: int, standing: StandingAction) -> list[Event]:
        taken = self.script.played(standing, self._place, self.ruled)
        events = decide(self.ruled, taken)
        if breaches := _breaches(events):
            foul = foul_text(FoulRecorded(self.ruled.round, taken.action.deed(), breaches))
            if after := self.edit.inserts_after:
                raise MalformedError(f"it would be a foul just after action {after}: {foul}")
            raise MalformedError(f"action {number} can't be amended to an illegal one: {foul}")
        return events

    def _unless_it_falls(
        self, number: int, standing: StandingAction, before: list[Event]
    ) -> list[Event] | None:
        action = standing.taken.action
        older = number < (self.edit.overturns or 0)
        turns_fall = self._turns_fall or (None if older else self._superseded)
        if turns_fall and self._belongs_to_a_turn(action):
            self.falls[number] = turns_fall
            return None
        try:
            if self.edit.overturns and not (standing.worded or isinstance(action, Join | Rename)):
                self._check_joined(action)
            taken = self.script.played(standing, self._place, self.ruled)
            after = decide(self.ruled, taken)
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
        reason = None if standing.upheld else _reasons(b for b in new if b.rule != "turn.owed")
        if not (reason or standing.upheld or older or (cured and self.edit.inserts_after)):
            reason = self._other_ground(action)
        if not reason and self._is_out_of_step():
            reason = _reasons(breach for breach in now if breach.rule in _OUT_OF_PLACE)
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
        return self.actual.order != self.ruled.order

    def _check_joined(self, action: Action) -> None:
        if strangers := self._named(action).difference(self.ruled.meeples):
            raise MalformedError(f"{min(strangers)} has not joined")

    def _named(self, action: Action) -> set[str]:
        return action.named()

    def _belongs_to_a_turn(self, action: Action) -> bool:
        verb = self.actual.rules.verbs.get(action.verb) or self.ruled.rules.verbs.get(action.verb)
        return verb.of_the_turn if verb else isinstance(action, Round)

    def _other_ground(self, action: Action) -> str | None:
        """Why an action that is legal in both passes would not mean the same, if it wouldn't."""
        verb = self.actual.rules.verbs.get(action.verb)
        if verb and verb.reads_last and action.actor:
            was, now = self.actual.last(action.actor), self.ruled.last(action.actor)
            if was != now:
                return f"the Token last moved would be {now or 'none'}, not {was or 'none'}"
        if isinstance(action, Seen) and (values := self._disagreement(action.fact)):
            old, fresh = map(spoken, values)
            return f"{action.fact} would have been {fresh}, not {old}, when the tracker was read"
        return None

    def _disagreement(self, fact: str) -> tuple[Value, Value] | None:
        if not facts.exists(self.actual, fact):
            return None
        was, now = facts.read(self.actual, fact), facts.read(self.ruled, fact)
        return None if facts.agree(fact, was, now) else (was, now)

    def roll_events(self) -> list[Event]:
        held = self._rolls.after_ruling(lambda roll: (roll.action, roll.meeple, roll.purpose))
        return holding(self._now.held, self._in_their_rounds(held) if held else ())

    def _in_their_rounds(self, held: list[HeldRoll]) -> Iterator[HeldRoll]:
        """Each roll with the number that its round has, or will have, after the ruling."""
        script, actions = self.script, self.edit.actions
        rounds = {n for n in script.rounds if n not in actions}
        rounds |= {
            n
            for n, standing in actions.items()
            if standing and isinstance(standing.taken.action, Round)
        }
        places = sorted(map(self._place_of, rounds.difference(self.falls)))
        start = self._now.round + self.ruled.round - self.actual.round - len(places)
        for roll in held:
            if roll.action is None:  # Edition 1 holds it, until its Meeple's Turn ends.
                yield roll
            else:  # A round that was left out may be retaken, and one that was inserted counts.
                nth = max(script.rounds_before[roll.action], bisect_left(places, roll.action))
                yield replace(roll, round=start + nth)

    def events(self) -> list[Event]:
        """The ruling as events: what it undoes, then what that changes."""
        return [
            *self.edit.ruled,
            *(ActionReverted(number, reason) for number, reason in self.falls.items()),
            *(DebtFound(number, reason) for number, reason in self.owed.items()),
            *corrections(self.actual, self.ruled),
            *self.roll_events(),
        ]


def order_differs(number: int) -> str:
    return f"without action {number} the turn order differs, so later Turns must be played again"


def _breaches(events: list[Event]) -> tuple[Breach, ...]:
    return events[0].breaches if events and type(events[0]) is FoulRecorded else ()


def _reasons(breaches: Iterable[Breach]) -> str:
    return "; and ".join(f"{breach.reason} ({breach.rule})" for breach in breaches)
