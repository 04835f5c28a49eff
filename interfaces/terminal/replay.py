"""A game told Turn by Turn."""

import re
from collections.abc import Sequence
from itertools import groupby

import click

from ...projections.journal import LoggedAction
from ...referee.game import Game
from .board import show_board
from .output import console, say
from .reports import show_action

FORWARD = ("n", " ", "\r", "\n", "\x1b[C", "\x1b[B")
BACK = ("p", "\x7f", "\x1b[D", "\x1b[A")
FULL_BOARD = 48  # Lines.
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


def _fitted(turn: Turn) -> list[Turn]:
    """A long Turn in parts that each fit the screen."""
    size = max(1, (console().height - 4) // 3)
    return [turn[first : first + size] for first in range(0, len(turn), size)]


def step_through(game: Game, whole_turns: list[Turn], start: int) -> None:
    pages = [page for turn in whole_turns for page in _fitted(turn)]
    place = sum(page[-1].action < whole_turns[start][0].action for page in pages)
    with_board = False
    while True:
        click.clear()
        if with_board:
            show_board(game.state(pages[place][-1].action), brief=console().height < FULL_BOARD)
        else:
            tell(pages[place])
        keys = (
            f"n next  p previous  g first  G last  b {'story' if with_board else 'board'}  q quit"
        )
        say((f"{place + 1} of {len(pages)}   {keys}", "dim"))
        try:
            pressed = click.getchar()
        except EOFError:
            return
        for key in re.findall(r"(?s)\x1b[\[O].|.", pressed) or [""]:  # Fast keys come together.
            if key in QUIT:
                return
            with_board ^= key == "b"
            place += (key in FORWARD) - (key in BACK)
            place = {"g": 0, "G": len(pages)}.get(key, place)
            place = max(0, min(place, len(pages) - 1))
