"""The difference between two states, as events."""

from collections.abc import Sequence

from .. import facts
from ..events.base import Event
from ..events.meeple import ColourDayFreed, ColourDayUsed, MeepleJoined, MeepleLeft
from ..events.table import AmendmentWithdrawn, PenaltyClockSet, TurnRestored
from ..state import State


def corrections(state: State, goal: State) -> list[Event]:
    """The events that bring one state to another of the same game, clocks and Turn included."""
    if state == goal:
        return []
    events = _reenactments(state, goal)
    state = state.after(events)
    events += (seating := _reseatings(state, goal))
    state = state.after(seating)
    changes = facts.differences(state, goal)
    events += [facts.correction(state, name, value) for name, _, value in changes]
    if (turn := goal.turn) != state.turn:
        events.append(TurnRestored(turn.phase, turn.used, turn.last, turn.began))
    if goal.last_penalty != state.last_penalty:
        events.append(PenaltyClockSet(goal.last_penalty))
    for name, meeple in state.meeples.items():
        used, wanted = meeple.coloured_on, goal.meeples[name].coloured_on
        events += [ColourDayFreed(name, day) for day in sorted(used - wanted)]
        events += [ColourDayUsed(name, day) for day in sorted(wanted - used)]
    return events


def _reenactments(state: State, goal: State) -> list[Event]:
    """Amendments lie on one another, so all are taken off down to the first that differs."""
    old, new = state.rules.enactments, goal.rules.enactments
    if old == new:
        return []
    same = _alike(old, new)
    gone = [
        name
        for name in facts.every_name(state)
        if goal.rules.values.get((t := state.rules.fact(name).tracked).name) != t
    ]
    return [
        *(facts.correction(state, name, None) for name in gone),
        *(AmendmentWithdrawn(enactment.name) for enactment in reversed(old[same:])),
        *new[same:],
    ]


def _reseatings(state: State, goal: State) -> list[Event]:
    """The order of joining counts, so one who returns is seated again with all who came after."""
    staying = [name for name in state.meeples if name in goal.meeples]
    seated = staying[: _alike(staying, list(goal.meeples))]
    return [
        *(MeepleLeft(name) for name in state.meeples if name not in seated),
        *(MeepleJoined(name, m.dice) for name, m in goal.meeples.items() if name not in seated),
    ]


def _alike(old: Sequence[object], new: Sequence[object]) -> int:
    """How many at the start are the same."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(old), len(new)))
