"""The Dice Roller's entries that an edit may use, as the history goes by."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ....domain.action import Action
from ....domain.notation.names import Roster
from ....domain.rules.meeple_action import MeepleAction
from ....domain.rules.parameters import Dice, Rolled, SingleRoll
from ....domain.rules.rounds import ORDER_DIE, Round
from ....domain.rules.verbs import Colour, Move
from ....domain.state import State
from .fit import outcome_of, square_of
from .rolls import Roll

COLOUR_KEEPS = timedelta(days=2)  # A colour that isn't on the page by then was passed over.
LOOKAHEAD = 3  # With no times to go by, so many rolls for each purpose are on offer.


class Roller(Struct, frozen=True):
    """`on_offer` holds the rolls that have been made, and are neither used nor stale.

    `rolls` are in order of time, and the first `made` of them have been offered.
    """

    rolls: Sequence[Roll]
    made: int = 0
    on_offer: tuple[Roll, ...] = ()

    @classmethod
    def of(cls, rolls: Iterable[Roll]) -> "Roller":
        return cls([roll for roll in rolls if not roll.shows_nothing])

    def at(
        self,
        time: datetime | None,
        meeples: Collection[str],
        former_names: Mapping[str, str],
        since: datetime | None = None,
    ) -> "Roller":
        """Offer what these Meeples had rolled by then. A gap in the history began `since`."""
        if time is None:
            roller = self._looking_ahead()
        else:
            made = max(self.made, bisect_right(self.rolls, time, key=attrgetter("time")))
            roller = Roller(self.rolls, made, (*self.on_offer, *self.rolls[self.made : made]))
            stale = (since or time) - COLOUR_KEEPS
            roller = roller.without(lambda roll: bool(roll.colour) and roll.time < stale)
        roster, former = Roster(meeples), Roster(former_names)

        def called(name: str) -> str:
            return roster.find(name) or former_names.get(former.find(name) or "", name)

        roller = replace(roller, on_offer=tuple(renamed(r, called) for r in roller.on_offer))
        # The roller is public, and what others roll is not for this game. A round's may be.
        return roller.without(lambda roll: roll.name not in meeples and not roll.purpose.meeples)

    def _looking_ahead(self) -> "Roller":
        counts, offered = Counter(map(_queue, self.on_offer)), [*self.on_offer]
        later: list[Roll] = []
        for roll in self.rolls[self.made :]:
            counts[_queue(roll)] += 1
            (offered if counts[_queue(roll)] <= LOOKAHEAD else later).append(roll)
        return Roller(later, 0, tuple(offered))

    def without(self, stale: Callable[[Roll], bool]) -> "Roller":
        return replace(self, on_offer=tuple(roll for roll in self.on_offer if not stale(roll)))

    def offering(self, rolls: Iterable[Roll]) -> "Roller":
        """With these rolls on offer again, each in its place."""
        offered = {roll.id for roll in self.on_offer}
        back = sorted((roll for roll in rolls if roll.id not in offered), key=attrgetter("id"))
        return replace(
            self, on_offer=tuple(sorted([*back, *self.on_offer], key=attrgetter("time")))
        )

    def after_turn(
        self, before: State, now: State, spent: Collection[str], time: datetime | None
    ) -> "Roller":
        """Once a Turn is over, what was rolled for it and not used serves no later one."""
        new_round = now.round != before.round
        done = {name for name in before.order if name not in now.order or new_round} - {now.current}

        def is_stale(roll: Roll) -> bool:
            if roll.id in spent or time is None or roll.colour:
                return roll.id in spent
            return new_round if roll.purpose.verb == "round" else roll.name in done

        return self.without(is_stale)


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
        elif roll.name != action.actor or not isinstance(action, MeepleAction):
            continue
        elif isinstance(action, Colour):
            if roll.colour and purpose.square in (None, action.square):
                yield replace(action, colour=roll.colour), roll
        elif (dice := _as_argument(action, roll)) and (
            action.own_token() in (None, purpose.token) or not purpose.token
        ):
            if isinstance(action, Move) and purpose.sprint is not None:
                yield action.having(sprint=purpose.sprint, **dice), roll
            elif purpose.square in (None, square_of(action)):
                yield action.having(**dice), roll


def _as_argument(action: MeepleAction, roll: Roll) -> dict[str, object]:
    """The roll by the name of the action's one rolled argument, if it is of that kind."""
    match [(name, kind) for name, kind in action.parameters().items() if isinstance(kind, Rolled)]:
        case [(name, Dice())] if len(roll.numbers) == 2:
            return {name: roll.numbers}
        case [(name, SingleRoll() as kind)] if len(outcome := outcome_of(roll)) == 1:
            return {name: outcome[0]} if outcome[0] in kind.faces else {}
    return {}
