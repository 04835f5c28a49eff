"""What a verb can change at most, so that a search knows when a fact is beyond mending."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from ..table import Table


class Reach(NamedTuple):
    """A kind of fact that a legal action can change. A property test holds each verb to its own.

    `whose` is `own` for the actor's, `token` for the Token that it names, `last` for their Last
    and `current` for the Current Meeple's. `step` gives what a value can become, if not anything.
    `sign` is a fact that the same action sets to its actor's name. `only_if` is given the state,
    the fact's owner and the facts as they end up, and is false if this verb can't be the cause.
    """

    kind: str
    whose: Literal["any", "own", "token", "last", "current"] = "any"
    step: Callable[[Any], Iterable[Any]] | None = None
    sign: str | None = None
    only_if: Callable[[Table, Any, Mapping[str, object]], object] | None = None


def to(*values: object) -> Callable[[object], Iterable[object]]:
    return lambda _: values


def turning(was: object, *values: object) -> Callable[[object], Iterable[object]]:
    return lambda value: values if value == was else ()


def can_become(value: object, wanted: object, reaches: Iterable[Reach]) -> bool:
    """Whether these, in any order and as often as needed, might lead from one value to another."""
    steps = []
    for reach in reaches:
        if reach.step is None:
            return True
        steps.append(reach.step)
    found, waiting = {value}, [value]
    while waiting and wanted not in found:
        was = waiting.pop()
        fresh = {now for step in steps for now in step(was)} - found
        found |= fresh
        waiting += fresh
    return wanted in found
