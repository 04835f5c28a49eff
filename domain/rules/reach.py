"""What a verb can change at most, so that a search knows when a fact is beyond mending."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from ..limits import MAX_NUMBER
from ..table import Table

ENDLESS = 10_000  # Times, for what has no limit.
MOST_TIMES = 40  # That amounts are added up for. More may come to anything.


class Toll(NamedTuple):
    """A number of the actor's, to which an action always adds one of these amounts.

    For Kittens it is the total of their three Tokens.
    """

    kind: str
    amounts: tuple[int, ...]


A_KITTEN = Toll("kittens", (-1,))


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
    by: tuple[int, ...] | None = None  # What it can add to a number, in place of `step`.
    appends: bool = False  # A list: it only adds to the end.
    most: int | None = None  # How many facts it changes at once, if that is known.
    toll: Toll | None = None
    argument: str | None = None  # What an amendment calls the fact's owner.
    shared: bool = False  # Kittens: they only pass among the actor's Tokens.
    over: frozenset[object] | None = None  # A Position: the Token starts on one of these colours.
    makes_last: bool = False  # A Position: the Token may become Last.
    among: frozenset[object] | str | None = None  # A Square: it is one of these, or in this list.
    underfoot: bool = False  # A Square: it holds one of the actor's Tokens.
    vacant: bool = False  # A Square: it holds no Token.
    sure: bool = False  # A Square: the action always gives it a colour from `step`.


class Use(NamedTuple):
    """A reach, and how often it can be used at most."""

    reach: Reach
    times: int = 1


def to(*values: object) -> Callable[[object], Iterable[object]]:
    return lambda _: values


def turning(was: object, *values: object) -> Callable[[object], Iterable[object]]:
    return lambda value: values if value == was else ()


def can_become(value: object, wanted: object, uses: tuple[Use, ...]) -> bool:
    """Whether these, in some order, might lead from one value to another."""
    if isinstance(value, tuple) and uses and all(reach.appends for reach, _ in uses):
        return isinstance(wanted, tuple) and wanted[: len(value)] == value
    steps = [reach.step for reach, _ in uses if reach.step]
    if len(steps) < len(uses):
        return can_pay(value, wanted, (0,), uses)
    found, waiting = {value}, [value]
    while waiting and wanted not in found:
        was = waiting.pop()
        fresh = {now for step in steps for now in step(was)} - found
        found |= fresh
        waiting += fresh
    return wanted in found


def can_pay(value: object, wanted: object, amounts: tuple[int, ...], uses: tuple[Use, ...]) -> bool:
    """Whether one of those amounts, and any of these, might add up from one number to another."""
    if not (isinstance(value, int) and isinstance(wanted, int)):
        return True
    totals, gains = {value + amount for amount in amounts}, max(0, *amounts)
    for reach, times in uses:
        if reach.by is None or times > MOST_TIMES or len(totals) > ENDLESS:
            return True
        gains += times * max(0, *reach.by)
        for _ in range(times):
            totals |= {total + amount for total in totals for amount in reach.by}
    # A number stops at its limits, and then what was added to it no longer tells.
    stopped = (min(totals) < 0 and wanted <= gains) or value + gains > MAX_NUMBER
    return stopped or wanted in totals
