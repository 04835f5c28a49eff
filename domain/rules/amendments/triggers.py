"""What an amendment does by itself: when a round or Turn begins, or the board changes."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...board import ISLANDS, SIZES
from ...events.base import Event
from ...events.island import RoyalChanged, SquareRecoloured
from ...events.meeple import TokenMoved
from ...events.table import TurnBegan
from ...limits import ACTION_STEPS, STEPS
from ...table import Table
from .programs import Procedure
from .references import BOARD, IslandRef, MeepleRef, Run, TokenRef
from .verbs import performed

SCOPES: dict[str, dict[str, str | None]] = {
    "round": {},
    "recolour": {"square": "square", "was": None},
    "move": {"token": "token", "was": None},
    "turn": {"me": "meeple"},
    "royal": {"island": "island", "was": "meeple"},
}
FORMAT_3_EVENTS = ("turn", "royal")
Occasion = tuple[str, dict[str, Any]]


class Trigger(NamedTuple):
    event: str
    script: Procedure
    action: int
    id: str  # `AMENDMENT.when.N`, by which it is repealed.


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
    yield from _turns(events)
    if royals := {e.island: e.royal for e in events if type(e) is RoyalChanged}:
        for island in ISLANDS:
            if royals.get(island, old := state.islands[island].royal) != old:
                yield "royal", {"island": IslandRef(island), "was": old and MeepleRef(old)}


def occasions_of_a_line(verb: str, events: Sequence[Event]) -> Iterator[Occasion]:
    """What a `round` or an `idle` with these effects begins."""
    if verb == "round":
        yield "round", {}
    yield from _turns(events)


def _turns(events: Sequence[Event]) -> list[Occasion]:
    begun = [e.meeple for e in events if type(e) is TurnBegan and e.meeple]
    return [("turn", {"me": MeepleRef(name)}) for name in begun] if begun else []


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
