"""What the Current Meeple may do next."""

from collections.abc import Iterator

from .actions import TURN_TABLE, End, TurnAction
from .decide import is_possible, judge, owed
from .state import State


class Legal:
    """The legal Turn actions at one moment: iterate over them, or test one with `in`.

    Rolls are left out, and an action stands for all those within its `latitude`.
    """

    __slots__ = ("_meeple", "_state", "owed")

    def __init__(self, state: State) -> None:
        self._state = state
        self._meeple = state.meeples[state.order[0]] if state.order else None
        self.owed = owed(state, self._meeple) if self._meeple else []

    def kinds(self) -> list[type[TurnAction]]:
        """The verbs whose Phase can be reached from here."""
        state = self._state
        first, last = state.turn.phase, self.owed[0].phase if self.owed else End.phase
        return [k for k in TURN_TABLE if first <= k.phase <= last or not k.in_turn(state)]

    def of(self, kind: type[TurnAction]) -> list[TurnAction]:
        """The legal actions of one of `kinds()`."""
        state, meeple = self._state, self._meeple
        if meeple is None:
            return []
        return [a for a in kind.candidates(state, meeple) if is_possible(state, meeple, a)]

    def __iter__(self) -> Iterator[TurnAction]:
        return (action for kind in self.kinds() for action in self.of(kind))

    def __contains__(self, action: object) -> bool:
        state = self._state
        if not isinstance(action, TurnAction) or action.meeple != state.current:
            return False
        return not judge(state, action)
