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
from ..domain.identity import NameHistory
from ..domain.rules.meeple_action import MeepleAction
from ..domain.rules.parameters import ColourDie, RolledColour
from ..domain.rules.rounds import Round
from ..domain.rulings.actions import Amend, Insert
from ..domain.rulings.script import Script
from ..domain.state import State, replay
from .citations import dice_assumed, rolls_cited
from .rulings import inserted_after

Rolled = MeepleAction | Round


class Throw(Struct):
    """`faces` are its Meeple's dice at the time, and `retakes` is a reverted action's number."""

    number: int
    action: Rolled
    round: int
    roller: str  # Its Meeple's key in the `NameHistory`.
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
        return self.round, self.roller, None if isinstance(action, Round) else action.rolled_for()


class Throws(Struct, frozen=True):
    throws: list[Throw]
    state: State  # After the last action.
    several: list[Throw]  # Of verbs with more than one roll, which `throws` lacks.
    name_history: NameHistory

    @property
    def names(self) -> list[str]:
        """The Meeples' names, former ones too."""
        return list(dict.fromkeys([*self.state.meeples, *self.name_history.keys]))


class _Throws:
    """Reads the throws off a `Script`, and pairs each retake with the throw that was left out."""

    def __init__(self) -> None:
        self.script = Script()
        self._taken: dict[int, Throw] = {}  # As first taken, or inserted.
        self._amended: dict[int, Throw] = {}  # As an `amend` has it, by the ruling's number.
        # Any Meeple's action may be amended into one that rolls: its round, roller and dice.
        self._circumstances: dict[int, tuple[int, str, str]] = {}
        self._awaited: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)

    def add(self, entry: Entry, state: State) -> None:
        self.script.add(entry)
        number, taken = entry.number, entry.taken
        action, round = taken.action, state.round
        if isinstance(action, Insert) and (after := inserted_after(entry)):
            taken, action = replace(taken, time=action.time), action.line
            round = self._circumstances[after][0] + isinstance(action, Round)
        self._circumstances[number] = round, *self._roller(action, state)
        if _rests_on_a_roll(action):
            new = self._taken[number] = _throw(number, action, taken, *self._circumstances[number])
            if reverted := self._awaited.get(new.occasion):
                new.retakes = reverted.pop(0)
        for event in entry.events if taken.cause == "ruling" else ():
            if isinstance(event, RulingOverturned | ActionReverted):
                if undone := self.throw(event.action):
                    self._awaited[undone.occasion].append(event.action)
            elif isinstance(event, ActionRestored) and (back := self.throw(event.action)):
                self._unpair(back)
            elif isinstance(event, ActionAmended) and isinstance(action, Amend):
                self._amend(event.action, action, entry, state)

    def throw(self, number: int) -> Throw | None:
        """That action's throw, if it has one under the amendments that stand."""
        throw = self._taken.get(number)
        for mark in self.script.standing.marks.get(number, ()):
            if mark.status == "amended":
                new = self._amended.get(mark.ruling.number)
                throw = _amended(throw, replace(new)) if throw and new else new
        return throw and replace(throw, reverted=self.script.in_play(number) is None)

    def _roller(self, action: Action, state: State) -> tuple[str, str]:
        meeple = state.meeples.get(action.actor or "")
        return (self.script.names.key(meeple.name), state.dice(meeple)) if meeple else ("", "")

    def _amend(self, number: int, ruling: Amend[Action], entry: Entry, state: State) -> None:
        if _rests_on_a_roll(ruling.instead):
            round, roller, faces = self._circumstances[number]
            if (now := self._roller(ruling.instead, state))[0] != roller:
                roller, faces = now
            taken = replace(entry.taken, time=ruling.time or entry.taken.time)
            new = _throw(number, ruling.instead, taken, round, roller, faces)
            self._amended[entry.number] = new

    def _unpair(self, back: Throw) -> None:
        """A throw that is back awaits no retake, but one with the same dice is the same roll."""
        if back.number in (awaited := self._awaited[back.occasion]):
            awaited.remove(back.number)
        for first in (first for first in self._taken.values() if first.retakes == back.number):
            if outcome((self.throw(first.number) or first).action) != outcome(back.action):
                first.retakes = None


def throws(entries: Iterable[Entry]) -> Throws:
    found, state = _Throws(), State()
    for entry, _ in replay(entries, state):
        found.add(entry, state)
    single: list[Throw] = []
    several: list[Throw] = []
    for throw in filter(None, map(found.throw, range(1, state.action + 1))):
        is_several = throw.action.actor and throw.action.rolls()[1:]
        (several if is_several else single).append(throw)
    return Throws(single, state, several, found.script.names)


def outcome(action: Action) -> tuple[int | str, ...]:
    """What came up, with dice in either order alike."""
    for name, kind in action.parameters().items() if isinstance(action, MeepleAction) else ():
        if isinstance(kind, RolledColour | ColourDie) and not action.rolls()[1:]:
            return (getattr(action, name) or "",)
    return tuple(sorted(number for roll in action.rolls() for number in roll.numbers))


def _rests_on_a_roll(action: Action) -> TypeGuard[Rolled]:
    return isinstance(action, Round) or (isinstance(action, MeepleAction) and bool(action.rolls()))


def _throw(
    number: int, action: Rolled, taken: ActionTaken, round: int, roller: str, faces: str
) -> Throw:
    note = taken.note or ""
    cites, assumed = rolls_cited(note), dice_assumed(note)
    return Throw(
        number, action, round, roller, faces, taken.time, cites, assumed, taken.source == "here"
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
