"""How the greedy bot weighs an action under amendments that it has never read.

It tries the action on a copy of the state, and takes more of any value to be better.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from ...domain.dice import Chance
from ...domain.events.taken import ActionTaken
from ...domain.rules.decide import effects
from ...domain.rules.play import MeepleAction
from ...domain.rules.tracked import Tracked
from ...domain.rules.verb import Verb
from ...domain.state import State
from .values import amounts, new_values

FAMILIAR = ("position", "kittens", "sprint", "hand", "claimed")
MOST_WEIGHED = 12  # Of one verb's actions.


class Balance(NamedTuple):
    """`spent` is of amendments' values, and `lost` of the game's own."""

    spent: int
    lost: int
    gained: int

    def badness(self) -> tuple[int, int]:
        return self.spent, self.lost - self.gained

    @property
    def is_pure_gain(self) -> bool:
        return self.gained > 0 and not (self.spent or self.lost)


def balance(state: State, action: MeepleAction, chance: Chance) -> Balance:
    """`chance` rolls for the trial, which tells nothing of the real roll."""
    after = state.after(effects(state, ActionTaken(action.rolled(state, chance))))

    def changes(values: list[Tracked]) -> list[int]:
        sides = (
            [amount for value in values for amount in amounts(side, value, [action.meeple])]
            for side in (state, after)
        )
        return [now - was for was, now in zip(*sides, strict=True)]

    new = changes(new_values(state.rules))
    own = changes([state.rules.values[name] for name in FAMILIAR])
    return Balance(
        spent=-sum(change for change in new if change < 0),
        lost=-sum(change for change in own if change < 0),
        gained=sum(change for change in new + own if change > 0),
    )


def spends(state: State, action: MeepleAction, chance: Chance) -> int:
    """How much it takes from amendments' values."""
    return balance(state, action, chance).spent if new_values(state.rules) else 0


def sample(verb: Verb, state: State, meeple: str, chance: Chance) -> list[MeepleAction]:
    """Some of a verb's actions, legal or not, since listing the legal ones can be slow."""
    choices = {name: kind.choices(state) for name, kind in verb.parameters.items()}
    if prod(map(len, choices.values())) <= MOST_WEIGHED:
        return list(verb.every_action(state, meeple))
    return [
        verb.make(meeple, **{name: some[chance(len(some))] for name, some in choices.items()})
        for _ in range(MOST_WEIGHED // 3)
    ]


def few(actions: Sequence[MeepleAction]) -> Sequence[MeepleAction]:
    """Spread evenly, since a verb may offer thousands."""
    return actions[:: 1 + (len(actions) - 1) // MOST_WEIGHED]
