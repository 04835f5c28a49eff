"""What play can still do to each fact before a page is reached, judged by the verbs' reaches.

It overrates what can be done, so a fact that it calls `lost` is beyond any legal play.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ....domain import facts
from ....domain.board import COLOURS, ISLAND_OF, SIZES
from ....domain.events.base import Value
from ....domain.rules.reach import ENDLESS, Reach, Use, can_become, can_pay
from ....domain.rules.tracked import Fact
from ....domain.rules.verb import Verb
from ....domain.state import State
from .reaches import Reaches

_can_become = lru_cache(maxsize=16384)(can_become)
_can_pay = lru_cache(maxsize=4096)(can_pay)
_PER_TURN = {"turn": 1, "token": len(SIZES)}  # A Turn may last for days, or weeks.


class _OpenReach(NamedTuple):
    """A reach that is still open, with its verb and, if it is a Turn's, whose."""

    use: Use
    verb: Verb | None = None
    actor: str | None = None


class Prospects:
    """From the moment of `state`: the rest of its Turn, the Turns `ahead`, and so many `rounds`.

    It serves every state with that round, turn order, Phase and used verbs, whatever its Last.
    """

    def __init__(
        self,
        reaches: Reaches,
        wanted: Mapping[str, Value],
        state: State,
        ahead: tuple[str, ...],
        rounds: int,
    ) -> None:
        self._reaches, self._wanted, self._rounds = reaches, wanted, rounds
        self._moment, self._ahead = state, Counter(ahead)
        self._players = self._ahead + Counter(state.order[:1])
        self._free: dict[str, bool] = {}  # Whether a fact may get any value, in any state.
        self._squares: dict[Reach, list[int]] = {}
        self._colours: dict[object, list[object]] = {}
        self._open: dict[object, list[_OpenReach]] = {}
        self._affordable: dict[object, list[_OpenReach]] = {}
        self._latest: tuple[State | None, object] = None, None  # A state, and its `_balances`.

    def lost(self, state: State, missed: Iterable[str]) -> list[str]:
        """The facts that no play still to be had could bring to the page's value."""
        return [n for n in missed if n not in ("order", "round") and not self._may_mend(state, n)]

    def can_afford(self, state: State, actor: str | None, reach: Reach) -> bool:
        """Whether the actor's row leaves room for what this action always costs or earns."""
        if not (reach.toll and actor and actor in state.meeples):
            return True
        if reach.toll.kind == "kittens":
            return any(self._has_the_kittens(state, actor, -n) for n in reach.toll.amounts)
        if (name := f"{actor}.{reach.toll.kind}") not in self._wanted:
            return True
        uses = self._uses(state.rules.fact(name))
        return _can_pay(facts.read(state, name), self._wanted[name], reach.toll.amounts, uses)

    def squares_for(self, reach: Reach) -> list[int]:
        """The Squares that could be given one of its colours, and still end as on the page."""
        if reach not in self._squares:
            assert reach.step
            colours = {colour for was in COLOURS for colour in reach.step(was)}
            self._squares[reach] = [
                s for s in ISLAND_OF if any(self._leads_on(self._moment, s, c) for c in colours)
            ]
        return self._squares[reach]

    def most_squares(self, colours: int) -> int:
        """How many Squares can change, with so many `colour`s at most."""
        rules, total = self._moment.rules, 0
        for name, reaches in self._reaches.by_verb.items():
            verb = rules.verbs.get(name)
            if verb is None:
                times = self._rounds
            elif name == "colour" and "colour.daily" not in verb.waived and not verb.phase:
                times = colours
            else:
                times = _a_turn(verb) * (self._players.total() if _in_turn(verb) else ENDLESS)
            for reach in (Reach("square"),) if reaches is None else reaches:
                if reach.kind == "square":
                    total += times * (ENDLESS if reach.most is None else reach.most)
        return total

    def _may_mend(self, state: State, name: str) -> bool:
        fact = state.rules.fact(name)
        if name not in self._free:
            self._free[name] = any(_is_unlimited(use.reach) for use in self._uses(fact))
        if self._free[name]:
            return True
        uses, value = self._usable(state, fact), facts.read(state, name)
        if fact.kind == "position":
            return self._may_arrive(state, fact, uses)
        if fact.kind == "kittens" and not self._has_the_kittens(state, fact.owner):
            return False
        return _can_become(value, self._wanted[name], uses)

    def _may_arrive(self, state: State, fact: Fact, uses: tuple[Use, ...]) -> bool:
        meeple = state.meeples[fact.owner]
        assert fact.token
        wanted = self._wanted[f"{fact.owner}.{fact.token}.position"]
        places = [(meeple.positions[fact.token], state.last(fact.owner) == fact.token)]
        for at, is_last in places:
            for reach, _ in uses:
                if reach.whose == "last" and not is_last:
                    continue
                if reach.over is None or self._may_stand(state, at, reach.over, not meeple.idle):
                    if reach.step is None or wanted in (ends := reach.step(at)):
                        return True
                    onward = ((end, is_last or reach.makes_last) for end in ends)
                    places += (place for place in onward if place not in places)
        return wanted == places[0][0]

    def _may_stand(self, state: State, at: int, over: frozenset[object], occupies: bool) -> bool:
        """Whether a Token that stays there could find itself on one of these colours."""
        if (now := state.colour(at)) in over or not at:
            return now in over
        fact = state.rules.fact(f"square.{at}")
        if not (colours := self._colours_on_the_way(fact, now, over)):
            return False
        uses = self._usable(state, fact, occupies and state.holds_a_token(at))
        return any(_can_become(now, c, uses) and self._leads_on(state, at, c) for c in colours)

    def _colours_on_the_way(
        self, square: Fact, now: object, colours: frozenset[object]
    ) -> list[object]:
        """Those colours that a Square might have on its way to the page's, in any state."""
        if (key := (square.owner, now, colours)) not in self._colours:
            uses, name = self._uses(square), f"square.{square.owner}"
            self._colours[key] = [
                c
                for c in colours
                if _can_become(now, c, uses) and _can_become(c, self._wanted.get(name, c), uses)
            ]
        return self._colours[key]

    def _leads_on(self, state: State, square: int, colour: object) -> bool:
        if (wanted := self._wanted.get(name := f"square.{square}", colour)) == colour:
            return True
        return _can_become(colour, wanted, self._usable(state, state.rules.fact(name)))

    def _has_the_kittens(self, state: State, name: str, spent: int = 0) -> bool:
        """Kittens pass between a Meeple's Tokens, so only their total is limited."""
        least = most = sum(state.meeples[name].kittens.values()) - spent
        for reach, times in self._usable(state, state.rules.fact(f"{name}.{SIZES[0]}.kittens")):
            if reach.by and reach.most == 1:
                least, most = least + times * min(0, *reach.by), most + times * max(0, *reach.by)
            elif not reach.shared:
                return True
        shown = [self._wanted.get(f"{name}.{size}.kittens") for size in SIZES]
        total = sum(n for n in shown if isinstance(n, int))
        return total <= most and (total >= least or None in shown)

    def _usable(self, state: State, fact: Fact, occupied: bool = False) -> tuple[Use, ...]:
        """Of the reaches that are open at this moment, those that this state doesn't rule out."""
        if (
            key := (fact.kind, fact.token, fact.owner, self._balances(state))
        ) not in self._affordable:
            self._affordable[key] = [
                each
                for each in self._open_reaches(fact)
                if self.can_afford(state, each.actor, each.use.reach)
            ]
        usable = []
        for each in self._affordable[key]:
            reach = each.use.reach
            if reach.only_if and not reach.only_if(state, fact.owner, self._wanted):
                continue
            if (occupied and reach.vacant) or (
                reach.underfoot and self._is_away(state, each, fact)
            ):
                continue
            usable.append(each.use)
        return tuple(usable)

    def _balances(self, state: State) -> object:
        """The numbers of each player's that a toll can draw on."""
        if self._latest[0] is not state:
            players = filter(None, map(state.meeples.get, self._players))
            balances = ((*m.values.items(), m.sprint, sum(m.kittens.values())) for m in players)
            self._latest = state, tuple(balances)
        return self._latest[1]

    def _is_away(self, state: State, each: _OpenReach, square: Fact) -> bool:
        """Whether no Token of the actor's can be on that Square in their one Phase 1."""
        _, verb, actor = each
        if not (verb and verb.phase == 1 and actor in state.meeples and self._players[actor] == 1):
            return False
        places = state.meeples[actor].positions.values()
        return not any(_can_become(at, square.owner, self._reaches.early) for at in places)

    def _uses(self, fact: Fact) -> tuple[Use, ...]:
        return tuple(each.use for each in self._open_reaches(fact))

    def _open_reaches(self, fact: Fact) -> list[_OpenReach]:
        if (key := (fact.kind, fact.token, fact.owner)) not in self._open:
            if (alike := "square" if fact.kind == "square" else key) not in self._open:
                self._open[alike] = list(self._find_open_reaches(fact))
            self._open[key] = [
                each
                for each in self._open[alike]
                if not (among := each.use.reach.among) or fact.owner in _among(self._moment, among)
            ]
        return self._open[key]

    def _find_open_reaches(self, fact: Fact) -> Iterator[_OpenReach]:
        state = self._moment
        for reach in self._reaches.to(fact, "round") if self._rounds else ():
            yield _OpenReach(Use(reach, self._rounds))
        for name, reach in self._reaches.of_verbs(fact):
            verb, signer = state.rules.verbs[name], self._wanted.get(reach.sign or "", fact.owner)
            if verb.repealed or (signer != fact.owner and signer not in self._ahead):
                continue
            if not _in_turn(verb):
                if reach.whose != "current" or fact.owner in self._players:
                    yield _OpenReach(Use(reach, ENDLESS), verb)
                continue
            for actor in (
                self._players if reach.whose == "any" else self._players.keys() & {fact.owner}
            ):
                now = actor == state.current and _still_open(state, verb, reach, fact)
                if turns := self._ahead[actor] + now:
                    yield _OpenReach(Use(reach, turns * _a_turn(verb)), verb, actor)


def _is_unlimited(reach: Reach) -> bool:
    limits = (reach.step, reach.by, reach.only_if, reach.toll, reach.over)
    return reach.kind != "kittens" and not (
        any(limits) or reach.appends or reach.underfoot or reach.whose == "last"
    )


def _among(state: State, squares: frozenset[object] | str) -> Collection[object]:
    if not isinstance(squares, str):
        return squares
    listed = facts.read(state, squares)
    return listed if isinstance(listed, tuple) else ISLAND_OF


def _in_turn(verb: Verb) -> bool:
    return bool(verb.phase) and "turn.current" not in verb.waived


def _a_turn(verb: Verb) -> int:
    """How often it can be taken in one Turn."""
    if "turn.once" in verb.waived:
        return ENDLESS
    return max(_PER_TURN.get(verb.limit, ENDLESS), len(SIZES) * (verb.name in ("draw", "discard")))


def _still_open(state: State, verb: Verb, reach: Reach, fact: Fact) -> bool:
    if (verb.phase or 0) < state.turn.phase and "turn.phase" not in verb.waived:
        return False
    if _a_turn(verb) == 1 and verb.name in state.turn.used:
        return False
    if reach.whose == "token" and "turn.once" not in verb.waived:
        return f"{verb.name} {fact.token}" not in state.turn.used
    return True
