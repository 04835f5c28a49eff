"""The state as a flat map of named facts, the same in `set`, `seen`, `show`, `diff` and `blame`."""

from collections.abc import Iterator

from .events.base import Event, Value
from .state import State


def every_name(state: State) -> Iterator[str]:
    yield from state.rules.of_the_game
    yield from (f"{name}.{part}" for name in state.meeples for part in state.rules.of_a_meeple)


def exists(state: State, name: str) -> bool:
    """False for a Meeple who has yet to join, or a value that is not yet tracked."""
    try:
        fact = state.rules.fact(name)
    except KeyError:
        return False
    return fact.tracked.of not in ("meeple", "token") or fact.owner in state.meeples


def read(state: State, name: str) -> Value:
    fact = state.rules.fact(name)
    value: Value = fact.tracked.read(state, fact.owner, fact.token)
    return value


def every_fact(state: State) -> dict[str, Value]:
    return {name: read(state, name) for name in every_name(state)}


def differences(before: State, after: State) -> list[tuple[str, Value, Value]]:
    """Each fact that differs. One that doesn't exist counts as None."""
    old, new = every_fact(before), every_fact(after)
    pairs = ((name, old.get(name), new.get(name)) for name in old | new)
    return [(name, was, now) for name, was, now in pairs if was != now]


def correction(state: State, name: str, value: Value) -> Event:
    """The event that gives a fact this value."""
    fact = state.rules.fact(name)
    return fact.tracked.changed(state, fact.owner, value, fact.token)


def as_shown(name: str, value: Value) -> Value:
    """A value as a tracker has it, to which a Hand's order doesn't matter."""
    is_hand = name == "royal-hand" or name.endswith(".hand")
    return tuple(sorted(value)) if is_hand and isinstance(value, tuple) else value


def agree(name: str, one: Value, other: Value) -> bool:
    return one == other or as_shown(name, one) == as_shown(name, other)


def names(order: Value) -> tuple[str, ...]:
    assert isinstance(order, tuple)
    return tuple(map(str, order))
