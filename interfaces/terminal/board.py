"""`show`: the board drawn in 80 columns, with four Islands and then the Meeples."""

from collections.abc import Iterator
from itertools import product

import click

from ...api import Board, listed, spoken
from .islands import CROWN, show_islands
from .options import at_option, db_option, game_argument, json_option, open_game, present
from .output import Part, draw, styled, table, won, wrapped

SPIRIT = 0


@click.command()
@game_argument
@at_option
@json_option
@db_option
def show(game: str, at: str | None, as_json: bool, db: str | None) -> None:
    """Draw the board, the Meeples and whose Turn it is."""
    present(open_game(game, db).show(at), as_json, show_board)


def show_board(board: Board, brief: bool = False) -> None:
    """Draw the board. `brief` leaves out the legend, the notes, and Islands with no Token."""
    blank = styled()
    draw(wrapped(*_heading(board)))
    show_islands(board, brief)
    draw([blank])
    if board.meeples():
        _meeples(board)
        draw([blank])
        for column in board.values:
            if column.of == "token" and not brief:
                _token_values(board, column.name, column.label)
                draw([blank])
    for parts in () if brief else _notes(board):
        draw(wrapped(*parts))


def _tokens(board: Board) -> Iterator[tuple[str, str]]:
    return product(board.meeples(), board.tokens)


def _heading(board: Board) -> list[Part]:
    turn, order = board.turn, board.facts["order"]
    parts: list[Part] = [(f"After action {board.action}, round {board.facts['round']}. ", "bold")]
    if board.winners:
        return [*parts, won(board.winners)]
    if turn.meeple is None:
        return [*parts, "Nobody is Current."]
    parts += [(f"{turn.meeple}'s Turn", "bold"), f", Phase {turn.phase}"]
    parts += [f"; used: {', '.join(turn.used)}"] if turn.used else []
    parts += [f"; Last: {turn.last}"] if turn.last else []
    waiting = order[1:] if isinstance(order, tuple) else ()
    return [*parts, f". Then {listed(waiting)}." if waiting else "."]


def _meeples(board: Board) -> None:
    """Print the table of Meeples, with columns of numbers aligned right."""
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
    if board.winners:
        yield [won(board.winners)]
    elif board.all_crowned:
        yield [("All four Islands have a Royal: the endgame begins.", "bold yellow")]
