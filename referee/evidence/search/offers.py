"""What might have been done next in an edit, with the roll that it would have used."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from itertools import islice, permutations
from typing import Any, NamedTuple

from ....domain.action import Action
from ....domain.notation.arguments import WORD
from ....domain.rules.decide import first_debt, judge
from ....domain.rules.legal import reachable
from ....domain.rules.meeple_action import MeepleAction
from ....domain.rules.parameters import ColourDie
from ....domain.rules.reach import Reach
from ....domain.rules.rounds import Round
from ....domain.rules.verb import CutShort, Verb
from ....domain.rules.verbs import Colour, Move, Penalty
from ....domain.state import State
from ..dice.roller import with_rolls
from ..dice.rolls import Roll
from .choices import MOST_ROLLS, MOST_SQUARES, bounds, every_action, every_roll, variations
from .edit import Edit
from .goal import Goal
from .readings import Reading

MOST_WAYS = 120  # To take one verb, in the account of a foul.
MOST_ORDERS = 24  # To try for a round whose roll and order are both unknown.


class Offer(NamedTuple):
    action: Action
    roll: Roll | None = None
    actors: tuple[str, ...] = ()  # Who else it could have been.
    aim: object = None  # A guessed move's distance and halt, whatever Sprint it spends.


class Family(NamedTuple):
    """The ways to take one action. `guessed`: it needs a roll, and none was made for it."""

    offers: Iterable[Offer]
    guessed: bool = False


class Offers:
    """The offers at one moment."""

    def __init__(
        self, edit: Edit, reading: Reading, missed: Iterable[str], lenient: bool = False
    ) -> None:
        self._lenient = lenient
        self.edit, self.state, self.unseen = edit, reading.state, reading.may_be_excused
        self._reading, self.missed = reading, sorted(missed)
        self.rolls = [roll for roll in edit.rolls or () if roll.id not in reading.spent]
        changed = [self.state.rules.fact(name) for name in self.missed]
        self.squares = sorted(fact.owner for fact in changed if fact.kind == "square")
        traces = ("square",) if lenient else ("square", "kittens")
        if any(fact.kind in traces for fact in changed):
            self.squares = [*dict.fromkeys((*self.squares, *edit.goal.hidden_squares))]
        self.partial = len(self.squares) > MOST_SQUARES  # Some are left out, as too many.
        self.steps = 0  # Taken in listing them.

    def legal(self) -> Iterator[Family]:
        state, verbs = self.state, self.state.rules.verbs
        yield from self.taking(self._turn_actions())
        for verb in verbs.values():
            if verb.phase is None or "turn.current" in verb.waived:
                yield from self._asides(verb)
        if not state.order and state.round < self.edit.goal.last_round and state.active():
            yield from self._round()

    def taking(self, actions: Iterable[MeepleAction]) -> Iterator[Family]:
        """Those actions, with every legal choice of what is free in them."""
        for action in actions:
            verb = self.state.rules.verbs[action.verb]
            within = bounds(verb, action, self.state)
            if isinstance(action, Move) and not self._lenient:
                within = {
                    **within,
                    "sprint": self._sprint_to_spend(action.meeple, within["sprint"]),
                }
            yield from self._families(verb, action, within)

    def _sprint_to_spend(self, name: str, most: int) -> int:
        """No more than the page shows to be gone, unless Sprint can come back."""
        state, goal = self.state, self.edit.goal
        left = goal.wanted.get(f"{name}.sprint")
        may_return = "sprint" in goal.reaches.amended or state.round < goal.last_round
        if may_return or not isinstance(left, int) or state.rules.verbs["move"].waived:
            return most
        return max(0, min(most, state.meeples[name].sprint - left))

    def fouls(self, verbs: Sequence[Verb], lost: Sequence[str]) -> Iterator[Family]:
        """Whatever with these verbs could bring the page nearer, and mend the `lost` facts."""
        state, goal = self.state, self.edit.goal
        named = self._named()
        answerable = (self.edit.editor, state.current)
        for actor in self.suspects():
            for verb in verbs:
                if not any(goal.reaches.to(state.rules.fact(n), verb.name) for n in self.missed):
                    continue
                squares = self.squares if verb.is_original else named
                ways = every_action(verb, actor, state, squares, self._words(verb))
                for action in islice(ways, MOST_WAYS):
                    changes = partial(goal.reaches.may_change, state, action)
                    if any(map(changes, self.missed)) and all(map(changes, lost)):
                        for family in self._families(verb, action, None):
                            if actor in answerable or (action.unrolled and not family.guessed):
                                yield family
        if "round" in self.missed and state.active():
            yield from self._round()
            if (order := goal.order) and set(order) <= set(state.meeples):
                yield Family([Offer(Round(order))], guessed=True)

    def suspects(self) -> list[str]:
        """Those who may be named in a foul: the editor, the Current Meeple and any who rolled."""
        names = (self.edit.editor, self.state.current, *(roll.name for roll in self.rolls))
        return [name for name in dict.fromkeys(names) if name and name in self.state.meeples]

    def _named(self) -> list[int]:
        """The Squares that an enacted action may have named, such as where a Token went."""
        rules, wanted = self.state.rules, self.edit.goal.wanted
        ends = (wanted[name] for name in self.missed if rules.fact(name).kind == "position")
        return sorted({*self.squares, *(end for end in ends if isinstance(end, int) and end)})

    def _words(self, verb: Verb) -> list[str]:
        """The words to try for a verb: the page's new ones, and those in its rules."""
        if not verb.words:
            return []
        values = (self.edit.goal.wanted[name] for name in self.missed)
        shown = [item for v in values for item in (v[::-1] if isinstance(v, tuple) else (v,))]
        source = " ".join([*(t.source for t in verb.tests), *(s.source for s in verb.scripts)])
        found = (*shown, *re.findall(r"""['"]([\w-]+)['"]""", source), "unknown")
        return [w for w in dict.fromkeys(found) if isinstance(w, str) and WORD.fullmatch(w)]

    def _turn_actions(self) -> Iterator[MeepleAction]:
        state = self.state
        if state.current is None:
            return
        me = state.meeples[state.current]
        if self.unseen:  # Even those that a debt would seem to bar.
            verbs = [verb for verb in state.rules.verbs.values() if verb.listed]
        else:
            verbs = reachable(state, first_debt(state, me, time=self.edit.since or self.edit.time))
        for verb in verbs:
            found = self._candidates(verb, me.name)
            yield from (a for a in found if self.unseen or verb.allows(a, state, me))

    def _candidates(self, verb: Verb, actor: str) -> Sequence[MeepleAction]:
        """Its candidates, less those of an enacted verb that the page can't be showing."""
        state, goal = self.state, self.edit.goal
        if verb.words:
            self.partial = True  # It may have been any other word.
            ways = every_action(verb, actor, state, self._named(), self._words(verb))
            return [*islice(ways, MOST_WAYS)]
        if self._lenient and verb.takes is not None and "square" in verb.parameters:
            return [*islice(every_action(verb, actor, state, self._named()), MOST_WAYS)]
        enacted = verb.takes is not None and len(verb.scripts) == 1
        if enacted and not (self._lenient or verb.mandatory or verb.moves):
            prospects = goal.prospects(state, goal.turns_ahead(state) or ())
            for reach in goal.reaches.by_verb[verb.name] or ():
                if not prospects.can_afford(state, actor, reach):
                    return ()
                if reach.sure and reach.step and [*verb.parameters] == [reach.argument]:
                    squares = goal.at_the_outset.squares_for(reach)
                    return [*every_action(verb, actor, state, squares)]
                if _only_colours(verb, goal.reaches.by_verb[verb.name] or ()):
                    rolled = {roll.purpose.square for roll in self.rolls if roll.purpose.square}
                    return [*every_action(verb, actor, state, sorted({*self.squares, *rolled}))]
        found = verb.candidates(state, state.meeples[actor])
        self.partial |= isinstance(found, CutShort)
        self.steps += len(found) if verb.amended else 0
        return found

    def _families(
        self, verb: Verb, action: MeepleAction, within: Mapping[str, Any] | None
    ) -> Iterator[Family]:
        ways = list(variations(verb, action, self.squares, within))
        if self._lenient and self.edit.goal.hidden_squares:
            del ways[MOST_WAYS // 4 :]
        if not action.unrolled:
            yield Family(map(Offer, ways))
            return
        if rolls := [roll for _, roll in with_rolls(action, self.rolls)]:
            yield Family(dict.fromkeys(Offer(*o) for way in ways for o in with_rolls(way, rolls)))
        if not any(map(self.edit.binds, rolls)):
            yield Family((offer for way in ways for offer in self._guesses(verb, way)), True)

    def _guesses(self, verb: Verb, action: MeepleAction) -> Iterator[Offer]:
        guesses = every_roll(verb, action, self.state)
        self.partial |= len(guesses) == MOST_ROLLS
        aimed = not (verb.reads("sprint") or "sprint" in self.edit.goal.reaches.amended)
        for guess in guesses:
            if aimed and type(guess) is Move and guess.dice:
                yield Offer(guess, aim=(sum(guess.dice) + guess.sprint, guess.halt))
            else:
                yield Offer(guess)

    def _asides(self, verb: Verb) -> Iterator[Family]:
        state, editor = self.state, self.edit.editor
        able = state.meeples.values() if "meeple.idle" in verb.waived else state.active()
        actors = sorted((meeple.name for meeple in able), key=lambda name: name != editor)
        rolled = {r.purpose.square for r in self.rolls if r.purpose.square and self.edit.binds(r)}
        if verb.make not in (Colour, Penalty) or verb.scripts or verb.phase:
            for actor in actors:
                for action in (
                    every_action(verb, actor, state, sorted({*self.squares, *rolled}))
                    if verb.is_original
                    else self._candidates(verb, actor)
                ):
                    yield from self._families(verb, action, None)
            return
        fined = state.current if verb.make is Penalty and not self._lenient else None
        if fined and not self._sprint_to_spend(fined, 1):
            return
        # The page shows the same whoever did it, so one Meeple can stand for them all.
        for square in sorted({*self.squares, *rolled}) if verb.make is Colour else [0]:
            tries = [a for actor in actors for a in every_action(verb, actor, state, [square])]
            if found := [Offer(*o) for action in tries for o in self._rolled(action)]:
                yield Family(found)
                if square in rolled or square not in self.squares:
                    continue
            if allowed := next((a for a in tries if not judge(state, a, self._time(a))), None):
                could = tuple(action.meeple for action in tries if not judge(state, action))
                ways = every_roll(verb, allowed, state) if allowed.unrolled else [allowed]
                yield Family([Offer(way, None, could) for way in ways], allowed.unrolled)

    def _time(self, action: MeepleAction) -> datetime | None:
        excusable = self.unseen and isinstance(action, Penalty)
        return None if excusable else self.edit.time_of(self._reading, action)

    def _rolled(self, action: MeepleAction) -> Iterable[tuple[Action, Roll]]:
        return with_rolls(action, self.rolls) if action.unrolled else ()

    def _round(self) -> Iterator[Family]:
        state, goal = self.state, self.edit.goal
        active = tuple(meeple.name for meeple in state.active())
        rolled = [Offer(*offer) for offer in with_rolls(Round(active), self.rolls)]
        yield Family(rolled)
        for action, roll, *_ in rolled:  # A tie, or some of the Meeples, settles no order.
            whole = all(breach.rule == "round.early" for breach in judge(state, action))
            if whole and roll and roll.purpose.meeples and self.edit.binds(roll):
                return
        # Those who are no longer in the page's order have had their Turns already.
        rest = goal.order or () if state.round + 1 >= goal.last_round else ()
        rest = tuple(name for name in rest if name in active)
        played = list(islice(permutations(n for n in active if n not in rest), MOST_ORDERS + 1))
        self.partial |= len(played) > MOST_ORDERS
        yield Family([Offer(Round((*first, *rest))) for first in played], True)


def _only_colours(verb: Verb, reaches: Sequence[Reach]) -> bool:
    """Whether it rolls a colour, and changes only the Square that it names, as `colour` does."""
    kinds = verb.parameters
    return any(isinstance(kind, ColourDie) for kind in kinds.values()) and all(
        reach.kind == "square" and reach.argument in kinds for reach in reaches
    )


def shows(state: State, goal: Goal, changed: Sequence[str]) -> bool:
    """Whether dice that went into a Hand are on the page. Others would only be discarded."""
    for name in changed:
        if state.rules.fact(name).kind == "hand":
            held = Counter(state.meeples[state.rules.fact(name).owner].hand)
            hands = (goal.wanted.get(name), goal.wanted.get("royal-hand"))
            return any(held <= Counter(hand) for hand in hands if isinstance(hand, tuple))
    return True
