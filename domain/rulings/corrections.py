"""The difference between two states, as events."""

from collections.abc import Sequence

from .. import facts
from ..action import RESERVED_UP_TO
from ..events.base import Event
from ..events.meeple import (
    ColourDayFreed,
    ColourDayUsed,
    MeepleJoined,
    MeepleLeft,
    VerbDayFreed,
    VerbDayUsed,
)
from ..events.table import AmendmentWithdrawn, PenaltyClockSet, TurnRestored
from ..state import State


def corrections(state: State, goal: State) -> list[Event]:
    """The events that bring one state to another of the same game, clocks and Turn included."""
    if state == goal:
        return []
    events = _reenactments(state, goal)
    state = state.after(events)
    events += (rejoinings := _rejoinings(state, goal))
    state = state.after(rejoinings)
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
        had, has = meeple.verb_days, goal.meeples[name].verb_days
        events += [VerbDayFreed(name, *use) for use in sorted(had - has)]
        events += [VerbDayUsed(name, *use) for use in sorted(has - had)]
    return events


def _reenactments(state: State, goal: State) -> list[Event]:
    """Withdraws every amendment from the first that differs, then enacts those of the goal."""
    old, new = state.rules.enactments, goal.rules.enactments
    if old == new:
        return []
    same = _alike(old, new)
    gone = [
        name
        for name in facts.every_name(state)
        if goal.rules.values.get((t := state.rules.fact(name).tracked).name) != t
        and t.format <= RESERVED_UP_TO  # A later built-in value only gives way.
    ]
    return [
        *(facts.correction(state, name, None) for name in gone),
        *(AmendmentWithdrawn(enactment.name) for enactment in reversed(old[same:])),
        *new[same:],
    ]


def _rejoinings(state: State, goal: State) -> list[Event]:
    """Meeples leave and join. Order counts, so all who came after one who returns join again."""
    staying = [name for name in state.meeples if name in goal.meeples]
    kept = staying[: _alike(staying, list(goal.meeples))]
    return [
        *(MeepleLeft(name) for name in state.meeples if name not in kept),
        *(MeepleJoined(name, m.dice) for name, m in goal.meeples.items() if name not in kept),
    ]


def _alike(old: Sequence[object], new: Sequence[object]) -> int:
    """How many at the start are the same."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(old), len(new)))
