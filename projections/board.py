"""The board at one moment."""

from datetime import datetime
from typing import ClassVar, Literal, cast

from msgspec import Struct

from ..domain.board import COLOURS, ISLANDS, ROW, SIZES, IslandName, Size, grid_cell
from ..domain.events.base import Value
from ..domain.facts import every_fact, read
from ..domain.hands import Rank, rank
from ..domain.rules.amendments import released
from ..domain.rules.ruleset import Ruleset
from ..domain.settings import DEFAULTS
from ..domain.state import State
from .marks import marks

LETTERS: dict[str, str] = {colour: colour[0] for colour in COLOURS} | {"white": ".", "black": "k"}
"""How every view tells colours apart without colour."""


class Labels(Struct, frozen=True):
    """What views call each enacted value; None for bookkeeping, which they leave out.

    With a `victory`, the value `winners` is who won.
    """

    of: dict[str, str | None] = {}
    victory: bool = False


class TurnView(Struct, frozen=True):
    meeple: str | None
    phase: int
    used: tuple[str, ...]
    last: Size | None
    began: datetime | None


class Column(Struct, frozen=True):
    """A tracked value to show. Its fact is NAME, MEEPLE.NAME or MEEPLE.TOKEN.NAME, by `of`."""

    name: str
    of: Literal["game", "meeple", "token"]
    label: str


class IslandView(Struct, frozen=True):
    name: IslandName
    heading: str
    gate: int
    rows: list[list[int | None]]


class Board(Struct, frozen=True):
    """`values` are those to show beyond each Token's Position and Kittens."""

    letters: ClassVar[dict[str, str]] = LETTERS
    tokens: ClassVar[tuple[str, ...]] = SIZES

    action: int
    facts: dict[str, Value]
    turn: TurnView
    all_crowned: bool
    values: list[Column]
    winners: tuple[str, ...] = ()

    def meeples(self) -> dict[str, str]:
        """Each Meeple's name, in the order that they joined, with the mark on their Tokens."""
        return marks(fact.removesuffix(".idle") for fact in self.facts if fact.endswith(".idle"))

    def islands(self) -> list[IslandView]:
        return [IslandView(name, s.heading, s.gate, rows(name)) for name, s in ISLANDS.items()]

    def rank(self, fact: str) -> Rank:
        """Of the Hand that this fact holds, under the rules then in force."""
        return rank(cast("tuple[int, ...]", self.facts[fact]), str(self.facts["rule.other-number"]))

    def amended(self) -> dict[str, Value]:
        """The settings that differ from their defaults."""
        now = {name: self.facts[f"rule.{name}"] for name in DEFAULTS}
        return {name: value for name, value in now.items() if value != DEFAULTS[name]}


def board(state: State) -> Board:
    turn = state.turn
    view = TurnView(state.current, turn.phase, turn.used, turn.last, turn.began)
    facts = every_fact(state)
    return Board(state.action, facts, view, state.all_crowned, columns(state), state.winners)


def labels(rules: Ruleset) -> Labels:
    found = {
        name: value.label if value.column else None
        for name, value in rules.values.items()
        if value.get is None
    }
    found |= {name: None for e in rules.enactments for name in released.bookkeeping(e.text)}
    return Labels(found, rules.victory is not None)


def hidden(rules: Ruleset) -> set[str]:
    """The names of the values that are bookkeeping."""
    return {name for name, label in labels(rules).of.items() if label is None}


def columns(state: State) -> list[Column]:
    left_out = hidden(state.rules) if state.rules.enactments else set()
    if state.rules.victory:  # Who won has a place of its own.
        left_out.add("winners")
    return [
        Column(value.name, value.of, value.label)
        for value in state.rules.values.values()
        if value.column and value.of in ("game", "meeple", "token") and value.name not in left_out
    ]


def rows(island: IslandName) -> list[list[int | None]]:
    """An Island's Squares as every view lays them out, with None where a row falls short."""
    cells = {grid_cell(square): square for square in ISLANDS[island].squares}
    return [[cells.get((row, column)) for column in range(ROW)] for row in range(max(cells)[0] + 1)]


def gate_caption(state: State, island: IslandName) -> str:
    return f"Gate {ISLANDS[island].gate} {read(state, f'gate.{island}')}"


def amended_rules(state: State) -> list[tuple[str, str]]:
    return [(name, value) for name, value in state.settings.items() if value != DEFAULTS[name]]
