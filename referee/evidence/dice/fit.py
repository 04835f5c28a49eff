"""Whether a roll fits an action, and finding one that does without trying them all."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime
from itertools import product, takewhile

from ....domain.board import SIZES
from ....domain.notation.names import Roster
from ....domain.rules.meeple_action import MeepleAction
from ....domain.rules.parameters import OneSquare
from ....domain.rules.rounds import Round
from ....domain.rules.verbs import Colour, Move
from ....domain.words import listed
from ....projections.throws import Rolled, Throw, outcome
from .rolls import Purpose, Roll

RollIndex = defaultdict[Hashable, deque[Roll]]
_PURPOSES = {"move": "a move", "draw": "a draw", "colour": "a colour", "round": "the turn order"}
_ANY_SPRINT = "any"


def came_up(roll: Roll) -> str:
    return roll.colour or listed(roll.numbers)


def is_for(roll: Roll, action: Rolled) -> bool:
    """Whether its comment names this very action: its verb, and any Token or Square."""
    purpose = roll.purpose
    if purpose.verb != action.verb:
        return False
    if isinstance(action, Round):
        return set(action.meeples) <= set(purpose.meeples)
    if isinstance(action, Colour):
        return purpose.square == action.square
    return action.own_token() in (None, purpose.token) and purpose.square in (
        None,
        square_of(action),
    )


def square_of(action: MeepleAction) -> int | None:
    squares = (name for name, kind in action.parameters().items() if isinstance(kind, OneSquare))
    return next((getattr(action, name) for name in squares), None)


def differences(action: Rolled, rolls: Sequence[Roll], roster: Roster) -> list[str]:
    """How the rolls disagree with the action. Only a round, after a tie, rests on several."""
    if isinstance(action, Round):
        return [] if _gives_order(action, rolls, roster) else [_order_rolled(rolls[-1])]
    roll, found = rolls[0], []
    purpose = roll.purpose
    # A roller who is no Meeple may be this one under another name.
    if (roller := roster.find(roll.name)) and roller != action.meeple:
        found.append(f"was rolled by {roller}")
    if outcome_of(roll) != outcome(action):
        found.append(f"came up {came_up(roll)}")
    if purpose.verb not in (None, action.verb):
        found.append(f"was for {_PURPOSES.get(purpose.verb, purpose.verb)}")
    elif token := action.own_token():
        if purpose.token not in (None, token):
            found.append(f"was for the {purpose.token} Token")
        if isinstance(action, Move) and purpose.sprint not in (None, action.sprint):
            found.append(f"declared {purpose.sprint or 'no'} Sprint")
    elif purpose.square not in (None, square_of(action)):
        found.append(f"was for Square {purpose.square}")
    return found


class FreeRolls:
    """The rolls that no action has yet, indexed in order of time by all that they could fit."""

    def __init__(self, rolls: Sequence[Roll], roster: Roster) -> None:
        self._roster = roster
        self._taken: set[str] = set()
        self._queues: RollIndex = defaultdict(deque)
        self._orders = [r for r in rolls if r.numbers and r.purpose.verb in (None, "round")]
        self._rounds: dict[frozenset[str], RollIndex] = {}
        for roll in rolls:
            mine = roster.find(roll.name), outcome_of(roll)
            self._queues[mine, roll.purpose].append(roll)
            if roll.purpose.verb == "move":
                self._queues[mine, (roll.purpose.token, _ANY_SPRINT)].append(roll)

    def take(self, throw: Throw) -> list[Roll]:
        """The earliest that fits, using up a roll that says its purpose before one that doesn't."""
        action = throw.action
        for queue in self._for_round(action) if isinstance(action, Round) else self._for(action):
            while queue and queue[0].id in self._taken:
                queue.popleft()
            if queue and not _is_after(queue[0], throw.time):
                self._taken.add(queue[0].id)
                return [queue.popleft()]
        return self._in_parts(action, throw.time) if isinstance(action, Round) else []

    def _in_parts(self, action: Round, time: datetime | None) -> list[Roll]:
        """The rolls that give this order between them: one for each Meeple, or some for a tie."""
        free = (r for r in self._orders if r.purpose.verb and r.id not in self._taken)
        parts: list[Roll] = []
        for roll in takewhile(lambda roll: not _is_after(roll, time), free):
            rolled = _numbers_of(parts, self._roster)
            tied = Counter(map(tuple, rolled.values()))
            whose = _numbers_of([roll], self._roster)
            if any(name in rolled and tied[tuple(rolled[name])] == 1 for name in whose):
                parts = []  # They had a number already, so this is for another round.
            parts.append(roll)
            if parts[1:] and _gives_order(action, parts, self._roster, strictly=True):
                self._taken.update(part.id for part in parts)
                return parts
        return []

    def _for(self, action: MeepleAction) -> Iterator[deque[Roll] | None]:
        purposes: list[Hashable]
        if isinstance(action, Move):
            said = product((action.token, None), (action.sprint, None))
            purposes = [Purpose("move", token, sprint) for token, sprint in said]
            # Last of all its own roll with another Sprint, which then differs.
            purposes += [Purpose(), (action.token, _ANY_SPRINT), (None, _ANY_SPRINT)]
        else:
            square = square_of(action)
            tokens = [size for size in SIZES if action.own_token() in (None, size)]
            purposes = [Purpose(action.verb, token) for token in tokens]
            purposes += [Purpose(action.verb, square=square), Purpose(action.verb), Purpose()]
        mine = action.actor, outcome(action)
        return (self._queues.get((mine, purpose)) for purpose in purposes)

    def _for_round(self, action: Round) -> Iterator[deque[Roll] | None]:
        names = frozenset(action.meeples)
        if names not in self._rounds:
            queues = self._rounds[names] = defaultdict(deque)
            for roll in self._orders:
                for key in _round_keys(names, [roll], self._roster):
                    queues[key].append(roll)
        return map(self._rounds[names].get, _keys_wanted(action))


def _is_after(roll: Roll, time: datetime | None) -> bool:
    """A time that is given to the minute covers all of that minute."""
    if time is None:
        return False
    return (roll.time if time.second else roll.time.replace(second=0, microsecond=0)) > time


def outcome_of(roll: Roll) -> tuple[int | str, ...]:
    return (roll.colour,) if roll.colour else tuple(sorted(roll.numbers))


def _gives_order(
    action: Round, rolls: Sequence[Roll], roster: Roster, strictly: bool = False
) -> bool:
    if any(roll.purpose.verb not in (None, "round") for roll in rolls):
        return False
    rolled = _numbers_of(rolls, roster)
    places = [rolled.get(name, []) for name in action.meeples]
    settled = all(places) and len(set(map(tuple, places))) == len(places)
    if settled and not action.numbers and places == sorted(places):
        return True  # Those who tied rolled again only to settle it between themselves.
    if strictly and not settled:
        return False
    keys = _round_keys(frozenset(action.meeples), rolls, roster)
    unchecked = not (action.numbers or rolls[-1].purpose.meeples)
    return any(key in keys for key in _keys_wanted(action)) or (
        unchecked and len(rolls[-1].numbers) == len(action.meeples)
    )


def _keys_wanted(action: Round) -> list[Hashable]:
    if action.numbers:
        return [frozenset(action.pairs()), outcome(action)]
    return [action.meeples, len(action.meeples)]


def _numbers_of(rolls: Sequence[Roll], roster: Roster) -> dict[str | None, list[int]]:
    """What each Meeple rolled for the turn order. None stands for anyone else."""
    numbers: dict[str | None, list[int]] = {}
    for roll in rolls:
        own = (roll.name,) if len(roll.numbers) == 1 else ()
        for name, number in zip(roll.purpose.meeples or own, roll.numbers, strict=False):
            numbers.setdefault(roster.find(name), []).append(number)
    return numbers


def _round_keys(names: frozenset[str], rolls: Sequence[Roll], roster: Roster) -> list[Hashable]:
    """What these rolls give a round of those Meeples: their numbers, and their order."""
    numbers = {name: each[-1] for name, each in _numbers_of(rolls, roster).items()}
    if names <= numbers.keys():
        order = [name for name in sorted(numbers, key=numbers.__getitem__) if name in names]
        pairs = frozenset((name, numbers[name]) for name in names)
        is_tied = len({number for _, number in pairs}) < len(names)
        return [pairs] if is_tied else [pairs, tuple(order)]
    last = rolls[-1]
    if last.purpose.meeples:  # Nicknames leave only the numbers to go by.
        return [outcome_of(last)] if None in numbers else []
    return [outcome_of(last), len(last.numbers)] if last.purpose.verb else [outcome_of(last)]


def _order_rolled(roll: Roll) -> str:
    if roll.purpose.verb not in (None, "round"):
        return f"was for {_PURPOSES.get(roll.purpose.verb, roll.purpose.verb)}"
    pairs = [f"{name} {n}" for name, n in zip(roll.purpose.meeples, roll.numbers, strict=False)]
    return f"gave {listed(pairs) or came_up(roll)}"
