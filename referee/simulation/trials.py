"""What an enacted action is worth to its Meeple, found by trying it on a copy of the state."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from ...domain.board import ISLANDS, SIZES, IslandName, Size
from ...domain.dice import Chance
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import EffectFailed
from ...domain.rules.amendments.programs import Test
from ...domain.rules.amendments.verbs import Requirement
from ...domain.rules.amendments.victory import WINNERS
from ...domain.rules.decide import effects
from ...domain.rules.meeple_action import MeepleAction
from ...domain.rules.tracked import Tracked
from ...domain.rules.verb import Verb
from ...domain.state import State
from .measures import amounts, new_values

# No game is won without these, so they are worth whatever an amendment charges.
NEEDED = ("move", "adopt", "draw", "discard", "claim", "crown", "gate", "end")
MOST_WEIGHED = 12  # Of one verb's actions.
ROLLS = 6  # Trials of an action that has dice.
REPEATS = (1, 3, 10, 100)  # How many times over it imagines taking an action.
STEPS_AHEAD = 2  # It digs ore, to mint a coin, to pay for a leap.
LEADER_WEIGHT = 3  # The leading Token is the one that takes a crown.


class Worth(NamedTuple):
    """How well a Meeple stands, or how much better than before. The weightiest comes first."""

    won: int = 0
    crowns: int = 0
    gates: int = 0  # That it may pass.
    arrivals: int = 0  # The Gates that it has reached, where crowns are taken.
    squares: int = 0
    kittens: int = 0

    def over(self, before: "Worth") -> "Worth":
        return Worth(*(now - was for now, was in zip(self, before, strict=True)))


class Change(NamedTuple):
    """How far an action moved one enacted value: a number, or a list's length."""

    value: Tracked
    owner: str | None
    token: Size | None
    by: int


class Trials:
    """One Meeple's trials. `chance` rolls for them alone, and `failed` gathers what failed."""

    def __init__(self, meeple: str, chance: Chance, failed: list[EffectFailed]) -> None:
        self._me, self._chance, self._failed = meeple, chance, failed

    def best(
        self, state: State, actions: Sequence[MeepleAction], owed: bool
    ) -> MeepleAction | None:
        """The action that gains most, and then spends least; None if none is worth taking."""
        now, weighed = self._worth(state), []
        for action in few(actions):
            ends = [self._tried(state, action) for _ in range(ROLLS if action.unrolled else 1)]
            gains = (self._worth(end).over(now) for end in ends)
            gain = Worth(*map(sum, zip(*gains, strict=True)))
            weighed.append((gain, -sum(self._spent(state, end) for end in ends), action, ends))
        weighed.sort(key=lambda one: one[:2], reverse=True)
        if owed:
            return weighed[0][2]
        pondered: set[tuple[Change, ...]] = set()  # Many actions change values alike.
        for gain, _, action, ends in weighed:
            if gain < Worth():
                break
            if gain.won or gain.crowns or gain.gates:
                return action
            for end in ends:
                if (changes := self._changes(state, end)) in pondered:
                    continue
                if self._is_useful(state, changes, gain > Worth(), STEPS_AHEAD):
                    return action
                pondered.add(changes)
        return None

    def spends(self, state: State, action: MeepleAction) -> int:
        """How much it takes from amendments' values."""
        return self._spent(state, self._after(state, action)) if new_values(state.rules) else 0

    def _tried(self, state: State, action: MeepleAction) -> State:
        events = effects(state, ActionTaken(action.rolled(state, self._chance)))
        self._failed += (event for event in events if isinstance(event, EffectFailed))
        return state.after(events)

    def _after(self, state: State, action: MeepleAction) -> State:
        return state.after(effects(state, ActionTaken(action.rolled(state, self._chance))))

    def _spent(self, state: State, after: State) -> int:
        was, now = (
            [n for value in new_values(state.rules) for n in amounts(side, value, [self._me])]
            for side in (state, after)
        )
        return sum(max(0, old - new) for old, new in zip(was, now, strict=True))

    def _worth(self, state: State) -> Worth:
        me = state.meeples[self._me]
        at = me.positions.values()
        return Worth(
            won=self._won(state),
            crowns=len(state.crowns(me.name)),
            gates=sum(self._passes(state, island) for island in ISLANDS),
            arrivals=sum(max(at) >= span.gate for span in ISLANDS.values()),
            squares=sum(at) + (LEADER_WEIGHT - 1) * max(at) + me.sprint,
            kittens=sum(me.kittens.values()),
        )

    def _won(self, state: State) -> int:
        """1 if it wins, and -1 if only others do."""
        if (victory := state.rules.victory) and not state.winners:
            state = state.after(victory.found(state))  # An imagined state has had no line to ask.
        return 1 if self._me in state.winners else -bool(state.winners)

    def _passes(self, state: State, island: IslandName) -> bool:
        me = state.meeples[self._me]
        return (
            state.islands[island].gate_open
            or max(me.positions.values()) > ISLANDS[island].gate
            or state.rules.worthy(state, me, island)
        )

    def _changes(self, state: State, after: State) -> tuple[Change, ...]:
        return tuple(
            Change(value, *whose, by)
            for value, whose in self._holdings(state)
            if (by := _size(value.read(after, *whose)) - _size(value.read(state, *whose)))
        )

    def _holdings(self, state: State) -> Iterator[tuple[Tracked, tuple[str | None, Size | None]]]:
        for value in state.rules.values.values():
            if value.get is None and value is not WINNERS:
                for token in SIZES if value.of == "token" else (None,):
                    yield value, (None if value.of == "game" else self._me, token)

    def _is_useful(
        self, state: State, changes: tuple[Change, ...], advances: bool, steps: int
    ) -> bool:
        """Whether an action that `advances` its Tokens, or leaves them be, is worth its changes."""
        if not changes:
            return advances
        if self._sets_back(state, changes):
            return False
        if advances or self._collects(state, changes):
            return True
        now, futures = self._worth(state), [_repeated(state, changes, n) for n in REPEATS]
        return any(self._worth(future) > now for future in futures) or (
            steps > 0 and any(self._unlocks(state, future, steps) for future in futures)
        )

    def _sets_back(self, state: State, changes: tuple[Change, ...]) -> bool:
        """Whether it spends what would win, or what would pass the Gate that it has come to."""
        at = state.meeples[self._me].positions.values()
        waiting = [island for island, span in ISLANDS.items() if span.gate == max(at)]
        saved, spent = (
            (self._won(future), [self._passes(future, island) for island in waiting])
            for future in (_repeated(state, changes, way * REPEATS[-1]) for way in (-1, 1))
        )
        return saved > spent

    def _collects(self, state: State, changes: tuple[Change, ...]) -> bool:
        """Whether it lengthens a list that a goal reads, whose items can't be foreseen."""
        rules = state.rules.in_force
        goals = [test for island, test in rules.worthy.items() if not self._passes(state, island)]
        goals += [rules.victory.test] if rules.victory else []
        read = {name for test in goals for name in _attributes(test)}
        lists = (c for c in changes if type(c.value.start) is tuple and c.value.name in read)
        return sum(change.by for change in lists) > 0

    def _unlocks(self, state: State, future: State, steps: int) -> bool:
        """Whether an amendment bars some action now that it allows then, and that is worth it."""
        for verb in state.rules.verbs.values():
            if verb.repealed or not verb.tests or (verb.is_original and verb.name not in NEEDED):
                continue
            for action in sample(verb, future, self._me, self._chance):
                if _is_barred(verb, action, future) or not _is_barred(verb, action, state):
                    continue
                if verb.is_original:
                    return True
                after = self._after(future, action)
                gain = self._worth(after).over(self._worth(future))
                changes = self._changes(future, after)
                if gain >= Worth() and self._is_useful(state, changes, gain > Worth(), steps - 1):
                    return True
        return False


def _size(held: Any) -> int:
    """Text and a Meeple have none."""
    return len(held) if type(held) is tuple else int(held) if isinstance(held, int) else 0


def _repeated(state: State, changes: Sequence[Change], times: int) -> State:
    """The state if the changes were made so many times over, or undone. A list only shrinks."""
    events = []
    for value, owner, token, by in changes:
        held = value.read(state, owner, token)
        size = max(0, _size(held) + by * times)
        now = held[:size] if type(held) is tuple else type(held)(size)
        events.append(value.changed(state, owner, now, token))
    return state.after(events)


def _is_barred(verb: Verb, action: MeepleAction, state: State) -> bool:
    checks, me = (c.check for c in verb.conditions), state.meeples[action.meeple]
    return any(check(action, state, me) for check in checks if isinstance(check, Requirement))


@lru_cache(maxsize=64)
def _attributes(test: Test) -> frozenset[str]:
    return frozenset(node.attr for node in ast.walk(test.tree) if isinstance(node, ast.Attribute))


def sample(verb: Verb, state: State, meeple: str, chance: Chance) -> list[MeepleAction]:
    """Some of a verb's actions, legal or not, since listing the legal ones can be slow."""
    if verb.words:  # Only a player can think of one.
        return []
    choices = {name: kind.choices(state) for name, kind in verb.parameters.items()}
    if prod(map(len, choices.values())) <= MOST_WEIGHED:
        return list(verb.every_action(state, meeple))
    return [
        verb.make(meeple, **{name: some[chance(len(some))] for name, some in choices.items()})
        for _ in range(MOST_WEIGHED // 3)
    ]


def few(actions: Sequence[MeepleAction]) -> Sequence[MeepleAction]:
    """A few of the actions, evenly spread, since a verb may offer thousands."""
    return actions[:: 1 + (len(actions) - 1) // MOST_WEIGHED]
