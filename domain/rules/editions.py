"""Editions of the referee's own rules. An old one stays, to check what it judged."""

from ..action import Action
from ..errors import MalformedError
from ..events.base import Event
from ..events.table import RollReleased, TurnBegan
from ..table import Table


class Edition:
    number = 1

    def released(self, state: Table, action: Action, events: list[Event]) -> list[Event]:
        """Held rolls go when their action is retaken, or when their Meeple's Turn is over."""
        retaken = {(roll.meeple, roll.purpose) for roll in action.rolls()}
        turn_over = any(isinstance(event, TurnBegan) for event in events)
        released: list[Event] = []
        for held in state.held:
            lapses = turn_over and held.meeple == state.current
            if (held.meeple, held.purpose) in retaken or lapses:
                retaken.discard((held.meeple, held.purpose))
                released.append(RollReleased(held))
        return released


EDITIONS = {edition.number: edition for edition in (Edition(),)}
LATEST = EDITIONS[max(EDITIONS)]


def edition(number: int) -> Edition:
    if number not in EDITIONS:
        raise MalformedError(
            f"it was judged by edition {number} of the rules, and this version of boardgamia "
            f"knows up to edition {LATEST.number}; upgrade boardgamia"
        )
    return EDITIONS[number]
