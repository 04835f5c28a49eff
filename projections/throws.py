"""The actions of a game that rest on a roll, each as the rulings have left it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from datetime import datetime
from typing import TypeGuard

from msgspec import Struct

from ..domain.action import Action
from ..domain.entry import Entry
from ..domain.events.taken import ActionTaken
from ..domain.events.verdicts import ActionAmended, ActionReverted
from ..domain.rules.amendments.enacted import Enacted
from ..domain.rules.rounds import Round
from ..domain.rules.verbs import Colour, Draw, Move
from ..domain.rulings.actions import Amend
from ..domain.state import State, replay

Rolled = Move | Draw | Colour | Round | Enacted
_CITATION = re.compile(r"#(\w[\w-]*)")
_ASSUMED = re.compile(r"(?<!choice )\bassumed\b")


class Throw(Struct):
    """`faces` are its Meeple's dice at the time, and `retakes` is a reverted action's number."""

    number: int
    action: Rolled
    round: int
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
            return self.round, action.actor, action.use()
        subject = action.token if isinstance(action, Move) else getattr(action, "square", None)
        return self.round, action.actor, action.verb, subject


class Throws(Struct, frozen=True):
    throws: list[Throw]
    state: State  # After the last action.
    several: list[Throw]  # Of enacted verbs with more dice than one pair, which `throws` lacks.


def throws(entries: Iterable[Entry]) -> Throws:
    found: dict[int, Throw] = {}
    # Any Meeple's action may be amended into one that rolls.
    circumstances: dict[int, tuple[int, str]] = {}
    awaited: defaultdict[tuple[object, ...], deque[int]] = defaultdict(deque)
    state = State()
    for entry, _ in replay(entries, state):
        number, taken = entry.number, entry.taken
        action = taken.action
        faces = state.dice(state.meeples[action.actor]) if action.actor else ""
        circumstances[number] = state.round, faces
        if _rests_on_a_roll(action):
            throw = found[number] = _throw(number, action, taken, *circumstances[number])
            if reverted := awaited.get(throw.occasion):
                throw.retakes = reverted.popleft()
        for event in entry.events:
            if type(event) is ActionReverted and (undone := found.get(event.action)):
                undone.reverted = True
                awaited[undone.occasion].append(undone.number)
            elif type(event) is ActionAmended and isinstance(action, Amend):
                old = found.pop(event.action, None)
                if _rests_on_a_roll(action.instead):
                    new = _throw(event.action, action.instead, taken, *circumstances[event.action])
                    found[event.action] = _amended(old, new) if old else new
    single: list[Throw] = []
    several: list[Throw] = []
    for _, throw in sorted(found.items()):
        is_several = isinstance(throw.action, Enacted) and throw.action.rolls()[1:]
        (several if is_several else single).append(throw)
    return Throws(single, state, several)


def outcome(action: Action) -> tuple[int | str, ...]:
    """What came up, with dice in either order alike."""
    if isinstance(action, Colour):
        return (action.colour or "",)
    return tuple(sorted(number for roll in action.rolls() for number in roll.numbers))


def _rests_on_a_roll(action: Action) -> TypeGuard[Rolled]:
    return bool(action.rolls()) if isinstance(action, Enacted) else isinstance(action, Rolled)


def _throw(number: int, action: Rolled, taken: ActionTaken, round: int, faces: str) -> Throw:
    note = taken.note or ""
    cites = tuple(dict.fromkeys(_CITATION.findall(note)))
    assumed = "dice assumed" in note.lower() or bool(not cites and _ASSUMED.search(note.lower()))
    return Throw(number, action, round, faces, taken.time, cites, assumed, taken.source == "here")


def _amended(old: Throw, new: Throw) -> Throw:
    """An amendment that says nothing of its roll leaves standing what the action said."""
    new.retakes = old.retakes
    new.time = new.time or old.time
    if not (new.cites or new.here or new.assumed):
        new.cites = old.cites
        if outcome(new.action) == outcome(old.action):
            new.assumed, new.here = old.assumed, old.here
    return new
