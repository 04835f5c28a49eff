"""The search's two questions: what legal play gives a page, and failing that, what foul."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....domain import facts
from ....domain.board import ISLANDS, SIZES
from ....domain.events.base import Value
from ....domain.events.taken import ActionTaken
from ....domain.rules.clerical import Seen, Set
from ....domain.rules.verbs import Move
from ....domain.state import State
from .edit import PAUSE, Edit
from .goal import with_each_last
from .readings import Cost, Reading, Step
from .search import Search

FIRST_TRY = 4_000  # Steps, before other readings of the Turn so far are looked for.
BUDGET = 30_000  # Steps to find legal play, or to prove that there is none.
FOUL_BUDGET = 5_000  # Steps to find the best account of a foul.
WIDENING = 15_000  # Steps to find the other readings of one earlier edit.
MOST_READINGS = 200
LIKELY_RULES = 2  # An account of a foul that breaks more rules than this is far-fetched.
MOST_FACTS = 60  # That a foul edit changes, for play to be sought in it.


class Readings(Struct, frozen=True, dict=True):
    """The readings that give the latest page, best first. They differ in what it doesn't show.

    Finding them all is dear and seldom needed. So `edits` are those that have been searched only
    for a first answer, starting from `roots`, and `widened` searches them to the end.
    """

    found: tuple[Reading, ...]
    roots: tuple[Reading, ...] = ()
    edits: tuple[Edit, ...] = ()
    complete: bool = True  # False if even `widened` has lost some of the Turn under way.

    @property
    def best(self) -> Reading:
        return self.found[0]

    @cached_property
    def widened(self) -> "Readings":
        found, complete = self.roots, self.complete
        for edit in self.edits:
            search = _search(edit, found)
            search.run(WIDENING, thorough=True)
            found = tuple(search.readings()[:MOST_READINGS])
            complete &= search.exhausted and len(search.found) <= MOST_READINGS
        # Those found already come first, so that widening never changes the best.
        return Readings(_distinct([*self.found, *found]), complete=complete) if self.edits else self

    def then(self, steps: Sequence[Step]) -> "Readings":
        """These readings with lines added that hold under every one of them."""
        if not steps:
            return self
        wide = self.widened
        extended = (reading.then(steps) for reading in wide.found)
        return Readings(tuple(replace(r, unseen=r.unseen or not wide.complete) for r in extended))


class LegalPlay(NamedTuple):
    """`readings` is None if none was found, and then `disproved` says whether there is none."""

    readings: Readings | None
    disproved: bool = False


def legal_play(start: Readings, edit: Edit) -> LegalPlay:
    """Play at the edit's own time; failing that, spread over the gap before it, if there is one."""
    at_once = _legal_play(start, replace(edit, since=None))
    found = at_once.readings
    if not edit.since or (found and found.best.cost.doubts <= start.best.cost.doubts):
        return at_once
    spread = _legal_play(start, edit)
    better = spread.readings and found and spread.readings.best.cost.doubts < found.best.cost.doubts
    return spread if better or not found else at_once


def plain_play(start: Readings, edit: Edit) -> LegalPlay:
    """Legal play, if a first try finds some that needs no missing roll and no excuse."""
    return _legal_play(start, replace(edit, since=None), persist=False)


def _legal_play(start: Readings, edit: Edit, persist: bool = True) -> LegalPlay:
    if all(edit.is_out_of_reach(reading.state) for reading in start.found):
        return LegalPlay(None, disproved=True)
    search, roots = _search(edit, start.found), start.found
    search.run(FIRST_TRY)
    if not search.found or search.readings()[0].cost.doubts > start.best.cost.doubts:
        if not persist:
            return LegalPlay(None)
        start = start.widened
        roots = (*start.found, *_with_assumptions(start, edit))
        for reading in roots:
            search.add(reading)
        search.run(BUDGET)
    if not search.found:
        proved = start.complete and search.exhausted and not search.partial
        return LegalPlay(None, proved and not _may_have_moved(start, edit))
    found = tuple(search.readings()[:MOST_READINGS])
    if turn_of(found[0].state) != turn_of(start.best.state):
        return LegalPlay(Readings(found, roots, (edit,)))
    roots = start.roots if start.edits else roots
    return LegalPlay(Readings(found, roots, (*start.edits, edit), start.complete))


def foul_play(start: Readings, edit: Edit) -> Readings:
    """Play with one foul action if that gives the page; else the nearest legal play and `seen`."""
    if len(edit.goal.differences(start.best.state)) > MOST_FACTS:
        return Readings((edit.forced(start.best, Seen),))
    start = start.widened
    edit = replace(edit, since=None)
    search = _search(edit, [*start.found, *_with_assumptions(start, edit)], lenient=True)
    state = start.best.state
    if edit.goal.mending(state, edit.goal.out_of_reach(state), state.meeples):
        search.run(FOUL_BUDGET)
    if search.found:
        best, *others = search.readings()[:MOST_READINGS]
        alike = (reading for reading in others if reading.cost.broken == best.cost.broken)
        # If it is far-fetched or guessed, the next edit may show that a cell was simply wrong.
        far_fetched = best.cost.broken - start.best.cost.broken > LIKELY_RULES
        guessed = far_fetched or best.guesses(edit.place)
        dearer = best.cost.plus(Cost(disorder=1))
        typos = [replace(r, cost=dearer) for r in _all_but_one_fact(start, edit)] if guessed else []
        best = replace(best, unseen=best.unseen or not search.exhausted)
        return Readings((best, *typos, *alike))
    if all_but_one := _all_but_one_fact(start, edit):
        return Readings(tuple(all_but_one))
    search.tries_fouls = False
    search.run(FOUL_BUDGET)
    assert search.nearest
    return Readings((edit.forced(search.nearest.reading, Seen, search.nearest.clerical),))


def _all_but_one_fact(start: Readings, edit: Edit) -> list[Reading]:
    """Legal play, then `seen` for one fact that is out of reach; one for each value it may hide.

    A correction will put back the true value, and is no foul if some reading has that.
    """
    state = start.best.state
    for name in (lost := edit.goal.out_of_reach(state)[: len(SIZES)]):
        rest = {fact: value for fact, value in edit.goal.wanted.items() if fact != name}
        search = _search(edit.showing(rest, state), start.found)
        search.run(WIDENING // len(lost))
        if search.found:
            search.run(FIRST_TRY // 4, thorough=True)
            best, *others = search.readings()
            by_value = {facts.read(best.state, name): best}
            doubts = best.cost.doubts, best.asides(edit.place)
            for reading in (r for r in others if (r.cost.doubts, r.asides(edit.place)) <= doubts):
                by_value.setdefault(facts.read(reading.state, name), reading)
            return [edit.forced(r, Seen, len(edit.clerical)) for r in by_value.values()]
    return []


def turn_of(state: State) -> object:
    return state.round, state.current


def _search(edit: Edit, readings: Iterable[Reading], lenient: bool = False) -> Search:
    search = Search(edit, lenient)
    for reading in readings:
        search.add(reading)
    return search


def _distinct(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    kept: list[Reading] = []
    for reading in readings:
        if not any((r.spent, r.state) == (reading.spent, reading.state) for r in kept):
            kept.append(reading)
    return tuple(kept)


def _with_assumptions(start: Readings, edit: Edit) -> Iterator[Reading]:
    """The readings with a fact put in that the page has never tracked."""
    state, wanted = start.best.state, edit.goal.wanted
    royal_hand = wanted.get("royal-hand", state.royal_hand)
    for name in dict.fromkeys((*state.order[:1], *(edit.goal.turns_ahead(state) or ()))):
        supposed: dict[str, Value] = {}
        if name in edit.founders and may_need_a_claim(state, name, wanted):
            supposed[f"{name}.claimed"] = True
        if not facts.agree("royal-hand", royal_hand, state.royal_hand):
            supposed[f"{name}.hand"] = royal_hand
        for fact, value in supposed.items():
            if (
                fact not in wanted
                and facts.exists(state, fact)
                and facts.read(state, fact) != value
            ):
                step = Step(edit.place, ActionTaken(Set(fact, value), edit.time), None, "value")
                yield from (reading.then([step], Cost(assumptions=1)) for reading in start.found)


def _may_have_moved(start: Readings, edit: Edit) -> bool:
    """Whether moves out of sight, or in another order, could leave a Last that makes it legal."""
    if not (start.best.unseen or _order_is_unknown(start.best)):
        return False
    records = {frozenset(reading.state.turn.used): reading for reading in reversed(start.found)}
    supposed = (
        replace(reading, state=state)
        for reading in records.values()
        for state in with_each_last(reading.state)
        if _last_matters(state) or _last_matters(reading.state)  # Another Last may owe no hop.
    )
    search = _search(edit, supposed)
    search.run(BUDGET // 2)
    return bool(search.found) or not search.exhausted


def _order_is_unknown(reading: Reading) -> bool:
    """Moves that were saved minutes apart may have been one change, made in another order."""
    state, trail, saved = reading.state, reading.trail, []
    moves = sum(used.startswith(Move.verb) for used in state.turn.used)
    while trail and moves:
        step, trail = trail.step, trail.before
        if isinstance(step.taken.action, Move):
            moves -= 1
            saved += [(step.taken.time, step.assumed or step.late)] if step.taken.time else []
    return any(
        unsure and timedelta() < later - earlier <= PAUSE
        for (later, unsure), (earlier, _) in pairwise(saved)
    )


def _last_matters(state: State) -> bool:
    if state.current is None:
        return False
    me = state.meeples[state.current]
    verbs = [verb for verb in state.rules.verbs.values() if verb.reads_last]
    return any(
        (not verb.needs or me.is_on(verb.needs)) if verb.amended else verb.candidates(state, me)
        for verb in verbs
    )


def may_need_a_claim(state: State, name: str, wanted: Mapping[str, Value]) -> bool:
    """Having claimed matters only at Kahuna's Gate, unless an amendment speaks of it."""
    shown = (wanted.get(f"{name}.{size}.position") for size in SIZES)
    places = [*shown, *(state.meeples[name].positions.values() if name in state.meeples else ())]
    far = any(isinstance(at, int) and at >= ISLANDS["kahuna"].lowest for at in places)
    return far or any("claimed" in enacted.text for enacted in state.rules.enactments)
