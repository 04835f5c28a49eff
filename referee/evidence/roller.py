"""The Dice Roller's entries that an edit may use, as the history goes by."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from msgspec.structs import replace

from ...domain.action import Action
from ...domain.notation.names import Roster
from ...domain.rules.amendments.enacted import Enacted
from ...domain.rules.rounds import ORDER_DIE, Round
from ...domain.rules.verbs import Colour, Move
from .exhibits import Roll
from .purposes import token_of

COLOUR_KEEPS = timedelta(days=2)  # A colour that isn't on the page by then was passed over.
LOOKAHEAD = 3  # With no times to go by, so many rolls for each purpose are on offer.


class Roller:
    """`on_offer` holds the rolls that have been made, and are neither used nor stale."""

    def __init__(self, rolls: Sequence[Roll]) -> None:
        self._places = {roll.id: place for place, roll in enumerate(rolls)}
        # White changes nothing, so no edit ever shows it.
        self._coming = [roll for roll in reversed(rolls) if roll.colour != "white"]
        self.on_offer: list[Roll] = []

    def advance(self, time: datetime | None, meeples: Iterable[str]) -> None:
        """Offer what had been rolled by then, with each name as these Meeples spell it."""
        if time is None:
            self._look_ahead()
        else:
            while self._coming and self._coming[-1].time <= time:
                self.on_offer.append(self._coming.pop())
            self.withdraw(lambda roll: bool(roll.colour) and time - roll.time > COLOUR_KEEPS)
        roster = Roster(meeples)
        self.on_offer = [renamed(r, lambda name: roster.find(name) or name) for r in self.on_offer]

    def of(self, meeples: Container[str]) -> list[Roll]:
        """The roller is public, and what others roll is not for this game. A round's may be."""
        self.withdraw(lambda roll: roll.name not in meeples and not roll.purpose.meeples)
        return self.on_offer[:]

    def _look_ahead(self) -> None:
        offered = Counter(map(_queue, self.on_offer))
        later: list[Roll] = []
        for roll in reversed(self._coming):
            offered[_queue(roll)] += 1
            (self.on_offer if offered[_queue(roll)] <= LOOKAHEAD else later).append(roll)
        self._coming = later[::-1]

    def withdraw(self, stale: Callable[[Roll], bool]) -> None:
        self.on_offer = [roll for roll in self.on_offer if not stale(roll)]

    def restore(self, rolls: Iterable[Roll]) -> None:
        """An action was undone, and its roll still counts."""
        self.on_offer = sorted({*self.on_offer, *rolls}, key=lambda roll: self._places[roll.id])


def renamed(roll: Roll, rename: Callable[[str], str]) -> Roll:
    purpose = replace(roll.purpose, meeples=tuple(map(rename, roll.purpose.meeples)))
    return replace(roll, name=rename(roll.name), purpose=purpose)


def _queue(roll: Roll) -> object:
    purpose = roll.purpose
    roller = None if purpose.verb == "round" else roll.name
    return roller, purpose.verb, purpose.token, purpose.square


def passed_over(roll: Roll, offered: Iterable[Roll]) -> list[str]:
    """The earlier rolls for the same purpose, which are spent once this one is used."""
    if roll.purpose.verb is None or roll.colour:
        return []
    earlier = takewhile(lambda other: other is not roll, offered)
    return [other.id for other in earlier if _queue(other) == _queue(roll)]


def with_rolls(action: Action, offered: Iterable[Roll]) -> Iterator[tuple[Action, Roll]]:
    """The action as each roll that could be meant for it would have it."""
    for roll in offered:
        purpose = roll.purpose
        if purpose.verb not in (None, action.verb):
            continue
        if isinstance(action, Round):
            names = purpose.meeples or action.meeples
            if len(names) == len(roll.numbers) and all(0 < n <= ORDER_DIE for n in roll.numbers):
                pairs = [p for p in zip(names, roll.numbers, strict=True) if p[0] in action.meeples]
                if pairs and len(dict(pairs)) == len(pairs):
                    yield Round(*zip(*pairs, strict=True)), roll
        elif roll.name != action.actor:
            continue
        elif isinstance(action, Colour):
            if roll.colour and purpose.square in (None, action.square):
                yield replace(action, colour=roll.colour), roll
        elif isinstance(action, Enacted):
            dice = [key for key, type, _ in action.arguments if type == "dice"]
            token = token_of(action) or purpose.token
            if len(dice) == 1 and len(roll.numbers) == 2 and purpose.token in (None, token):
                yield action.having(**{dice[0]: roll.numbers}), roll
        elif len(roll.numbers) == 2 and purpose.token in (None, getattr(action, "token", None)):
            if not isinstance(action, Move) or purpose.sprint is None:
                yield replace(action, dice=roll.numbers), roll
            else:
                yield replace(action, dice=roll.numbers, sprint=purpose.sprint), roll
