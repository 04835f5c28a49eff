"""What the Current Meeple may do next."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from ..dice import Chance
from ..state import State
from .decide import first_debt, judge, owed
from .leeway import varied
from .play import MeepleAction
from .ruleset import LAST_PHASE
from .verb import Verb


class Legal:
    """The legal Turn actions at one moment: iterate over them, or test one with `in`.

    Rolls are left out, and an action stands for all those within its leeway.
    """

    __slots__ = ("_meeple", "_state", "picked")

    def __init__(self, state: State) -> None:
        self._state = state
        self._meeple = state.meeples[state.order[0]] if state.order else None
        self.picked: MeepleAction | None = None  # The latest pick, which needs no second judging.

    @property
    def owed(self) -> list[MeepleAction]:
        """The mandatory ones among them."""
        return owed(self._state, self._meeple) if self._meeple else []

    def by_verb(self) -> Iterator[list[MeepleAction]]:
        """The actions of each verb that has any, in Phase order."""
        state, me = self._state, self._meeple
        for verb in _turn_verbs(state):
            assert me
            if (found := verb.candidates(state, me)) and (
                legal := [action for action in found if verb.allows(action, state, me)]
            ):
                yield legal

    def pick(self, chance: Chance, vary: bool = False) -> MeepleAction:
        """Evenly among the verbs that have a legal action, then among that verb's actions.

        With `vary`, amounts, flags and Squares are chosen too.
        """
        state, me, verbs = self._state, self._meeple, _turn_verbs(self._state)
        if me is None:
            raise IndexError("nobody is Current")
        while True:  # Ending the Turn, or paying a debt, is always among them.
            verb = verbs.pop(chance(len(verbs)))
            if not (candidates := verb.candidates(state, me)):
                continue
            found = [*candidates]
            while found:
                action = found.pop(chance(len(found)) if len(found) > 1 else 0)
                if verb.allows(action, state, me):
                    self.picked = (
                        varied(verb, action, state, me, chance) if vary and verb.free else action
                    )
                    return self.picked

    def __iter__(self) -> Iterator[MeepleAction]:
        return (action for actions in self.by_verb() for action in actions)

    def __len__(self) -> int:
        return sum(map(len, self.by_verb()))

    def __bool__(self) -> bool:
        return self._meeple is not None

    def __contains__(self, action: object) -> bool:
        state = self._state
        if not isinstance(action, MeepleAction) or action.meeple != state.current:
            return False
        verb = state.rules.verbs.get(action.verb)
        return verb is not None and verb.listed and not judge(state, action)

    def __repr__(self) -> str:
        return f"<Legal {', '.join(dict.fromkeys(action.use() for action in self))}>"


def asides(state: State, meeple: str, time: datetime) -> list[str]:
    """The verbs outside the Turn that this Meeple could use at that time."""
    return [
        verb.name
        for verb in state.rules.verbs.values()
        if not verb.listed
        and any(not judge(state, action, time) for action in verb.every_action(state, meeple))
    ]


def free_actions(state: State, meeple: str) -> list[MeepleAction]:
    """The actions of the Turn table that a setting or an amendment lets them take at any time."""
    me = state.meeples[meeple]
    found = (action for verb in _free_verbs(state) for action in verb.candidates(state, me))
    return [action for action in found if not judge(state, action)]


def cut_short(state: State, meeples: Iterable[str]) -> list[str]:
    """The verbs of which one of these Meeples may have more legal actions than are found."""
    names = {
        verb.name
        for meeple in meeples
        for verb in (_turn_verbs(state) if meeple == state.current else _free_verbs(state))
        if verb.is_cut_short(state, state.meeples[meeple])
    }
    return sorted(names)


def _turn_verbs(state: State) -> list[Verb]:
    """Those whose Phase can be reached from here."""
    if not state.order:
        return []
    debt = first_debt(state, state.meeples[state.order[0]])
    return state.rules.within[state.turn.phase, (debt and debt.phase) or LAST_PHASE].copy()


def _free_verbs(state: State) -> list[Verb]:
    return [verb for verb in state.rules.verbs.values() if verb.listed and not verb.phase]
