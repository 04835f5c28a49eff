"""What a Meeple may do while it is not their Turn, and when that comes."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ..domain.notation.names import Roster
from ..domain.rules.decide import judge
from ..domain.rules.legal import cut_short, free_actions
from ..domain.state import State
from ..domain.words import listed
from .options import Options, option_of, options


def options_for(state: State, name: str, time: datetime | None) -> Options:
    """As `options`, but of that Meeple. `time` is what the clocks are read against."""
    meeple = Roster(state.meeples).name(name)
    if meeple == state.current:
        return options(state)
    free = free_actions(state, meeple)
    ahead = list(state.order[: state.order.index(meeple)]) if meeple in state.order else None
    return Options(
        meeple=meeple,
        phase=None,
        owed=[],
        actions=[*aside_options(state, meeple, time), *(option_of(state, each) for each in free)],
        round_due=not state.order and bool(state.active()),
        advice=_when(state, meeple, ahead),
        cut=cut_short(state, [meeple]),
        ahead=ahead,
    )


def aside_options(state: State, meeple: str, time: datetime | None) -> Iterator[dict[str, Any]]:
    """One for each verb. With hundreds of Squares to colour, the first stands for them all."""
    for verb in state.rules.verbs.values():
        if verb.listed:
            continue
        if legal := [a for a in verb.every_action(state, meeple) if not judge(state, a, time)]:
            squares = [square for action in legal if (square := getattr(action, "square", None))]
            yield option_of(state, legal[0]) | ({"squares": squares} if squares else {})


def _when(state: State, meeple: str, ahead: list[str] | None) -> str:
    if state.meeples[meeple].idle:
        return f"{meeple} is idle, and has no Turn until `unidle`."
    if ahead:
        return f"{meeple}'s Turn comes after {listed(ahead)}, in round {state.round}."
    wait = f"after {listed(state.order)}" if state.order else "with `round`"
    return f"{meeple}'s next Turn is in round {state.round + 1}, which begins {wait}."
