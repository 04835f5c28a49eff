"""The search for an enacted verb's legal arguments."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ...board import ISLAND_OF, SIZES
from ...limits import ACTION_STEPS
from ...meeple import Meeple
from ...table import Table
from ..allowance import OutOfSteps, charge
from ..meeple_action import MeepleAction
from ..parameters import Word
from ..verb import Verb
from .enacted import is_rolled, key_of, thing
from .programs import Test
from .references import Run, of_the_actor


class Choices:
    """Yields the verb's legal actions, testing each condition once its arguments are chosen."""

    def __init__(self, verb: Verb, tests: Sequence[Test]) -> None:
        self._verb = verb
        self._takes = [(n, key_of(n), t) for n, t in (verb.takes or {}).items() if not is_rolled(t)]
        self._conditions = tests
        rules = {condition.rule for condition in verb.conditions}
        self._island = verb.needs if "turn.island" in rules else None
        self._limit = verb.limit if "turn.once" in rules else "none"
        self._first_token = next((key for _, key, type in self._takes if type == "token"), None)

    @cached_property
    def _tests(self) -> list[list[Test]]:
        """The conditions, by how many arguments they need chosen. This compiles them."""
        tests: list[list[Test]] = [[] for _ in range(len(self._takes) + 1)]
        words = [name for name, _, type in self._takes if type == "word"]
        for test in self._conditions:
            if not test.uses.isdisjoint(words):  # It is left open, and some word may do.
                continue
            needed = (n for n, (name, _, _) in enumerate(self._takes, 1) if name in test.uses)
            tests[max(needed, default=0)].append(test)
        return tests

    def __call__(self, state: Table, me: Meeple) -> Iterator[MeepleAction]:
        if self._island and not me.is_on(self._island):
            return
        if self._limit == "turn" and self._verb.name in _used(state, me):
            return
        for test in self._conditions:
            test.charge_compiling()
        search = Run(state, of_the_actor(state, me.name), ACTION_STEPS)
        yield from self._choose(search, me, {})
        if search.steps < 0:
            raise OutOfSteps

    def _choose(self, search: Run, me: Meeple, given: dict[str, object]) -> Iterator[MeepleAction]:
        search.steps -= 1
        charge(3)  # A choice takes about as long as three steps of an expression.
        for test in self._tests[len(given)]:
            if search.steps < 0 or not test.holds_within(search, search.names):
                return
        if len(given) == len(self._takes):
            yield self._verb.make(me.name, **given)
            return
        name, key, type = self._takes[len(given)]
        for value in self._values(search.state, me, key, type):
            if search.steps < 0:
                return
            search.names[name] = thing(type, value, me.name)
            yield from self._choose(search, me, {**given, key: value})

    def _values(self, state: Table, me: Meeple, key: str, type: str) -> Sequence[Any]:
        """The values to try for one argument, less the Tokens that the Turn's rules bar."""
        if type == "word":
            return [Word.OPEN]
        if type != "token":
            return self._verb.parameters[key].choices(state)
        once_each = self._limit == "token" and key == self._first_token
        return [
            token
            for token in SIZES
            if not (once_each and f"{self._verb.name} {token}" in _used(state, me))
            and (not self._island or ISLAND_OF.get(me.positions[token]) == self._island)
        ]


def _used(state: Table, me: Meeple) -> tuple[str, ...]:
    return state.turn.used if state.current == me.name else ()
