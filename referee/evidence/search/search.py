"""The search for play that leads to a page. It knows no rule: `decide` judges every step.

It is best-first by novelty: a step that gives some fact a value not yet seen at that stage comes
before one that only recombines old values. So three moves cost the sum of their dice, not the
product. It can stop and go on, and has proved that no legal play exists once it is `exhausted`.
"""

from collections.abc import Iterable
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ....domain import facts
from ....domain.action import RESERVED_UP_TO
from ....domain.errors import MalformedError
from ....domain.events.base import Event, Value
from ....domain.events.meeple import ColourDayFreed
from ....domain.events.table import DiceRolled, TurnBegan
from ....domain.events.taken import ActionTaken
from ....domain.events.verdicts import FoulRecorded
from ....domain.rules.decide import decide
from ....domain.rules.rounds import Round
from ....domain.rules.verbs import Colour
from ....domain.state import State
from ..dice.roller import passed_over
from .edit import Edit
from .goal import look_alike
from .offers import Family, Offer, Offers, shows
from .readings import Cost, Reading, Step, Trail

LINGER = 250  # Steps to go on for after a first explanation, in case there is a better one.
LINGER_ON_ASIDE = 2_000  # If that has an aside amid guessed play, which is more often misread.
EXCUSABLE = ("turn.owed", "penalty.early")  # In a Turn that began out of sight.


class Node(Struct, frozen=True):
    reading: Reading
    changed: dict[str, Value]  # The facts that differ from the first reading added.
    missed: frozenset[str]
    clerical: int = 0  # How many of the edit's rows have come or gone.
    fouled: bool = False
    asides: int = 0  # Actions outside the Turn that no roll bears out.
    depth: int = 0  # Actions in this edit.


class Task(Enum):
    """What is still to be tried from a node."""

    EVIDENT = auto()
    GUESSED = auto()
    FOULS = auto()


class Search:
    """With `lenient`, play may hold one foul, and `nearest` is the best legal play so far."""

    def __init__(self, edit: Edit, lenient: bool = False) -> None:
        self.edit, self.lenient = edit, lenient
        self.found: dict[object, Reading] = {}
        self.nearest: Node | None = None
        self.partial = False  # Whether some play is beyond it, so that failing proves nothing.
        self.tries_fouls = lenient
        self._base: State | None = None
        self._edited: frozenset[str] = frozenset()  # The facts that any first reading misses.
        self._queue: list[tuple[object, int, Task, Node, int]] = []
        self._ticket = count()
        self._costs: dict[object, Cost] = {}
        self._seen: set[object] = set()
        self._steps = 0
        self._thorough = False
        self._missing = 0  # The fewest rolls that any reading in `found` lacks.

    @property
    def exhausted(self) -> bool:
        return not self._queue

    def readings(self) -> list[Reading]:
        """Those that give the page, best first."""
        return sorted(self.found.values(), key=lambda reading: reading.cost)

    def add(self, reading: Reading) -> None:
        """Search from this reading as well."""
        state, goal = reading.state, self.edit.goal
        self._base = self._base or state
        differing = () if look_alike(state, self._base) else facts.differences(self._base, state)
        spent = reading.spent.intersection(roll.id for roll in self.edit.rolls or ())
        root = Node(
            replace(reading, spent=spent, skips=False),
            {name: facts.as_shown(name, value) for name, _, value in differing},
            goal.differences(state),
        )
        self._edited |= root.missed
        ahead = goal.turns_ahead(state)
        # In two Turns, a Meeple can land on a newly coloured Square and turn it white again.
        turns = [*state.order[:1], *(ahead or ())]
        traces = any(state.rules.fact(name).kind in ("square", "kittens") for name in root.missed)
        self.partial |= (traces and len(set(turns)) < len(turns)) or goal.order is None
        if ahead is not None or self.lenient:
            self._visit(root, ahead or (), novel=True)

    def run(self, budget: int, thorough: bool = False) -> None:
        """Go on for so many steps, or unless `thorough`, until just after a success."""
        limit, self._thorough = self._steps + budget, thorough
        while self._queue and self._steps < limit:
            if self.found and thorough and self._queue[0][3].reading.cost.missing > self._missing:
                heappop(self._queue)  # The rolls explain it, so play that lacks one is no reading.
                continue
            if self.found and not thorough:
                best = min(self.found.values(), key=lambda reading: reading.cost)
                # A roll that is left over would be reported, so every way to use it is tried.
                uses_all = len(best.spent) == len(self.edit.rolls or ()) and not best.skips
                if uses_all or not self.edit.time:
                    mixed = 0 < best.asides(self.edit.place) < best.guesses(self.edit.place)
                    limit = min(limit, self._steps + (LINGER_ON_ASIDE if mixed else LINGER))
                if self._queue[0][3].reading.cost.doubts > best.cost.doubts:
                    return
            _, _, task, node, distance = heappop(self._queue)
            self._steps += 1
            self._expand(task, node, distance)

    def _expand(self, task: Task, node: Node, distance: int) -> None:
        offers = Offers(self.edit, node.reading, node.missed, self.lenient)
        if self.lenient and not node.fouled:
            state, goal = node.reading.state, self.edit.goal
            ahead = goal.turns_ahead(state)
            lost = [] if ahead is None else goal.lost(state, node.missed, ahead)
            suspects = {*offers.suspects(), *(ahead or ())}
            verbs = goal.mending(state, lost, suspects) if self.tries_fouls else []
            if task is Task.FOULS:
                for family in offers.fouls(verbs, lost) if self.tries_fouls else ():
                    if not family.guessed or self.edit.rolls is None:
                        self._try(node, family, as_foul=True)
                return
            if not (verbs or self._may_come_nearer(node, len(lost))):
                return
        if task is Task.EVIDENT and node.clerical < len(self.edit.clerical):
            row = Family([Offer(self.edit.clerical[node.clerical])])
            self._try(replace(node, clerical=node.clerical + 1), row)
        guesses = False
        for family in offers.legal():
            # Given rolls, play that lacks one is tried only when the rest has failed.
            is_guess = family.guessed and self.edit.rolls is not None
            guesses |= is_guess
            if is_guess == (task is Task.GUESSED):
                self._try(node, family)
        self.partial |= offers.partial
        self._steps += offers.steps // 4
        if guesses and task is Task.EVIDENT:
            dearer = replace(node.reading, cost=node.reading.cost.plus(Cost(missing=1)))
            self._push(Task.GUESSED, replace(node, reading=dearer), distance, novel=True)

    def _try(self, node: Node, family: Family, as_foul: bool = False) -> None:
        state, goal = node.reading.state, self.edit.goal
        outcomes: set[object] = set()
        hopeless: set[object] = set()
        for offer in family.offers:
            if offer.aim and offer.aim in hopeless:
                continue
            self._steps += 1
            try:
                time = self.edit.time_of(node.reading, offer.action, offer.roll)
                taken = ActionTaken(offer.action, time)
                events = decide(state, taken)
            except MalformedError:
                continue
            outcome = (offer.roll, *(event for event in events if type(event) is not DiceRolled))
            if outcome in outcomes:
                continue
            outcomes.add(outcome)
            child = self._child(node, offer, taken, events, as_foul)
            if child is None:
                continue
            now = child.reading.state
            ahead = goal.turns_ahead(now)
            if self.lenient and not child.fouled:
                self._note_nearest(child)
                if ahead is None and now.order == state.order:
                    ahead = ()
                # Only a roll suggests play that spoils a fact that the edit left alone.
                spoilt = () if offer.roll else child.missed - node.missed - self._edited
                if lost := goal.lost(now, spoilt, ahead or ()):
                    hopeless.add(_unless_for_sprint(offer, lost))
                    continue
            elif ahead is not None and (lost := goal.lost(now, child.missed, ahead)):
                alike = offer.action.actor == state.current and now.order == state.order
                if (
                    alike
                    and not as_foul
                    and not all(goal.reaches.may_change(state, offer.action, f) for f in lost)
                ):
                    return  # No other dice or amounts would have helped.
                hopeless.add(_unless_for_sprint(offer, lost))
                continue
            if ahead is not None:
                needless = offer.actors and len(child.missed) >= len(node.missed)
                self._visit(child, ahead, not needless and self._is_novel(child, events))

    def _child(
        self, node: Node, offer: Offer, taken: ActionTaken, events: list[Event], as_foul: bool
    ) -> Node | None:
        reading, action, goal = node.reading, offer.action, self.edit.goal
        rules = events[0].rules if events and type(events[0]) is FoulRecorded else []
        excused = reading.may_be_excused and len(rules) == 1 and rules[0] in EXCUSABLE
        if bool(rules and not excused) != as_foul or "dice.faces" in rules:
            return None
        state = reading.state.after(events)
        touched = [name for event in events for name in state.facts_of(event)]
        changed = self._changes(node.changed, state, touched)
        guessed = offer.roll is None and bool(action.rolls() or type(action) is Round)
        if guessed and "hand" not in goal.reaches.amended and not shows(state, goal, touched):
            return None
        verb = state.rules.verbs.get(action.verb)
        # If no page or roll shows it, each result would only be one more reading. Older verbs
        # are tried all the same, so that released verdicts stay.
        hidden = guessed and self.edit.rolls is not None and goal.wanted.keys().isdisjoint(touched)
        if hidden and verb and verb.format > RESERVED_UP_TO and not verb.mandatory:
            return None
        needful = verb and (verb.mandatory or verb.moves)
        if changed == node.changed and not (needful or offer.roll):
            return None
        missed = node.missed.difference(touched).union(goal.misses(state, touched))
        if as_foul and len(missed) > len(node.missed):
            return None
        spent, skips, disorder, overtaken = reading.spent, reading.skips, 0, 0
        if roll := offer.roll:
            offered = self.edit.rolls or []
            skipped = set(passed_over(roll, offered)) - spent
            overtaken = sum(other.id in spent for other in offered[offered.index(roll) :])
            disorder = len(offered) * len(skipped) + overtaken
            spent, skips = spent.union(skipped, [roll.id]), skips or bool(skipped)
        cost = Cost(
            broken=len(rules) * as_foul,
            assumptions=excused,
            unused=-bool(roll and self.edit.time),
            actions=1,
            disorder=disorder,
            proxies=guessed and not offer.actors and action.actor not in (None, self.edit.editor),
        )
        assumed, late = _assumed(offer, guessed), bool(overtaken)
        step = Step(self.edit.place, taken, roll, assumed, excused, offer.actors, as_foul, late)
        unseen = reading.unseen and not any(type(event) is TurnBegan for event in events)
        trail = Trail(step, reading.trail)
        used_up = unseen and (reading.excused or excused)
        grown = Reading(state, trail, reading.cost.plus(cost), spent, unseen, skips, used_up)
        asides = node.asides + bool(offer.actors)
        fouled = node.fouled or as_foul
        return Node(grown, changed, missed, node.clerical, fouled, asides, node.depth + 1)

    def _changes(
        self, so_far: dict[str, Value], state: State, names: list[str]
    ) -> dict[str, Value]:
        assert self._base
        changed = so_far.copy()
        for name in names:
            changed[name] = value = facts.as_shown(name, facts.read(state, name))
            if facts.exists(self._base, name) and value == facts.as_shown(
                name, facts.read(self._base, name)
            ):
                del changed[name]
        return changed

    def _is_novel(self, node: Node, events: list[Event]) -> bool:
        state = node.reading.state
        stage: tuple[object, ...] = (
            node.missed,
            state.round,
            state.order,
            len(state.turn.used),
            node.fouled,
        )
        if (
            self.found and self._thorough
        ):  # Other readings are sought now, and most differ in their Last.
            stage += (state.turn.last,)
        news: set[object] = {
            (stage, n, node.changed.get(n)) for event in events for n in event.facts()
        }
        news.add((stage, state.turn.used[-1:], node.clerical, len(node.reading.spent)))
        novel = not news <= self._seen
        self._seen |= news
        return novel

    def _visit(self, node: Node, ahead: tuple[str, ...], novel: bool) -> None:
        reading, key = node.reading, _key(node)
        if self.edit.since and reading.trail:
            key = key, reading.trail.step.taken.time, reading.state.turn.began
        if key in self._costs and self._costs[key] <= reading.cost:
            return
        self._costs[key] = reading.cost
        rows_left = len(self.edit.clerical) - node.clerical
        if not node.missed and not rows_left:
            missing = reading.cost.missing
            self._missing = min(self._missing, missing) if self.found else missing
            self.found[key] = self._finished(reading)
        # An aside can explain almost any colour, so it is the last thing to try.
        distance = len(node.missed) + len(ahead) + rows_left + 2 * node.asides
        if self.lenient:
            if not node.fouled:
                self._note_nearest(node)
                astray = _any_of_a_token(node, node.missed.intersection(node.changed))
                if novel or not astray:
                    self._push(Task.FOULS, node, distance, not astray)
            if not novel and (self.edit.rolls is None or reading.cost.missing):
                return  # A good explanation will do here: nothing has to be proved.
        self._push(Task.EVIDENT, node, distance, novel)

    def _push(self, task: Task, node: Node, distance: int, novel: bool) -> None:
        cost = node.reading.cost
        rank = (
            cost.assumptions,
            cost.missing,
            not novel,
            self._is_roundabout(node),
            distance,
            cost.unused,
            -node.depth,
            cost._replace(proxies=0),  # They choose between readings, not the order of play.
        )
        heappush(self._queue, (rank, next(self._ticket), task, node, distance))

    def _is_roundabout(self, node: Node) -> bool:
        """Whether it has an aside before its Tokens are in place, or must put a fact back."""
        if node.asides and _any_of_a_token(node, node.missed):
            return True
        assert self._base
        one_round = self._base.round == self.edit.goal.last_round  # Over more, much is put back.
        return one_round and self.edit.rolls is None and not node.missed <= self._edited

    def _may_come_nearer(self, node: Node, lost: int) -> bool:
        assert self.nearest
        best, cost = self.nearest, node.reading.cost
        unused = len(self.edit.rolls or ()) > len(best.reading.spent)
        if best.clerical < len(self.edit.clerical) or lost < len(best.missed):
            return True
        doubts = best.reading.cost.doubts
        return lost == len(best.missed) and (
            cost.doubts < doubts or (unused and cost.doubts == doubts)
        )

    def _note_nearest(self, node: Node) -> None:
        def remoteness(node: Node) -> tuple[int, int, Cost]:
            return -node.clerical, len(node.missed), node.reading.cost

        self.nearest = min(self.nearest or node, node, key=remoteness)

    def _finished(self, reading: Reading) -> Reading:
        """Who made a colour with no roll is settled later, so it uses up nobody's day."""
        freed = [
            ColourDayFreed(step.taken.action.meeple, step.taken.time.date())
            for step in reading.steps_of(self.edit.place)
            if step.actors and step.taken.time and isinstance(step.taken.action, Colour)
        ]
        return replace(reading, state=reading.state.after(freed)) if freed else reading


def _any_of_a_token(node: Node, names: Iterable[str]) -> bool:
    """Whether one of these facts is a Token's."""
    return any(node.reading.state.rules.fact(name).token for name in names)


def _unless_for_sprint(offer: Offer, lost: list[str]) -> object:
    """The aim of an offer that has lost these facts, unless another amount of Sprint may do."""
    return None if lost == [f"{offer.action.actor}.sprint"] else offer.aim


def _key(node: Node) -> object:
    reading, state = node.reading, node.reading.state
    record = (state.turn.phase, tuple(sorted(state.turn.used)), state.turn.last, reading.unseen)
    rest = (reading.spent, reading.excused, state.last_penalty, node.clerical, node.fouled)
    days = [meeple.verb_days for meeple in state.meeples.values()]
    return frozenset(node.changed.items()), record, rest, *days


def _assumed(offer: Offer, guessed: bool) -> str | None:
    if offer.actors and not guessed:
        return "Meeple"
    if guessed:
        return "Meeple and dice" if len(offer.actors) > 1 else "dice"
    undeclared = offer.roll and offer.roll.purpose.verb is None
    return "choice" if undeclared else None
