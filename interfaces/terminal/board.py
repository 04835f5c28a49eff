"""`show`: the board drawn in 80 columns, with four Islands and then the Meeples."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

import click

from ...api import Board, IslandView, listed, spoken
from .options import at_option, db_option, game_argument, json_option, open_game, present
from .output import WIDTH, Part, console, draw, styled, table

if TYPE_CHECKING:
    from rich.text import Text

CROWN = "\u265b"
ISLAND_WIDTH = 39
STYLES = {
    "white": "grey50 on grey93",
    "red": "bright_white on red3",
    "green": "bright_white on green4",
    "silver": "black on grey66",
    "yellow": "black on yellow1",
    "turquoise": "black on turquoise2",
    "magenta": "black on hot_pink",
    "orange": "black on dark_orange",
    "purple": "bright_white on purple3",
    "black": "bright_white on grey7",
}
SPIRIT = 0

Standing = dict[int, list[tuple[str, str]]]
"""The Tokens on each Square, as their Meeple's letter and their size."""


@click.command()
@game_argument
@at_option
@json_option
@db_option
def show(game: str, at: str | None, as_json: bool, db: str | None) -> None:
    """Draw the board, the Meeples and whose Turn it is."""
    present(open_game(game, db).show(at), as_json, show_board)


def show_board(board: Board, brief: bool = False) -> None:
    """`brief` leaves out the legend, the notes, and any pair of Islands that holds no Token."""
    blank, islands, standing = styled(), board.islands(), _standing(board)
    held = {board.facts[f"{name}.{token}.position"] for name, token in _tokens(board)}
    draw(_wrapped(*_heading(board)))
    for pair in zip(islands[::2], islands[1::2], strict=True):
        if brief and held.isdisjoint(n for island in pair for row in island.rows for n in row):
            continue
        left, right = (_island(board, island, standing) for island in pair)
        draw([blank, *(west + " " + east for west, east in zip(left, right, strict=True))])
    draw([blank] if brief else [blank, *_legend(board), blank])
    if board.meeples():
        _meeples(board)
        draw([blank])
        for column in board.values:
            if column.of == "token" and not brief:
                _token_values(board, column.name, column.label)
                draw([blank])
    for parts in () if brief else _notes(board):
        draw(_wrapped(*parts))


def _wrapped(*parts: Part) -> list["Text"]:
    return list(styled(*parts).wrap(console(), WIDTH))


def _tokens(board: Board) -> Iterator[tuple[str, str]]:
    return product(board.meeples(), board.tokens)


def _standing(board: Board) -> Standing:
    """An idle Meeple's Tokens are in nobody's way, so they aren't drawn."""
    standing: Standing = {}
    marks = board.meeples()
    for name, token in _tokens(board):
        square = board.facts[f"{name}.{token}.position"]
        if isinstance(square, int) and not board.facts[f"{name}.idle"]:
            standing.setdefault(square, []).append((marks[name], token))
    return standing


def _heading(board: Board) -> list[Part]:
    turn, order = board.turn, board.facts["order"]
    parts: list[Part] = [(f"After action {board.action}, round {board.facts['round']}. ", "bold")]
    if turn.meeple is None:
        return [*parts, "Nobody is Current."]
    parts += [(f"{turn.meeple}'s Turn", "bold"), f", Phase {turn.phase}"]
    parts += [f"; used: {', '.join(turn.used)}"] if turn.used else []
    parts += [f"; Last: {turn.last}"] if turn.last else []
    waiting = order[1:] if isinstance(order, tuple) else ()
    return [*parts, f". Then {listed(waiting)}." if waiting else "."]


def _island(board: Board, island: IslandView, standing: Standing) -> Iterator["Text"]:
    royal, gate = board.facts[f"royal.{island.name}"], board.facts[f"gate.{island.name}"]
    lines = [
        styled("    ", (island.heading, "bold"), f", Gate {island.gate} {gate}"),
        styled("    ", (f"{CROWN} Royal: {royal}", "bold yellow") if royal else "No Royal"),
    ]
    signs = {island.gate: "[]" if gate == "open" else "##"}
    for row in island.rows:
        squares = [square for square in row if square]
        cells = [_cell(board, n, standing, signs.get(n, "  ")) if n else "   " for n in row]
        lines.append(styled((f"{squares[0]:>3} ", "dim"), *cells, (f" {squares[-1]}", "dim")))
    for line in lines:
        line.truncate(ISLAND_WIDTH, overflow="ellipsis", pad=True)
        yield line


def _cell(board: Board, square: int, standing: Standing, if_empty: str) -> Part:
    colour = str(board.facts[f"square.{square}"])
    letter, style = board.letters[colour], STYLES[colour]
    if not (here := standing.get(square)):
        return letter + if_empty, style
    owners = {mark for mark, _ in here}
    amount = here[0][1][0] if len(here) == 1 else str(len(here)) if len(here) < 10 else "+"
    owner = owners.pop() if len(owners) == 1 else "*"
    return letter + owner + amount, f"bold {style.replace('grey50', 'black')}"


def _legend(board: Board) -> list["Text"]:
    key = [
        part
        for c, style in STYLES.items()
        if c != "white"
        for part in ((board.letters[c], style), f"={c} ")
    ]
    return [
        *_wrapped(*key),
        styled(
            ("As: A's small Token   A2: two of A's   *3: three, of several   ## [] Gate", "dim")
        ),
    ]


def _meeples(board: Board) -> None:
    """A column of numbers is aligned right."""
    names = board.meeples()
    columns = [column for column in board.values if column.of == "meeple"]
    headings = ["", "Meeple", *board.tokens]
    right = [
        place
        for place, column in enumerate(columns, len(headings))
        if all(type(board.facts[f"{name}.{column.name}"]) is int for name in names)
    ]
    rows: list[list[Part]] = [
        [
            (mark, "bold"),
            _name(board, name),
            *(_token(board, f"{name}.{token}") for token in board.tokens),
            *(_value(board, name, column.name) for column in columns),
        ]
        for name, mark in names.items()
    ]
    table([*headings, *(column.label for column in columns)], rows, right)


def _name(board: Board, name: str) -> Part:
    crowns = sum(board.facts[f"royal.{island.name}"] == name for island in board.islands())
    idle = bool(board.facts[f"{name}.idle"])
    style = "bold" if name == board.turn.meeple else "dim" if idle else ""
    return name + f" {CROWN}" * crowns + " (idle)" * idle, style


def _token(board: Board, token: str) -> str:
    position, kittens = board.facts[f"{token}.position"], board.facts[f"{token}.kittens"]
    return f"{position}{f' +{kittens}K' if kittens else ''}"


def _token_values(board: Board, name: str, label: str) -> None:
    rows: list[list[Part]] = [
        [(mark, "bold"), meeple, *(_value(board, f"{meeple}.{t}", name) for t in board.tokens)]
        for meeple, mark in board.meeples().items()
    ]
    table(["", label, *board.tokens], rows)


def _value(board: Board, owner: str, name: str) -> str:
    value = board.facts[fact := f"{owner}.{name}"]
    if name == "hand" and (ranked := board.rank(fact)).rank:
        return f"{spoken(value)} {ranked.name}"
    return "-" if value == () else spoken(value)


def _notes(board: Board) -> Iterator[list[Part]]:
    facts, tokens = board.facts, list(_tokens(board))
    if any(facts[f"{name}.{token}.kittens"] for name, token in tokens):
        yield [("+2K: the Token holds 2 Kittens.", "dim")]
    ranked = f" ({board.rank('royal-hand')})" if facts["royal-hand"] else ""
    yield [("Royal Hand: ", "bold"), spoken(facts["royal-hand"]) + ranked]
    for column in board.values:
        if column.of == "game":
            yield [(f"{column.label}: ", "bold"), spoken(facts[column.name])]
    if claimed := [name for name in board.meeples() if facts[f"{name}.claimed"]]:
        yield [("Worthy of the Kahuna Gate: ", "bold"), listed(claimed)]
    if lost := [f"{m}'s {t}" for m, t in tokens if facts[f"{m}.{t}.position"] == SPIRIT]:
        yield [("On Spirit Island (0): ", "bold"), listed(lost)]
    if amended := [f"{name} {value}" for name, value in board.amended().items()]:
        yield [("Rules amended: ", "bold"), "; ".join(amended)]
    if board.all_crowned:
        yield [("All four Islands have a Royal: the endgame begins.", "bold yellow")]
