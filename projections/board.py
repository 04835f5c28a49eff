"""The board at one moment."""

from datetime import datetime

from msgspec import Struct

from ..domain import facts
from ..domain.board import COLOURS, Size
from ..domain.state import State

LETTERS = {colour: colour[0] for colour in COLOURS} | {"white": ".", "black": "k"}
"""How every view tells colours apart without colour."""


class TurnView(Struct, frozen=True):
    meeple: str | None
    phase: int
    used: tuple[str, ...]
    last: Size | None
    began: datetime | None


class Board(Struct, frozen=True):
    action: int
    facts: dict[str, facts.Value]
    turn: TurnView
    all_crowned: bool


def board(state: State) -> Board:
    turn = state.turn
    view = TurnView(state.current, turn.phase, turn.used, turn.last, turn.began)
    return Board(state.action, facts.every_fact(state), view, state.all_crowned)
