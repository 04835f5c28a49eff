"""A bot that plays to win: it gathers Kittens, builds Hands, takes crowns and opens Gates."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from ...domain.board import ISLANDS, Size
from ...domain.dice import Chance, faces
from ...domain.events.verdicts import EffectFailed
from ...domain.meeple import Meeple
from ...domain.rules import verbs
from ...domain.rules.legal import Legal
from ...domain.rules.meeple_action import MeepleAction
from ...domain.rules.ruleset import LAST_PHASE
from ...domain.rules.verb import Verb
from ...domain.rules.verbs.phase_2 import has_room
from ...domain.rules.verbs.phase_3 import PAINTED, paintable
from ...domain.rules.verbs.phase_5 import is_higher
from ...domain.state import State
from .trials import NEEDED, Trials, few, sample

KITTENS = ISLANDS["kittens"]
WORTH_CATTACKING = 30  # Squares that the victim must stand to lose.
FEW_SPRINTS = 6  # How many amounts of Sprint it weighs.


@lru_cache(maxsize=16)
def totals(dice: str) -> dict[int, int]:
    """How many ways each total can be rolled, likeliest first."""
    first, second = faces(dice)
    return dict(Counter(a + b for a in first for b in second).most_common())


class GreedyBot:
    def __init__(self) -> None:
        self.failed: list[EffectFailed] = []  # In its trials: it never takes such an action.
        self._taken_in: dict[str, int] = {}  # The latest round in which it took each verb.

    def act(self, state: State, legal: Legal, chance: Chance) -> MeepleAction:
        meeple = state.meeples[state.order[0]]
        if state.rules.enactments:
            # In Phase order, and it passes over no debt, so each verb that it meets is in reach.
            ahead = state.rules.within[state.turn.phase, LAST_PHASE]
            in_turn = sorted(filter(legal.offers, ahead), key=_outside_the_turn_first)
            choices = (self._choose_amended(state, meeple, verb, chance) for verb in in_turn)
            choice = next(choice for choice in choices if choice)
            self._taken_in[choice.verb] = state.round
            return choice
        return next(
            action for offered in legal.by_verb() for action in _wanted(state, meeple, offered)
        )

    def colour(
        self, state: State, meeple: str, free: Callable[[int], bool], chance: Chance
    ) -> int | None:
        """A Square that its own Tokens may land on next, in the hope of purple."""
        ahead = _likely_landings(state, state.meeples[meeple])
        square = next((square for square in ahead if free(square)), None)
        trials = Trials(meeple, chance, self.failed)
        return None if square and trials.spends(state, verbs.Colour(meeple, square)) else square

    def _choose_amended(
        self, state: State, meeple: Meeple, verb: Verb, chance: Chance
    ) -> MeepleAction | None:
        """Its choice among one verb's actions, when the rules may not be those that it knows."""
        owed = verb.mandatory and verb.is_owed(state)
        endless = verb.limit == "none" or "turn.once" in verb.waived or not verb.phase
        if endless and not (owed or verb.is_original) and self._has_taken(verb, state):
            return None
        sampling = not verb.is_original and not owed
        found = (
            sample(verb, state, meeple.name, chance) if sampling else verb.candidates(state, meeple)
        )
        offered = [action for action in found if verb.allows(action, state, meeple, state.now)]
        if not owed and verb.amended and (verb.limit == "none" or "turn.once" in verb.waived):
            # Or it might never end its Turn.
            offered = [action for action in offered if verb.use(action) not in state.turn.used]
        if not offered:
            return None
        trials = Trials(meeple.name, chance, self.failed)
        if not verb.is_original:
            return trials.best(state, offered, owed)
        wanted = (a for a in _wanted(state, meeple, offered) if verb.allows(a, state, meeple))
        ways = list(islice(wanted, 1))
        if owed or verb.name == "move":  # The Sprint that it wished for may be illegal, or dear.
            ways += few(offered)
        if not ways:
            return None
        spent, cheapest = min(((trials.spends(state, way), way) for way in ways), key=itemgetter(0))
        return cheapest if owed or not spent or verb.name in NEEDED else None

    def _has_taken(self, verb: Verb, state: State) -> bool:
        return self._taken_in.get(verb.name) == state.round


def _outside_the_turn_first(verb: Verb) -> bool:
    """Their place is after `end`, where it would never come to them."""
    return verb.is_original or verb.phase is not None


def _wanted(state: State, meeple: Meeple, offered: list[MeepleAction]) -> Iterator[MeepleAction]:
    """Those of one verb's actions that it wants. Verbs come in Phase order, so none is lost."""
    if isinstance(offered[0], verbs.Move):
        yield _move(state, meeple, [move.token for move in offered if isinstance(move, verbs.Move)])
        return
    for action in offered:
        if isinstance(action, verbs.Paint):
            yield from _paint(state, meeple, action)
        elif _wants(state, meeple, action):
            yield action


def _wants(state: State, meeple: Meeple, action: MeepleAction) -> bool:
    at = meeple.positions
    match action:
        case verbs.Retreat():
            # Only if it is stuck at the Gate, and there is a Kitten to be had just before it.
            stuck = not state.islands["kittens"].gate_open and not any(meeple.kittens.values())
            return stuck and any(state.colour(s) == "purple" for s in range(92, KITTENS.gate))
        case verbs.Discard():
            reading = state.settings["other-number"]
            return not has_room(meeple) and not is_higher(meeple.hand, state, reading)
        case verbs.Teleport():
            return (action.landing(state, halt=False) or 0) > at[state.turn.last or action.to]
        case verbs.Give():
            return at[action.token] < KITTENS.gate - 20 and _gives_to_fighter(meeple, action)
        case verbs.Cattack():
            return action.victim != meeple.name and at[action.token] >= WORTH_CATTACKING
        case verbs.Mix():
            ahead = _likely_landings(state, meeple)
            return action.mixed(state) == "purple" and any(s in ahead for s in action.squares)
        case verbs.Gate():
            return action.open and not state.islands[action.island].gate_open
    return True  # adopt, rust, draw, hop, claim, crown; and end, when nothing else is left.


def _gives_to_fighter(meeple: Meeple, give: verbs.Give) -> bool:
    """Whether it gathers Kittens on one Token, where they win more cattacks."""
    return meeple.kittens[give.to] >= meeple.kittens[give.token]


def _move(state: State, meeple: Meeple, tokens: list[Size]) -> verbs.Move:
    """The move likeliest to land on purple; else the leading Token, with all its Sprint."""
    ways, colours = totals(state.dice(meeple)), state.islands["kittens"].colours

    def purple_chance(choice: tuple[Size, int]) -> int:
        start = meeple.positions[choice[0]] + choice[1]
        return sum(n for total, n in ways.items() if colours.get(start + total) == "purple")

    sprints = range(min(meeple.sprint, FEW_SPRINTS) + 1)
    token, sprint = max(((t, s) for t in tokens for s in sprints), key=purple_chance)
    if not purple_chance((token, sprint)):
        token = max(tokens, key=meeple.positions.__getitem__)
        sprint = meeple.sprint
    return verbs.Move(meeple.name, token, None, sprint)


def _likely_landings(state: State, meeple: Meeple) -> list[int]:
    starts = sorted(meeple.positions.values())
    squares = (start + total for start in starts for total in totals(state.dice(meeple)))
    return [square for square in dict.fromkeys(squares) if 0 < square < KITTENS.gate]


def _paint(state: State, meeple: Meeple, paint: verbs.Paint) -> Iterator[MeepleAction]:
    """Paint three Squares that its Tokens may land on, if it can spare a Kitten."""
    free = set(paintable(state))
    squares = [square for square in _likely_landings(state, meeple) if square in free][:PAINTED]
    if len(squares) == PAINTED and meeple.kittens[paint.token] > 1:
        yield verbs.Paint(meeple.name, paint.token, tuple(squares))
