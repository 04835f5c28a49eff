"""The state as a flat map of named facts, the same in `set`, `seen`, `show`, `diff` and `blame`."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .board import ISLAND_OF, ISLANDS, SIZES
from .events import island, meeple, table
from .events.base import Event
from .settings import DEFAULTS
from .state import State
from .words import commas

Value = int | str | bool | tuple[int | str, ...] | None


class Fact(NamedTuple):
    """A fact's name taken apart. `kind` says which values it can have."""

    kind: str
    owner: Any = None  # A Meeple's name, an Island, a Square or a setting.
    token: Any = None


class Kind(NamedTuple):
    read: Callable[[State, Fact], Value]
    correct: Callable[[State, Fact, Any], Event]


KINDS = {
    "round": Kind(lambda s, f: s.round, lambda s, f, v: table.RoundChanged(v)),
    "order": Kind(lambda s, f: s.order, lambda s, f, v: table.OrderChanged(v)),
    "royal-hand": Kind(lambda s, f: s.royal_hand, lambda s, f, v: table.RoyalHandCorrected(v)),
    "rule": Kind(lambda s, f: s.settings[f.owner], lambda s, f, v: table.RuleAmended(f.owner, v)),
    "square": Kind(
        lambda s, f: s.colour(f.owner),
        lambda s, f, v: island.SquareRecoloured(
            ISLAND_OF[f.owner], f.owner, s.colour(f.owner) or "white", v
        ),
    ),
    "gate": Kind(
        lambda s, f: "open" if s.islands[f.owner].gate_open else "closed",
        lambda s, f, v: island.GateSet(f.owner, v == "open"),
    ),
    "royal": Kind(
        lambda s, f: s.islands[f.owner].royal, lambda s, f, v: island.RoyalChanged(f.owner, v)
    ),
    "sprint": Kind(
        lambda s, f: s.meeples[f.owner].sprint, lambda s, f, v: meeple.SprintChanged(f.owner, v)
    ),
    "hand": Kind(
        lambda s, f: s.meeples[f.owner].hand, lambda s, f, v: meeple.HandCorrected(f.owner, v)
    ),
    "dice": Kind(
        lambda s, f: s.meeples[f.owner].dice, lambda s, f, v: meeple.DiceTypeChanged(f.owner, v)
    ),
    "claimed": Kind(
        lambda s, f: s.meeples[f.owner].claimed,
        lambda s, f, v: meeple.WorthinessChanged(f.owner, v),
    ),
    "idle": Kind(
        lambda s, f: s.meeples[f.owner].idle, lambda s, f, v: meeple.IdlenessChanged(f.owner, v)
    ),
    "position": Kind(
        lambda s, f: s.meeples[f.owner].positions[f.token],
        lambda s, f, v: meeple.TokenMoved(
            f.owner, f.token, s.meeples[f.owner].positions[f.token], v
        ),
    ),
    "kittens": Kind(
        lambda s, f: s.meeples[f.owner].kittens[f.token],
        lambda s, f, v: meeple.KittensCorrected(f.owner, f.token, v),
    ),
}

OF_THE_GAME = {
    **{kind: Fact(kind) for kind in ("round", "order", "royal-hand")},
    **{f"square.{square}": Fact("square", square) for square in ISLAND_OF},
    **{f"{kind}.{name}": Fact(kind, name) for kind in ("gate", "royal") for name in ISLANDS},
    **{f"rule.{setting}": Fact("rule", setting) for setting in DEFAULTS},
}
OF_A_MEEPLE = {
    **{kind: Fact(kind) for kind in ("sprint", "hand", "dice", "claimed", "idle")},
    **{f"{t}.{kind}": Fact(kind, token=t) for t in SIZES for kind in ("position", "kittens")},
}


@lru_cache(maxsize=4096)
def parse(name: str) -> Fact:
    """Take a canonical name apart, from its end, since a Meeple's name may hold dots."""
    if name in OF_THE_GAME:
        return OF_THE_GAME[name]
    for part, fact in OF_A_MEEPLE.items():
        if name.endswith("." + part):
            return fact._replace(owner=name[: -len(part) - 1])
    raise KeyError(name)


def every_name(state: State) -> Iterator[str]:
    yield from OF_THE_GAME
    yield from (f"{name}.{part}" for name in state.meeples for part in OF_A_MEEPLE)


def exists(state: State, name: str) -> bool:
    """False for the facts of a Meeple who has yet to join."""
    return name in OF_THE_GAME or parse(name).owner in state.meeples


def read(state: State, name: str) -> Value:
    fact = parse(name)
    return KINDS[fact.kind].read(state, fact)


def every_fact(state: State) -> dict[str, Value]:
    return {name: read(state, name) for name in every_name(state)}


def differences(before: State, after: State) -> list[tuple[str, Value, Value]]:
    """Each fact that differs. The facts of a Meeple who hasn't joined count as None."""
    old, new = every_fact(before), every_fact(after)
    pairs = ((name, old.get(name), new.get(name)) for name in old | new)
    return [(name, was, now) for name, was, now in pairs if was != now]


def correction(state: State, name: str, value: Value) -> Event:
    """The event that gives a fact this value."""
    fact = parse(name)
    return KINDS[fact.kind].correct(state, fact, value)


def as_shown(name: str, value: Value) -> Value:
    """A value as a tracker has it, to which a Hand's order doesn't matter."""
    return tuple(sorted(value)) if isinstance(value, tuple) and name != "order" else value


def agree(name: str, one: Value, other: Value) -> bool:
    return one == other or as_shown(name, one) == as_shown(name, other)


def names(order: Value) -> tuple[str, ...]:
    assert isinstance(order, tuple)
    return tuple(map(str, order))


def spoken(value: Value) -> str:
    """A value as people write it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, tuple):
        return str(value)
    if not value:
        return "empty"
    return commas(value) if isinstance(value[0], int) else ", ".join(names(value))
