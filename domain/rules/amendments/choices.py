"""The search for an enacted verb's legal arguments."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ...board import ISLAND_OF, SIZES
from ...meeple import Meeple
from ...table import Table
from ..play import MeepleAction
from ..verb import CutShort, Verb
from .enacted import key_of, thing
from .limits import ACTION_STEPS, MAX_CHOICES
from .programs import Test
from .things import Run, of_the_actor


def gathered(found: Iterable[MeepleAction], search: Run) -> list[MeepleAction]:
    """As many as the limits allow."""
    some = list(islice(found, MAX_CHOICES))
    return CutShort(some) if search.steps < 0 or len(some) == MAX_CHOICES else some


class Choices:
    """Each test is put as soon as its arguments are chosen."""

    def __init__(self, verb: Verb, tests: Sequence[Test]) -> None:
        self._verb = verb
        self._takes = [(n, key_of(n), t) for n, t in (verb.takes or {}).items() if t != "dice"]
        self._tests: list[list[Test]] = [[] for _ in range(len(self._takes) + 1)]
        for test in tests:
            needed = (n for n, (name, _, _) in enumerate(self._takes, 1) if name in test.uses)
            self._tests[max(needed, default=0)].append(test)
        rules = {condition.rule for condition in verb.conditions}
        self._island = verb.needs if "turn.island" in rules else None
        self._limit = verb.limit if "turn.once" in rules else "none"
        self._first_token = next((key for _, key, type in self._takes if type == "token"), None)

    def __call__(self, state: Table, me: Meeple) -> list[MeepleAction]:
        if self._island and not me.is_on(self._island):
            return []
        if self._limit == "turn" and self._verb.name in state.turn.used:
            return []
        search = Run(state, of_the_actor(state, me.name), ACTION_STEPS)
        return gathered(self._choose(search, me, {}), search)

    def _choose(self, search: Run, me: Meeple, given: dict[str, object]) -> Iterator[MeepleAction]:
        search.steps -= 1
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
        """Tokens that the Turn's rules bar must not use up the search."""
        if type != "token":
            return self._verb.parameters[key].choices(state)
        once_each = self._limit == "token" and key == self._first_token
        return [
            token
            for token in SIZES
            if not (once_each and f"{self._verb.name} {token}" in state.turn.used)
            and (not self._island or ISLAND_OF.get(me.positions[token]) == self._island)
        ]
