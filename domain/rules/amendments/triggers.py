"""What an amendment does by itself: after a round begins, a Square turns, or a Token moves."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...board import SIZES
from ...events.base import Event
from ...events.island import SquareRecoloured
from ...events.meeple import TokenMoved
from ...table import Table
from .limits import ACTION_STEPS, STEPS
from .programs import Script
from .things import BOARD, Run, TokenRef
from .verbs import performed

SCOPES: dict[str, dict[str, str | None]] = {
    "round": {},
    "recolour": {"square": "square", "was": None},
    "move": {"token": "token", "was": None},
}
Occasion = tuple[str, dict[str, Any]]


class Trigger(NamedTuple):
    event: str
    script: Script
    action: int


def occasions(state: Table, events: Sequence[Event]) -> Iterator[Occasion]:
    """What a Meeple's action with these effects leaves otherwise than it found."""
    colours = {e.square: e.colour for e in events if type(e) is SquareRecoloured}
    for square in sorted(colours):
        if colours[square] != (was := state.colour(square)):
            yield "recolour", {"square": BOARD[square], "was": was}
    if places := {(e.meeple, e.token): e.to for e in events if type(e) is TokenMoved}:
        for meeple in state.meeples.values():
            for size in SIZES:
                if places.get((meeple.name, size), at := meeple.positions[size]) != at:
                    yield "move", {"token": TokenRef(meeple.name, size), "was": at}


def fired(
    triggers: Sequence[Trigger], state: Table, events: list[Event], occasions: Iterator[Occasion]
) -> list[Event]:
    """Their effects, after those events. They share a budget of steps, and fire no others."""
    due = [(t, names) for event, names in occasions for t in triggers if t.event == event]
    if not due:
        return []
    latest, steps, effects = events, ACTION_STEPS, []
    for trigger, names in due:
        state = state.after(latest) if latest else state
        run = Run(state, names.copy(), allowed := min(steps, STEPS))
        done = performed(trigger.script, run, f"the `{trigger.event}` trigger", trigger.action)
        effects += done
        latest = done
        if (steps := steps - allowed + run.steps) < 0:
            break
    return effects
