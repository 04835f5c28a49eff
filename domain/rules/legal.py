"""What the Current Meeple may do next."""

from collections.abc import Iterator
from datetime import datetime

from ..actions import TURN_TABLE, Colour, Penalty, TurnAction
from ..board import ISLAND_OF
from ..dice import Chance
from ..state import State
from .decide import LAST_PHASE, PHASES, first_debt, is_possible, judge, owed

# The verbs of a span of Phases, and those outside it that a setting can free from the Turn.
_WITHIN = {(a, b): [k for k in TURN_TABLE if a <= k.phase <= b] for a in PHASES for b in PHASES}
_FREEABLE = [kind for kind in TURN_TABLE if kind.freed_by]


class Legal:
    """The legal Turn actions at one moment: iterate over them, or test one with `in`.

    Rolls are left out, and an action stands for all those within its `latitude`.
    """

    __slots__ = ("_meeple", "_state")

    def __init__(self, state: State) -> None:
        self._state = state
        self._meeple = state.meeples[state.order[0]] if state.order else None

    @property
    def owed(self) -> list[TurnAction]:
        """The mandatory ones among them."""
        return owed(self._state, self._meeple) if self._meeple else []

    def _kinds(self) -> list[type[TurnAction]]:
        """The verbs whose Phase can be reached from here."""
        state = self._state
        if self._meeple is None:
            return []
        debt = first_debt(state, self._meeple)
        kinds = _WITHIN[state.turn.phase, debt.phase if debt else LAST_PHASE].copy()
        for kind in _FREEABLE:
            if kind.is_freed(state) and kind not in kinds:
                kinds.append(kind)
        return kinds

    def by_verb(self) -> Iterator[list[TurnAction]]:
        """The actions of each verb that has any, in Phase order."""
        state, meeple = self._state, self._meeple
        for kind in self._kinds():
            assert meeple
            if (found := kind.candidates(state, meeple)) and (
                legal := [action for action in found if is_possible(state, meeple, action)]
            ):
                yield legal

    def pick(self, chance: Chance) -> TurnAction:
        """Evenly among the verbs that have a legal action, then among that verb's actions."""
        state, meeple, kinds = self._state, self._meeple, self._kinds()
        if meeple is None:
            raise IndexError("nobody is Current")
        while True:  # Ending the Turn, or paying a debt, is always among them.
            found = kinds.pop(chance(len(kinds))).candidates(state, meeple)
            while found:
                action = found.pop(chance(len(found)) if len(found) > 1 else 0)
                if is_possible(state, meeple, action):
                    return action

    def __iter__(self) -> Iterator[TurnAction]:
        return (action for actions in self.by_verb() for action in actions)

    def __contains__(self, action: object) -> bool:
        state = self._state
        if not isinstance(action, TurnAction) or action.meeple != state.current:
            return False
        return not judge(state, action)


def asides(state: State, meeple: str, time: datetime) -> list[str]:
    """The verbs outside the Turn that this Meeple could use at that time."""
    tries = (*(Colour(meeple, square) for square in ISLAND_OF), Penalty(meeple))
    return list(dict.fromkeys(action.verb for action in tries if not judge(state, action, time)))
