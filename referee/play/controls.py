"""What a keyholder may do now, as forms that a page can draw without knowing any verb."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from msgspec import Struct

from ...domain.board import LAST_SQUARE
from ...domain.rules.verbs import Colour, End
from ...domain.state import State
from ...domain.transcript.writer import quoted
from ...domain.words import listed
from .options import Options, aside_options, options, options_for

FEW_BUTTONS = 3  # An enacted verb with more choices than this gets a list for each argument.
Form = list[str | dict[str, Any]]


class Control(Struct, frozen=True, omit_defaults=True):
    """A button or form. `form` is its line in parts. A `pressing` one is owed by someone."""

    label: str
    form: Form
    pressing: bool = False
    ends_turn: bool = False


def for_a_meeple(state: State, name: str, now: datetime) -> tuple[str, list[Control]]:
    """A Meeple's advice, in a sentence or two, and their controls."""
    mine = options_for(state, name, now)
    if state.winners:
        return mine.advice, []
    if state.meeples[name].idle:
        so = "you have no Turn" if mine.actions or mine.cut else "you can't act"
        return f"You are idle, so {so}. Ask a referee to `unidle` you.", list(_controls(mine))
    if name != state.current:
        when = f"after {listed(mine.ahead)}" if mine.ahead else f"in round {state.round + 1}"
        return f"{_whose_turn(mine, state)} You play {when}.", [*_round(mine), *_controls(mine)]
    asides = _grouped(aside_options(state, name, now), mine)
    return f"Your Turn, Phase {mine.phase}. {_debts(mine)}", [*_controls(mine), *asides]


def for_a_referee(state: State, now: datetime | None = None) -> tuple[str, list[Control]]:
    current = options(state, now)
    if state.winners:
        return current.advice, []
    advice = _whose_turn(current, state) + (f" {_debts(current)}" if state.current else "")
    others = _grouped(current.anytime, current, named=True)
    return advice, [*_round(current), *_controls(current, named=True), *others]


def _whose_turn(legal: Options, state: State) -> str:
    if state.current:
        return f"It is {state.current}'s Turn."
    return "A new round is due." if legal.round_due else "Nobody is Current."


def _debts(legal: Options) -> str:
    return f"Before `end`: {listed(legal.owed)}." if legal.owed else "Nothing is owed."


def _round(legal: Options) -> list[Control]:
    return [Control("Start the round", ["round"], pressing=True)] if legal.round_due else []


def _controls(legal: Options, named: bool = False) -> Iterator[Control]:
    yield from _grouped(legal.actions, legal, named)
    for verb in legal.cut:  # It may have more choices than are listed, which must be typed.
        if legal.meeple:
            typed = {"input": "words", "label": f"Any other way to {verb}"}
            yield Control(f"{verb} …", [f"{quoted(legal.meeple)}:", verb, typed])


def _grouped(
    offered: Iterable[dict[str, Any]], legal: Options, named: bool = False
) -> Iterator[Control]:
    for (actor, verb), alike in groupby(offered, lambda option: (option["actor"], option["verb"])):
        for form in _forms(list(alike)):
            words = [f"{actor}:"] * named + [part for part in form if isinstance(part, str)]
            owed = verb in legal.owed and actor == quoted(legal.meeple or "")
            yield Control(" ".join(words), [f"{actor}:", *form], owed, verb == End.verb)


def _forms(alike: list[dict[str, Any]]) -> list[Form]:
    first = alike[0]
    if first.get("arguments") and len(alike) > FEW_BUTTONS:
        rows = [list(option["arguments"].values()) for option in alike]
        labels = [name.replace("_", " ") for name in first["arguments"]]
        lists = {"input": "choices", "labels": labels, "rows": rows}
        typed = [part["label"] for part in first["form"] if isinstance(part, dict)]
        return [[first["verb"], lists | ({"typed": typed} if typed else {})]]
    if first["verb"] == Colour.verb:  # Its one option stands for hundreds.
        square = {"input": "number", "label": "Square", "min": 1, "max": LAST_SQUARE, "blank": True}
        return [[first["verb"], square]]
    return [option["form"] for option in alike]
