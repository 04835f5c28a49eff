"""The actions of a game that rest on a roll, each as the rulings have left it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from ..domain.action import Action
from ..domain.entry import Entry
from ..domain.events.taken import ActionTaken
from ..domain.events.verdicts import ActionAmended, ActionRestored, ActionReverted, RulingOverturned
from ..domain.rules.amendments.enacted import Enacted
from ..domain.rules.rounds import Round
from ..domain.rules.verbs import Colour, Draw, Move
from ..domain.rulings.actions import Amend, Insert
from ..domain.state import State, replay
from .citations import dice_assumed, rolls_cited
from .rulings import inserted_after
from .seats import Seats

Rolled = Move | Draw | Colour | Round | Enacted


class Throw(Struct):
    """`faces` are its Meeple's dice at the time, and `retakes` is a reverted action's number."""

    number: int
    action: Rolled
    round: int
    seat: str
    faces: str
    time: datetime | None
    cites: tuple[str, ...] = ()
    assumed: bool = False
    here: bool = False
    reverted: bool = False
    retakes: int | None = None

    @property
    def occasion(self) -> tuple[object, ...]:
        """What an action and its retake have in common."""
        action = self.action
        if isinstance(action, Enacted):
            return self.round, self.seat, action.use()
        subject = action.token if isinstance(action, Move) else getattr(action, "square", None)
        return self.round, self.seat, action.verb, subject


class Throws(Struct, frozen=True):
    throws: list[Throw]
    state: State  # After the last action.
    several: list[Throw]  # Of enacted verbs with more dice than one pair, which `throws` lacks.
    seats: Seats

    @property
    def names(self) -> list[str]:
        """The Meeples' names, former ones too."""
        return list(dict.fromkeys([*self.state.meeples, *self.seats.keys]))


class _Tally:
    """The throws so far, by their actions' numbers."""

    def __init__(self) -> None:
        self.found: dict[int, Throw] = {}
        self.seats = Seats()
        # Any Meeple's action may be amended into one that rolls: its round, seat and dice.
        self._circumstances: dict[int, tuple[int, str, str]] = {}
        self._awaited: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
        self._replaced: dict[tuple[int, int], Throw | None] = {}  # By an `amend` and its target.

    def note(self, entry: Entry, state: State) -> None:
        number, taken = entry.number, entry.taken
        action, round = taken.action, state.round
        self.seats.follow(entry)
        if isinstance(action, Insert) and (after := inserted_after(entry)):
            taken, action = replace(taken, time=action.time), action.line
            round = self._circumstances[after][0] + isinstance(action, Round)
        self._circumstances[number] = round, *self._roller(action, state)
        if _rests_on_a_roll(action):
            throw = self.found[number] = _throw(number, action, taken, *self._circumstances[number])
            if reverted := self._awaited.get(throw.occasion):
                throw.retakes = reverted.pop(0)
        overturned = 0
        for event in entry.events if taken.cause == "ruling" else ():
            if isinstance(event, RulingOverturned):
                self._leave_out(overturned := event.action)
            elif isinstance(event, ActionReverted):
                self._leave_out(event.action)
            elif isinstance(event, ActionRestored):
                self._restore(event.action, overturned)
            elif isinstance(event, ActionAmended) and isinstance(action, Amend):
                self._amend(event.action, action, entry, state)

    def _roller(self, action: Action, state: State) -> tuple[str, str]:
        meeple = state.meeples.get(action.actor or "")
        return (self.seats.of(meeple.name), state.dice(meeple)) if meeple else ("", "")

    def _leave_out(self, number: int) -> None:
        if undone := self.found.get(number):
            undone.reverted = True
            self._awaited[undone.occasion].append(number)

    def _amend(self, number: int, ruling: Amend[Action], entry: Entry, state: State) -> None:
        old = self._replaced[entry.number, number] = self.found.pop(number, None)
        if _rests_on_a_roll(ruling.instead):
            round, seat, faces = self._circumstances[number]
            if (roller := self._roller(ruling.instead, state))[0] != seat:
                seat, faces = roller
            taken = replace(entry.taken, time=ruling.time or entry.taken.time)
            new = _throw(number, ruling.instead, taken, round, seat, faces)
            self.found[number] = _amended(old, new) if old else new

    def _restore(self, number: int, overturned: int) -> None:
        if (overturned, number) in self._replaced:
            self.found.pop(number, None)
            if old := self._replaced[overturned, number]:
                self.found[number] = old
        elif (throw := self.found.get(number)) and throw.reverted:
            throw.reverted = False
            if number in (awaited := self._awaited[throw.occasion]):
                awaited.remove(number)
            for retake in self.found.values():
                # A retake with the same dice is still the same roll.
                if retake.retakes == number and outcome(retake.action) != outcome(throw.action):
                    retake.retakes = None


def throws(entries: Iterable[Entry]) -> Throws:
    tally, state = _Tally(), State()
    for entry, _ in replay(entries, state):
        tally.note(entry, state)
    single: list[Throw] = []
    several: list[Throw] = []
    for _, throw in sorted(tally.found.items()):
        is_several = isinstance(throw.action, Enacted) and throw.action.rolls()[1:]
        (several if is_several else single).append(throw)
    return Throws(single, state, several, tally.seats)


def outcome(action: Action) -> tuple[int | str, ...]:
    """What came up, with dice in either order alike."""
    if isinstance(action, Colour):
        return (action.colour or "",)
    return tuple(sorted(number for roll in action.rolls() for number in roll.numbers))


def _rests_on_a_roll(action: Action) -> TypeGuard[Rolled]:
    return bool(action.rolls()) if isinstance(action, Enacted) else isinstance(action, Rolled)


def _throw(
    number: int, action: Rolled, taken: ActionTaken, round: int, seat: str, faces: str
) -> Throw:
    note = taken.note or ""
    cites, assumed = rolls_cited(note), dice_assumed(note)
    return Throw(
        number, action, round, seat, faces, taken.time, cites, assumed, taken.source == "here"
    )


def _amended(old: Throw, new: Throw) -> Throw:
    """An amendment that says nothing of its roll leaves standing what the action said."""
    new.retakes = old.retakes
    new.time = new.time or old.time
    if not (new.cites or new.here or new.assumed):
        new.cites = old.cites
        if outcome(new.action) == outcome(old.action):
            new.assumed, new.here = old.assumed, old.here
    return new
