"""Holds the dice of an action that a ruling leaves out, so that its retake is no re-roll."""

from collections.abc import Callable, Hashable, Iterable

from msgspec.structs import replace

from ..dice import HeldRoll
from ..events.base import Event
from ..events.table import RollHeld, RollReleased, RoundChanged
from ..state import State
from .script import Script, StandingAction


class KeptRolls:
    """Told of each action that a ruling changes, it gives the rolls to hold and to let go."""

    def __init__(self, script: Script, held: tuple[HeldRoll, ...]) -> None:
        self._script, self._held = script, held
        self._idle: list[HeldRoll] = []
        self._in_play: list[HeldRoll] = []

    def note(
        self, number: int, round: int, old: StandingAction | None, new: StandingAction | None
    ) -> None:
        if number > len(self._script.entries):
            return
        for roll in self._rolls_of(number, round):
            if self._rolls_for(new, number, roll):
                self._in_play.append(roll)
            elif self._rolls_for(old, number, roll):
                self._idle.append(roll)

    def _rolls_of(self, number: int, round: int) -> list[HeldRoll]:
        """The action's rolls. A retake gives the held roll that it used, so draws keep order."""
        entry = self._script.entries[number - 1]
        own = entry.taken.action.rolls()
        used = [e.roll for e in entry.events if isinstance(e, RollReleased) and e.roll.action]
        fresh = [roll for roll in own if roll not in map(_bare, used)]
        if entry.taken.source == "here":
            used += [replace(roll, round=round, action=number) for roll in fresh]
        return [replace(r, meeple=self._script.names.now(r.meeple, number)) for r in used]

    def _rolls_for(self, standing: StandingAction | None, number: int, roll: HeldRoll) -> bool:
        return standing is not None and any(
            own.purpose == roll.purpose
            and self._script.names.now(own.meeple, standing.worded or number) == roll.meeple
            for own in standing.taken.action.rolls()
        )

    def after_ruling(self, identity: Callable[[HeldRoll], Hashable]) -> list[HeldRoll]:
        """The rolls that are held once the ruling is made. Two of one `identity` are one roll."""
        back = set(map(identity, self._in_play))
        known = back.union(map(identity, self._held))
        idle = {identity(roll): roll for roll in self._idle if identity(roll) not in known}
        return [*(roll for roll in self._held if identity(roll) not in back), *idle.values()]


def holding(old: Iterable[HeldRoll], new: Iterable[HeldRoll]) -> list[Event]:
    """The events that replace one set of held rolls with another."""
    before, after = dict.fromkeys(old), dict.fromkeys(new)
    return [
        *(RollReleased(roll) for roll in before if roll not in after),
        *(RollHeld(roll) for roll in after if roll not in before),
    ]


def renumbered(state: State, events: list[Event]) -> list[Event]:
    """When `set` or `seen` gives the round another number, its held rolls take that number."""
    step = sum(event.round - state.round for event in events if isinstance(event, RoundChanged))
    moved = (r if r.round is None else replace(r, round=r.round + step) for r in state.held)
    return holding(state.held, moved)


def _bare(roll: HeldRoll) -> HeldRoll:
    return replace(roll, round=None, action=None)
