"""The page that an edit left: how far a state is from it, and whether play can still get there."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from ...domain import facts
from ...domain.events.base import Value
from ...domain.rules.reach import Reach, can_become
from ...domain.rules.tracked import Fact
from ...domain.rules.verb import Verb
from ...domain.state import State
from .reaches import Reaches, turned_back

MOST_ROUNDS = 3  # In one edit. Any more are past following.
_can_become = lru_cache(maxsize=4096)(can_become)


class Goal:
    def __init__(self, wanted: dict[str, Value], start: State, leaving: frozenset[str]) -> None:
        self.wanted = wanted
        self.reaches = Reaches.under(start.rules)
        self.order = facts.names(wanted["order"]) if "order" in wanted else None
        self._start, self._leaving = start, leaving
        same_round = self.order is not None and self._leads_to_the_order(start.order)
        last_round = wanted.get("round", start.round + (not same_round))
        assert isinstance(last_round, int)
        self.last_round = last_round
        self._open: dict[object, list[Reach]] = {}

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
        staying = tuple(name for name in order if name not in self._leaving)
        return not self.order or staying[-len(self.order) :] == self.order

    def lost(self, state: State, missed: Iterable[str], ahead: tuple[str, ...]) -> list[str]:
        """The facts that no verb still to be had could bring to the page's value."""
        turn, lost = state.turn, []
        moment = (state.round, state.current, ahead, turn.phase, turn.used, turn.last)
        for name in missed:
            if name in ("order", "round"):
                continue
            fact = state.rules.fact(name)
            if (name, moment) not in self._open:
                self._open[name, moment] = list(self._reaches(state, fact, ahead))
            reaches = tuple(
                reach
                for reach in self._open[name, moment]
                if not reach.only_if or reach.only_if(state, fact.owner, self.wanted)
            )
            if not _can_become(facts.read(state, name), self.wanted[name], reaches):
                lost.append(name)
        return lost

    def _reaches(self, state: State, fact: Fact, ahead: tuple[str, ...]) -> Iterable[Reach]:
        if state.round < self.last_round:
            yield from self.reaches.to(fact, "round")
        for verb in state.rules.verbs.values():
            for reach in () if verb.repealed else self.reaches.to(fact, verb.name):
                plays_later = bool(ahead) if reach.whose == "any" else fact.owner in ahead
                plays_now = bool(state.order) and (
                    reach.whose == "any" or fact.owner == state.current
                )
                if verb.phase and "turn.current" not in verb.waived:
                    plays_later &= (
                        reach.whose != "last"
                    )  # A later Turn's Last has to be moved first.
                    open_to_it = plays_later or (
                        plays_now and _still_open(state, verb, reach, fact)
                    )
                else:
                    open_to_it = reach.whose != "current" or plays_now or plays_later
                signer = self.wanted.get(reach.sign or "", fact.owner)
                if open_to_it and (signer == fact.owner or signer in ahead):
                    yield reach


def _still_open(state: State, verb: Verb, reach: Reach, fact: Fact) -> bool:
    if (verb.phase or 0) < state.turn.phase and "turn.phase" not in verb.waived:
        return False
    if verb.takes is not None and verb.limit == "turn" and "turn.once" not in verb.waived:
        return verb.name not in state.turn.used
    if reach.whose == "token":
        return not verb.over_limit(
            verb.make(fact.owner, token=fact.token), state, state.meeples[fact.owner]
        )
    return reach.whose != "last" or state.turn.last == fact.token
