"""What may be done next, as a menu."""

from typing import Any

from msgspec import Struct, to_builtins

from ..domain.actions import Paint, TurnAction
from ..domain.notation import writer
from ..domain.rules.decide import describe_debts
from ..domain.rules.legal import Legal
from ..domain.state import State
from ..domain.words import listed


class Options(Struct, frozen=True):
    """Each action has its `verb`, its choices, and a `text` that `do` accepts as it is."""

    meeple: str | None
    phase: int | None
    owed: list[str]
    actions: list[dict[str, Any]]
    round_due: bool
    advice: str


def options(state: State) -> Options:
    legal = Legal(state)
    actions, owed = list(legal), legal.owed
    return Options(
        meeple=state.current,
        phase=state.turn.phase if state.order else None,
        owed=list(dict.fromkeys(debt.verb for debt in owed)),
        actions=[_option(state, action) for action in actions],
        round_due=not state.order and bool(state.active()),
        advice=_advice(state, owed, actions),
    )


def _option(state: State, action: TurnAction) -> dict[str, Any]:
    choices = to_builtins(action)
    del choices["meeple"]
    return {**choices, **action.latitude(state), "text": writer.text(action)}


def _advice(state: State, owed: list[TurnAction], actions: list[TurnAction]) -> str:
    if not state.order:
        due = "`round` begins the next round" if state.active() else "a Meeple must `join`"
        return f"Nobody is Current: {due}."
    phrases = (f"paint {a.token}" if isinstance(a, Paint) else writer.phrase(a) for a in actions)
    possible = list(dict.fromkeys(phrases))
    if len(possible) > 12:
        possible = list(dict.fromkeys(action.verb for action in actions))
    owes = f"owes {describe_debts(state, owed)}" if owed else "owes nothing"
    turn = f"{state.current} is Current, in Phase {state.turn.phase}, and {owes}"
    return f"{turn}. Possible now: {listed(possible, 'or')}."
