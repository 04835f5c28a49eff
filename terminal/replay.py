"""A game told Turn by Turn."""

from collections.abc import Sequence
from itertools import groupby

import click

from ..projections.journal import LoggedAction
from ..referee.game import Game
from .board import show_board
from .output import say
from .reports import show_action

FORWARD = ("n", " ", "\r", "\n", "\x1b[C", "\x1b[B")
BACK = ("p", "\x7f", "\x1b[D", "\x1b[A")
QUIT = ("q", "\x1b", "")


Turn = list[LoggedAction]


def turns(actions: Sequence[LoggedAction]) -> list[Turn]:
    return [list(turn) for _, turn in groupby(actions, key=lambda a: (a.round, a.turn))]


def tell(turn: Turn) -> None:
    round, meeple = turn[0].round, turn[0].turn
    title = f"Round {round}, {meeple}'s Turn" if meeple else f"After round {round}"
    say((title if round or meeple else "Before the first round", "bold underline"))
    for action in turn:
        show_action(action, outcome=True)
    say()


def step_through(game: Game, pages: list[Turn], place: int) -> None:
    with_board = False
    while True:
        click.clear()
        if with_board:
            show_board(game.state(pages[place][-1].action))
            say()
        tell(pages[place])
        keys = "n next  p previous  g first  G last  b board  q quit"
        say((f"{place + 1} of {len(pages)}   {keys}", "dim"))
        try:
            key = click.getchar()
        except EOFError:
            return
        if key in QUIT:
            return
        with_board ^= key == "b"
        place += (key in FORWARD) - (key in BACK)
        place = {"g": 0, "G": len(pages)}.get(key, place)
        place = max(0, min(place, len(pages) - 1))
