"""What might have been done next in an edit, with the roll that it would have used."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice, permutations
from typing import Any, NamedTuple

from msgspec import Struct

from ...domain.action import Action
from ...domain.rules.amendments.limits import MAX_CHOICES
from ...domain.rules.decide import judge
from ...domain.rules.legal import Legal
from ...domain.rules.play import MeepleAction
from ...domain.rules.rounds import Round
from ...domain.rules.verb import Verb
from ...domain.rules.verbs import Colour, Penalty
from ...domain.state import State
from .choices import MOST_SQUARES, bounds, every_action, every_roll, has_too_many_ways, variations
from .exhibits import Roll
from .goal import Goal
from .reaches import is_as_declared
from .readings import Reading
from .roller import with_rolls

MOST_ORDERS = 24  # To try for a round whose roll and order are both unknown.


class Edit(Struct, frozen=True):
    """What is known of one edit. `rolls` is None if there is no log of rolls at all."""

    place: int
    time: datetime | None
    editor: str | None
    goal: Goal
    clerical: list[Action]  # The rows that came and went.
    rolls: list[Roll] | None

    def binds(self, roll: Roll) -> bool:
        """Whether an action that this roll could serve may not be explained without a roll.

        With no times, it may be for a later edit. With no comment, it may be for anything,
        unless its roller never says.
        """
        theirs = (other for other in self.rolls or () if other.name == roll.name)
        return bool(self.time and (roll.purpose.verb or not any(r.purpose.verb for r in theirs)))


class Offer(NamedTuple):
    action: Action
    roll: Roll | None = None
    actors: tuple[str, ...] = ()  # Who else it could have been.


class Family(NamedTuple):
    """The ways to take one action. `guessed`: it needs a roll, and none was made for it."""

    offers: Iterable[Offer]
    guessed: bool = False


class Offers:
    """The offers at one moment."""

    def __init__(self, edit: Edit, reading: Reading, missed: Iterable[str]) -> None:
        self.edit, self.state, self.unseen = edit, reading.state, reading.unseen
        self.missed = sorted(missed)
        self.rolls = [roll for roll in edit.rolls or () if roll.id not in reading.spent]
        changed = [self.state.rules.fact(name) for name in self.missed]
        self.squares = sorted(fact.owner for fact in changed if fact.kind == "square")
        if any(fact.kind in ("square", "kittens") for fact in changed):
            self.squares = sorted({*self.squares, *edit.goal.hidden_squares})
        self.partial = len(self.squares) > MOST_SQUARES  # Some are left out, as too many.

    def legal(self) -> Iterator[Family]:
        state, verbs = self.state, self.state.rules.verbs
        for action in self._turn_actions():
            verb = verbs[action.verb]
            yield from self._families(verb, action, bounds(verb, action, state))
        for verb in verbs.values():
            self.partial = self.partial or has_too_many_ways(verb, state)
            if verb.phase is None or "turn.current" in verb.waived:
                yield from self._asides(verb)
        if not state.order and state.round < self.edit.goal.last_round and state.active():
            yield from self._round()

    def fouls(self) -> Iterator[Family]:
        """Whatever could bring the page nearer, by those who might have tried it."""
        state, goal = self.state, self.edit.goal
        # An enacted verb may name the Square that a Token goes to.
        ends = (goal.wanted[n] for n in self.missed if state.rules.fact(n).kind == "position")
        named = sorted({*self.squares, *(end for end in ends if isinstance(end, int) and end)})
        owners = (state.rules.fact(name).owner for name in self.missed)
        suspects = dict.fromkeys((self.edit.editor, state.current, *owners))
        for actor in (name for name in suspects if name in state.meeples):
            for verb in state.rules.verbs.values():
                squares = self.squares if verb.takes is None else named
                for action in islice(every_action(verb, actor, state, squares), MAX_CHOICES):
                    if any(goal.reaches.may_change(state, action, name) for name in self.missed):
                        yield from self._families(verb, action, None)
        if "round" in self.missed and state.active():
            yield from self._round()
            if (order := goal.order) and set(order) <= set(state.meeples):
                yield Family([Offer(Round(order))], guessed=True)

    def _turn_actions(self) -> Iterable[MeepleAction]:
        state = self.state
        if not (self.unseen and state.current):
            return Legal(state)
        meeple = state.meeples[state.current]  # Even those that a debt would seem to bar.
        return (
            a for v in state.rules.verbs.values() if v.listed for a in v.candidates(state, meeple)
        )

    def _families(
        self, verb: Verb, action: MeepleAction, within: Mapping[str, Any] | None
    ) -> Iterator[Family]:
        ways, state = list(variations(verb, action, self.squares, within)), self.state
        if not action.unrolled:
            yield Family(map(Offer, ways))
            return
        if rolls := [roll for _, roll in with_rolls(action, self.rolls)]:
            yield Family(dict.fromkeys(Offer(*o) for way in ways for o in with_rolls(way, rolls)))
        if not any(map(self.edit.binds, rolls)):
            yield Family(
                (Offer(rolled) for way in ways for rolled in every_roll(verb, way, state)), True
            )

    def _asides(self, verb: Verb) -> Iterator[Family]:
        state, editor = self.state, self.edit.editor
        able = state.meeples.values() if "meeple.idle" in verb.waived else state.active()
        actors = sorted((meeple.name for meeple in able), key=lambda name: name != editor)
        rolled = {r.purpose.square for r in self.rolls if r.purpose.square and self.edit.binds(r)}
        if verb.make not in (Colour, Penalty) or not is_as_declared(verb):
            for actor in actors:
                for action in (
                    every_action(verb, actor, state, sorted({*self.squares, *rolled}))
                    if verb.takes is None
                    else verb.candidates(state, state.meeples[actor])
                ):
                    yield from self._families(verb, action, None)
            return
        # The page shows the same whoever did it, so one Meeple can stand for them all.
        for square in sorted({*self.squares, *rolled}) if verb.make is Colour else [0]:
            tries = [a for actor in actors for a in every_action(verb, actor, state, [square])]
            if found := [Offer(*o) for action in tries for o in self._rolled(action)]:
                yield Family(found)
                if square in rolled or square not in self.squares:
                    continue
            time = None if self.unseen and verb.make is Penalty else self.edit.time
            if allowed := next((a for a in tries if not judge(state, a, time)), None):
                could = tuple(action.meeple for action in tries if not judge(state, action))
                ways = every_roll(verb, allowed, state) if allowed.unrolled else [allowed]
                yield Family([Offer(way, None, could) for way in ways], allowed.unrolled)

    def _rolled(self, action: MeepleAction) -> Iterable[tuple[Action, Roll]]:
        return with_rolls(action, self.rolls) if action.unrolled else ()

    def _round(self) -> Iterator[Family]:
        state, goal = self.state, self.edit.goal
        active = tuple(meeple.name for meeple in state.active())
        rolled = [Offer(*offer) for offer in with_rolls(Round(active), self.rolls)]
        yield Family(rolled)
        for action, roll, _ in rolled:  # A tie, or some of the Meeples, settles no order.
            whole = all(breach.rule == "round.early" for breach in judge(state, action))
            if whole and roll and roll.purpose.meeples and self.edit.binds(roll):
                return
        # Those who are no longer in the page's order have had their Turns already.
        rest = goal.order or () if state.round + 1 >= goal.last_round else ()
        rest = tuple(name for name in rest if name in active)
        played = list(islice(permutations(n for n in active if n not in rest), MOST_ORDERS + 1))
        self.partial |= len(played) > MOST_ORDERS
        yield Family([Offer(Round((*first, *rest))) for first in played], True)


def shows(state: State, goal: Goal, changed: Sequence[str]) -> bool:
    """Whether dice that went into a Hand are on the page. Others would only be discarded."""
    for name in changed:
        if state.rules.fact(name).kind == "hand":
            held = Counter(state.meeples[state.rules.fact(name).owner].hand)
            hands = (goal.wanted.get(name), goal.wanted.get("royal-hand"))
            return any(held <= Counter(hand) for hand in hands if isinstance(hand, tuple))
    return True
