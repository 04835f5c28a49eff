"""Judging lines that follow a roll which has not been made: by every way it could fall."""

from collections.abc import Iterator
from itertools import product
from math import prod
from random import Random

from msgspec.structs import replace

from ...domain.action import Action
from ...domain.dice import Chance
from ...domain.errors import RefusedError
from ...domain.events.table import DiceRolled
from ...domain.events.taken import ActionTaken
from ...domain.rules.decide import effects, judge, rolled
from ...domain.state import State

MAX_OUTCOMES = 1_500  # Enough for three moves, and too few for a round's order.


def stand_in() -> Chance:
    """Dice for a dry run. Their rolls only let later lines be read, and are never shown."""
    return Random(0).randrange


class Outcomes:
    """Every state that the lines so far could lead to, until they disagree or are too many."""

    def __init__(self, state: State) -> None:
        self._states = [replace(state.copy(), held=())]  # A verdict would betray a held roll.

    def take(self, taken: ActionTaken, force: bool) -> list[str] | None:
        """The rules that the action breaks whatever was rolled, or None if that can't be told."""
        states, self._states = self._states, []
        if not states or taken.cause == "ruling":
            return None
        broken = [[b.rule for b in judge(state, taken.action, taken.time)] for state in states]
        if any(broken) != all(broken):
            return None
        always = [rule for rule in broken[0] if all(rule in rules for rules in broken)]
        if broken[0] and not force:
            raise RefusedError("this would be a foul, whatever is rolled", always)
        self._states = _following(states, taken)
        return always or (None if broken[0] else [])


def _following(states: list[State], taken: ActionTaken) -> list[State]:
    """The states that the action could lead to; empty if there are too many."""
    found: list[State] = []
    for state in states:
        ways = {}  # Rolls with the same effects, as 2 5 and 3 4 may have, count once.
        for action in _every_roll(state, taken.action):
            events = effects(state, replace(taken, action=action))
            ways[repr([event for event in events if type(event) is not DiceRolled])] = events
        found += (state.after([taken, *events]) for events in ways.values())
        if not ways or len(found) > MAX_OUTCOMES:
            return []
    return found


def _every_roll(state: State, action: Action) -> Iterator[Action]:
    if not action.unrolled:
        yield action
        return
    dice: list[int] = []
    chance = stand_in()

    def counting(sides: int) -> int:
        dice.append(sides)
        return chance(sides)

    rolled(state, action, counting)
    if prod(dice) <= MAX_OUTCOMES:
        for faces in product(*map(range, dice)):
            yield rolled(state, action, _showing(iter(faces)))


def _showing(faces: Iterator[int]) -> Chance:
    return lambda _: next(faces)
