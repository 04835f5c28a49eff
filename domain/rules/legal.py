"""What a Meeple may do next, and what they may vary in an action."""

from bisect import bisect_left
from collections.abc import Container, Iterator
from datetime import datetime
from typing import Any

from ..dice import Chance
from ..meeple import Meeple
from ..state import State
from ..table import Table
from .decide import first_debt, judge, owed
from .meeple_action import MeepleAction
from .parameters import Amount, Flag, Squares
from .ruleset import LAST_PHASE
from .verb import Verb, charge_a_try

FLAGGED_ONE_IN = 10


class Legal:
    """The legal Turn actions at one moment: iterate over them, or test one with `in`.

    Rolls are left out, and an action stands for all within its `free_ranges`. They are judged as
    lines with that `time` are, and `withheld` verbs are left out.
    """

    __slots__ = ("_meeple", "_state", "_time", "_withheld", "picked")

    def __init__(
        self, state: State, time: datetime | None = None, withheld: Container[str] = ()
    ) -> None:
        self._state, self._time, self._withheld = state, time, withheld
        self._meeple = state.meeples[state.order[0]] if state.order and not state.winners else None
        self.picked: MeepleAction | None = None  # The latest pick, which needs no second judging.

    @property
    def owed(self) -> list[MeepleAction]:
        """The legal actions that are mandatory."""
        return list(owed(self._state, self._meeple, time=self._time)) if self._meeple else []

    def offers(self, verb: Verb) -> bool:
        return verb.name not in self._withheld

    def by_verb(self) -> Iterator[list[MeepleAction]]:
        """The actions of each verb that has any, in Phase order."""
        state, me = self._state, self._meeple
        if me is None:
            return
        for verb in filter(self.offers, reachable(state, first_debt(state, me, time=self._time))):
            if (found := verb.candidates(state, me)) and (
                legal := [action for action in found if verb.allows(action, state, me, self._time)]
            ):
                yield legal

    def pick(self, chance: Chance, vary: bool = False) -> MeepleAction:
        """A random legal action: its verb is chosen evenly, then one of that verb's actions.

        With `vary`, amounts, flags and Squares are chosen too.
        """
        state, me = self._state, self._meeple
        if me is None:
            raise IndexError("the game is over" if state.winners else "nobody is Current")
        verbs = reachable(state, first_debt(state, me, time=self._time)).copy()
        while True:  # Ending the Turn, or paying a debt, is always among them.
            verb = verbs.pop(chance(len(verbs)))
            if verb.name in self._withheld or not (candidates := verb.candidates(state, me)):
                continue
            found = [*candidates]
            while found:
                action = found.pop(chance(len(found)) if len(found) > 1 else 0)
                if verb.allows(action, state, me, self._time):
                    self.picked = (
                        _varied(verb, action, state, me, chance) if vary and verb.free else action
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
        offered = verb is not None and verb.listed and self.offers(verb)
        return offered and not judge(state, action, self._time)

    def __repr__(self) -> str:
        return f"<Legal {', '.join(dict.fromkeys(action.use() for action in self))}>"


def reachable(state: State, debt: Verb | None) -> list[Verb]:
    """The listed verbs from the Turn's Phase up to that of its first debt, if it has one."""
    return state.rules.within[state.turn.phase, (debt and debt.phase) or LAST_PHASE]


def at_any_time(state: State, me: Meeple) -> list[Verb]:
    """The verbs that this Meeple needn't be Current for."""
    return [
        verb
        for verb in (() if state.winners else state.rules.verbs.values())
        if (verb.phase is None or "turn.current" in verb.waived)
        and (not me.idle or "meeple.idle" in verb.waived)
    ]


def legal_actions(
    verb: Verb, state: State, me: Meeple, time: datetime | None
) -> Iterator[MeepleAction]:
    """This Meeple's legal actions of a verb that is in reach. Raises OutOfSteps at a limit."""
    for action in verb.allowed(state, me):
        if not any(clock.check(action, state, me, time) for clock in verb.clocks):
            yield action


def free_ranges(verb: Verb, action: MeepleAction, state: Table, me: Meeple) -> dict[str, Any]:
    """For each free argument: its highest amount, whether its flag matters, or its Squares."""
    found: dict[str, Any] = {}
    for name, kind in verb.free.items():
        if isinstance(kind, Amount):
            found[name] = _most(verb, action, state, me, name, kind)
        elif isinstance(kind, Flag):
            found[name] = bool(kind.matters(action, state, me))
        elif isinstance(kind, Squares):
            found[name] = _pool(verb, action, state, me, name, kind)
    return found


def _pool(
    verb: Verb, action: MeepleAction, state: Table, me: Meeple, name: str, kind: Squares
) -> list[int]:
    pool, chosen = kind.pool(state), getattr(action, name)
    if not verb.amended:
        return pool
    tries = ((square, action.having(**{name: (square, *chosen[1:])})) for square in pool)
    return [square for square, way in tries if square in chosen or _allows(verb, way, state, me)]


def _allows(verb: Verb, action: MeepleAction, state: Table, me: Meeple) -> bool:
    charge_a_try(state)
    return verb.allows(action, state, me)


def _most(
    verb: Verb, action: MeepleAction, state: Table, me: Meeple, name: str, kind: Amount
) -> int:
    def is_too_much(amount: int) -> bool:
        return not _allows(verb, action.having(**{name: amount}), state, me)

    amounts = range(getattr(action, name), kind.most(action, state, me) + 1)
    if not amounts or not is_too_much(amounts[-1]):
        return amounts[-1] if amounts else amounts.start
    if verb.amended:  # What an amendment allows may have gaps.
        return next(n for n in reversed(amounts[:1000]) if not is_too_much(n))
    return amounts[bisect_left(amounts, True, key=is_too_much) - 1]


def _varied(
    verb: Verb, action: MeepleAction, state: Table, me: Meeple, chance: Chance
) -> MeepleAction:
    """A legal action, with each free argument chosen at random within its range."""
    chosen: dict[str, object] = {}
    for name, kind in verb.free.items():
        if type(kind) is Amount:
            least = getattr(action, name)
            chosen[name] = least + chance(_most(verb, action, state, me, name, kind) - least + 1)
        elif type(kind) is Flag:
            chosen[name] = not chance(FLAGGED_ONE_IN)
        elif type(kind) is Squares and len(pool := kind.pool(state)) >= kind.pick:
            chosen[name] = tuple(pool.pop(chance(len(pool))) for _ in range(kind.pick))
    way = action.having(**chosen)
    return action if verb.amended and not verb.allows(way, state, me) else way
