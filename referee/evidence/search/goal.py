"""The page that an edit left: how far a state is from it, and whether play can still get there."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ....domain import facts
from ....domain.board import SIZES
from ....domain.events.base import Value
from ....domain.rules.reach import Reach
from ....domain.rules.verb import Verb
from ....domain.state import State
from ....domain.table import Turn
from .prospects import Prospects
from .reaches import Reaches, turned_back

MOST_ROUNDS = 3  # In one edit. Any more are past following.


class Goal:
    def __init__(self, wanted: dict[str, Value], start: State, leaving: frozenset[str]) -> None:
        self.wanted = wanted
        self.reaches = Reaches.under(start.rules)
        self.order = facts.names(wanted["order"]) if "order" in wanted else None
        self._start, self.leaving = start, leaving
        same_round = self.order is not None and self._leads_to_the_order(start.order)
        last_round = wanted.get("round", start.round + (not same_round))
        assert isinstance(last_round, int)
        self.last_round = last_round
        self._compared: tuple[State, frozenset[str]] | None = None
        self._prospects: dict[object, Prospects] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Goal, (self.wanted, self._start, self.leaving)

    @cached_property
    def hidden_squares(self) -> list[int]:
        return turned_back(self._start)

    def misses(self, state: State, names: Iterable[str]) -> set[str]:
        """Those of these facts that aren't as on the page."""
        wanted, missed = self.wanted, set()
        for name in names:
            if name in wanted and facts.exists(state, name):
                value = facts.read(state, name)
                if value != wanted[name] and not facts.agree(name, value, wanted[name]):
                    missed.add(name)
        return missed

    def differences(self, state: State) -> frozenset[str]:
        """All the facts that aren't as on the page."""
        if self._compared is None or not look_alike(self._compared[0], state):
            self._compared = state, frozenset(self.misses(state, self.wanted))
        return self._compared[1]

    def turns_ahead(self, state: State) -> tuple[str, ...] | None:
        """Whose Turns may begin before the page is reached. None if play has gone past it."""
        rounds, order = self.last_round - state.round, state.order
        if rounds < 0:
            return None
        waiting = () if self.order is None else self.order[1:]
        if rounds:
            everyone = [meeple.name for meeple in state.active()]
            last = [name for name in {*everyone, *(self.order or ())} if name not in waiting]
            return (*order[1:], *everyone * min(rounds - 1, MOST_ROUNDS), *sorted(last))
        if not self._leads_to_the_order(order):
            return None
        return order[1 : order.index(self.order[0]) + 1] if self.order else order[1:]

    def _leads_to_the_order(self, order: tuple[str, ...]) -> bool:
        staying = tuple(name for name in order if name not in self.leaving)
        return not self.order or staying[-len(self.order) :] == self.order

    def prospects(self, state: State, ahead: tuple[str, ...]) -> Prospects:
        turn, rounds = state.turn, max(0, self.last_round - state.round)
        moment = (rounds, state.current, ahead, turn.phase, frozenset(turn.used))
        if moment not in self._prospects:
            self._prospects[moment] = Prospects(self.reaches, self.wanted, state, ahead, rounds)
        return self._prospects[moment]

    @cached_property
    def at_the_outset(self) -> Prospects:
        """The prospects of the whole edit, whatever the Turn's record."""
        afresh = replace(self._start, turn=Turn())
        ahead, rounds = self.turns_ahead(afresh) or (), max(0, self.last_round - afresh.round)
        return Prospects(self.reaches, self.wanted, afresh, ahead, rounds)

    def lost(self, state: State, missed: Iterable[str], ahead: tuple[str, ...]) -> list[str]:
        """The facts that no verb still to be had could bring to the page's value."""
        return self.prospects(state, ahead).lost(state, missed)

    def mending(self, state: State, lost: Sequence[str], suspects: Container[object]) -> list[Verb]:
        """The verbs that, as a foul, might mend all those facts at once."""

        def may_mend(verb: Verb, name: str) -> bool:
            fact, value = state.rules.fact(name), facts.read(state, name)
            return any(
                _tends_to(reach, value, self.wanted[name])
                for reach in self.reaches.to(fact, verb.name)
                if reach.whose == "any" or fact.owner in suspects
            )

        verbs = state.rules.verbs.values()
        return [verb for verb in verbs if all(may_mend(verb, name) for name in lost)]

    def out_of_reach(self, state: State) -> list[str]:
        """The facts that no legal play can bring to the page, whatever the Turn's record."""
        if (ahead := self.turns_ahead(state)) is None:
            return []
        return self.lost(replace(state, turn=Turn()), sorted(self.differences(state)), ahead)

    def is_beyond(self, state: State, days: int | None) -> bool:
        """Whether no legal play, on so many days, can give the page, whatever the Turn's record."""
        if self.order is None or self.last_round - state.round > MOST_ROUNDS:
            return False
        if (ahead := self.turns_ahead(state)) is None:
            return True
        missed = self.differences(state)
        prospects = self.prospects(replace(state, turn=Turn()), ahead)
        squares = sum(state.rules.fact(name).kind == "square" for name in missed)
        if days and squares > prospects.most_squares(days * len(state.meeples)):
            return True
        return bool(self.out_of_reach(state))


def _tends_to(reach: Reach, value: Value, wanted: Value) -> bool:
    if reach.by and isinstance(value, int) and isinstance(wanted, int):
        return any((amount > 0) == (wanted > value) for amount in reach.by)
    # A foul may recolour a Square of any colour.
    return not reach.step or reach.kind == "square" or wanted in reach.step(value)


def look_alike(one: State, other: State) -> bool:
    """Whether they differ in nothing but the Turn's record and the count of actions."""
    return one is other or replace(one, turn=other.turn, action=other.action) == other


def with_each_last(state: State) -> Iterator[State]:
    """The page never shows which Token moved last."""
    for token in SIZES:
        supposed = state.after(())
        supposed.turn.last = token
        yield supposed
