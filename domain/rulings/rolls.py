"""No ruling is a re-roll: the dice of an action that it leaves out are kept for the retake."""

from msgspec.structs import replace

from ..dice import HeldRoll
from ..events.base import Event
from ..events.table import RollHeld, RollReleased
from .script import Cue, Script


class KeptRolls:
    """Told of each action that a ruling changes, it gives the rolls to hold and to let go."""

    def __init__(self, script: Script, held: tuple[HeldRoll, ...]) -> None:
        self._script, self._held = script, held
        self._idle: list[HeldRoll] = []
        self._in_play: list[HeldRoll] = []

    def note(self, number: int, round: int, old: Cue | None, new: Cue | None) -> None:
        if number > len(self._script.entries):
            return
        for roll in self._rolls_of(number, round):
            if self._rolls_for(new, number, roll):
                self._in_play.append(roll)
            elif self._rolls_for(old, number, roll):
                self._idle.append(roll)

    def _rolls_of(self, number: int, round: int) -> list[HeldRoll]:
        """A retake stands for the roll that it used up, so that draws come back in their order."""
        entry = self._script.entries[number - 1]
        own = entry.taken.action.rolls()
        used = [e.roll for e in entry.events if isinstance(e, RollReleased) and e.roll.action]
        fresh = [roll for roll in own if roll not in map(_bare, used)]
        if entry.taken.source == "here":
            used += [replace(roll, round=round, action=number) for roll in fresh]
        return [replace(r, meeple=self._script.name_now(r.meeple, number)) for r in used]

    def _rolls_for(self, cue: Cue | None, number: int, roll: HeldRoll) -> bool:
        return cue is not None and any(
            own.purpose == roll.purpose
            and self._script.name_now(own.meeple, cue.worded or number) == roll.meeple
            for own in cue.taken.action.rolls()
        )

    def events(self) -> list[Event]:
        back = set(map(_identity, self._in_play))
        known = back.union(map(_identity, self._held))
        idle = {_identity(roll): roll for roll in self._idle}
        return [
            *(RollReleased(roll) for roll in self._held if _identity(roll) in back),
            *(RollHeld(roll) for identity, roll in idle.items() if identity not in known),
        ]


def _bare(roll: HeldRoll) -> HeldRoll:
    return replace(roll, round=None, action=None)


def _identity(roll: HeldRoll) -> tuple[int | None, str]:
    return roll.action, roll.meeple
