"""Whether a roll fits an action, and finding one that does without trying them all."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime
from itertools import product

from ...domain.board import SIZES
from ...domain.notation.names import Roster
from ...domain.rules.rounds import Round
from ...domain.rules.verbs import Colour, Move
from ...domain.words import listed
from ...projections.throws import Rolled, Throw, outcome
from .exhibits import Purpose, Roll
from .purposes import token_of

Shelves = defaultdict[Hashable, deque[Roll]]
_PURPOSES = {"move": "a move", "draw": "a draw", "colour": "a colour", "round": "the turn order"}
_ANY_SPRINT = "any"


def came_up(roll: Roll) -> str:
    return roll.colour or listed(roll.numbers)


def differences(action: Rolled, rolls: Sequence[Roll], roster: Roster) -> list[str]:
    """How the rolls disagree with the action. Only a round, after a tie, rests on several."""
    if isinstance(action, Round):
        return [] if _gives_order(action, rolls, roster) else [_order_rolled(rolls[-1])]
    roll, found = rolls[0], []
    purpose = roll.purpose
    # A roller who is no Meeple may be this one under another name.
    if (roller := roster.find(roll.name)) and roller != action.meeple:
        found.append(f"was rolled by {roller}")
    if _outcome(roll) != outcome(action):
        found.append(f"came up {came_up(roll)}")
    if purpose.verb not in (None, action.verb):
        found.append(f"was for {_PURPOSES.get(purpose.verb, purpose.verb)}")
    elif token := token_of(action):
        if purpose.token not in (None, token):
            found.append(f"was for the {purpose.token} Token")
        if isinstance(action, Move) and purpose.sprint not in (None, action.sprint):
            found.append(f"declared {purpose.sprint or 'no'} Sprint")
    elif isinstance(action, Colour) and purpose.square not in (None, action.square):
        found.append(f"was for Square {purpose.square}")
    return found


class FreeRolls:
    """The rolls that no action has yet, shelved in order of time by all that they could fit."""

    def __init__(self, rolls: Sequence[Roll], roster: Roster) -> None:
        self._roster = roster
        self._taken: set[str] = set()
        self._shelves: Shelves = defaultdict(deque)
        self._orders = [r for r in rolls if r.numbers and r.purpose.verb in (None, "round")]
        self._rounds: dict[frozenset[str], Shelves] = {}
        for roll in rolls:
            mine = roster.find(roll.name), _outcome(roll)
            self._shelves[mine, roll.purpose].append(roll)
            if roll.purpose.verb == "move":
                self._shelves[mine, (roll.purpose.token, _ANY_SPRINT)].append(roll)

    def take(self, throw: Throw) -> Roll | None:
        """The earliest that fits, using up a roll that says its purpose before one that doesn't."""
        action = throw.action
        for shelf in self._for_round(action) if isinstance(action, Round) else self._for(action):
            while shelf and shelf[0].id in self._taken:
                shelf.popleft()
            if shelf and not _is_after(shelf[0], throw.time):
                self._taken.add(shelf[0].id)
                return shelf.popleft()
        return None

    def _for(self, action: Rolled) -> Iterator[deque[Roll] | None]:
        purposes: list[Hashable]
        if isinstance(action, Move):
            said = product((action.token, None), (action.sprint, None))
            purposes = [Purpose("move", token, sprint) for token, sprint in said]
            # Last of all its own roll with another Sprint, which then differs.
            purposes += [Purpose(), (action.token, _ANY_SPRINT), (None, _ANY_SPRINT)]
        else:
            square = action.square if isinstance(action, Colour) else None
            tokens = [size for size in SIZES if token_of(action) in (None, size)]
            purposes = [Purpose(action.verb, token) for token in tokens]
            purposes += [Purpose(action.verb, square=square), Purpose(action.verb), Purpose()]
        mine = action.actor, outcome(action)
        return (self._shelves.get((mine, purpose)) for purpose in purposes)

    def _for_round(self, action: Round) -> Iterator[deque[Roll] | None]:
        names = frozenset(action.meeples)
        if names not in self._rounds:
            shelves = self._rounds[names] = defaultdict(deque)
            for roll in self._orders:
                for key in _round_keys(names, [roll], self._roster):
                    shelves[key].append(roll)
        return map(self._rounds[names].get, _keys_wanted(action))


def _is_after(roll: Roll, time: datetime | None) -> bool:
    """A time that is given to the minute covers all of that minute."""
    if time is None:
        return False
    return (roll.time if time.second else roll.time.replace(second=0, microsecond=0)) > time


def _outcome(roll: Roll) -> tuple[int | str, ...]:
    return (roll.colour,) if roll.colour else tuple(sorted(roll.numbers))


def _gives_order(action: Round, rolls: Sequence[Roll], roster: Roster) -> bool:
    if any(roll.purpose.verb not in (None, "round") for roll in rolls):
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


def _round_keys(names: frozenset[str], rolls: Sequence[Roll], roster: Roster) -> list[Hashable]:
    """What these rolls give a round of those Meeples: their numbers, and their order."""
    numbers: dict[str | None, int] = {}
    for roll in rolls:
        own = (roll.name,) if len(roll.numbers) == 1 else ()
        whose = map(roster.find, roll.purpose.meeples or own)
        numbers.update(zip(whose, roll.numbers, strict=False))
    if names <= numbers.keys():
        order = [name for name in sorted(numbers, key=numbers.__getitem__) if name in names]
        return [frozenset((name, numbers[name]) for name in names), tuple(order)]
    last = rolls[-1]
    if last.purpose.meeples:  # Nicknames leave only the numbers to go by.
        return [_outcome(last)] if None in numbers else []
    return [_outcome(last), len(last.numbers)] if last.purpose.verb else [_outcome(last)]


def _order_rolled(roll: Roll) -> str:
    if roll.purpose.verb not in (None, "round"):
        return f"was for {_PURPOSES.get(roll.purpose.verb, roll.purpose.verb)}"
    pairs = [f"{name} {n}" for name, n in zip(roll.purpose.meeples, roll.numbers, strict=False)]
    return f"gave {listed(pairs) or came_up(roll)}"
