"""When a roll that a ruling has kept for a retake is let go."""

from ..action import Action
from ..events.base import Event
from ..events.table import RollReleased, TurnBegan
from ..table import Table


def released(state: Table, action: Action, events: list[Event]) -> list[Event]:
    """Those that the action retakes. One kept by edition 1 also goes with its Meeple's Turn."""
    retaken = [state.kept(roll.meeple, roll.purpose) for roll in action.rolls()]
    turn_over = any(isinstance(event, TurnBegan) for event in events)
    return [
        RollReleased(held)
        for held in state.held
        if any(held is roll for roll in retaken)
        or (held.round is None and turn_over and held.meeple == state.current)
    ]
