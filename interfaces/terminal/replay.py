"""`replay`: a game told Turn by Turn."""

import re
import sys
from collections.abc import Sequence
from itertools import groupby

import click

from ...api import Game, LoggedAction
from .board import show_board
from .lines import as_played, show_action
from .options import db_option, game_argument, json_option, open_game
from .output import console, print_json, say

FORWARD = ("n", " ", "\r", "\n", "\x1b[C", "\x1b[B")
BACK = ("p", "\x7f", "\x1b[D", "\x1b[A")
FULL_BOARD = 48  # Lines.
QUIT = ("q", "\x1b", "")
Turn = list[LoggedAction]


@click.command()
@game_argument
@click.option("--from", "start", metavar="POINT", help="Begin with the Turn that holds this point.")
@click.option("--to", "end", metavar="POINT", help="Stop at this point.")
@click.option("--all", "whole", is_flag=True, help="Print it all, even at a terminal.")
@json_option
@db_option
def replay(
    game: str, start: str | None, end: str | None, whole: bool, as_json: bool, db: str | None
) -> None:
    """Tell the game Turn by Turn; at a terminal, step back and forth."""
    opened = open_game(game, db)
    first = opened.state(start).action if start else 0
    last = opened.state(end).action if end else None
    if last is not None and last < first:
        raise click.UsageError(f"--to {end} comes before --from {start}")
    pages = turns(opened.log(end=last).actions)
    place = _page_of(first, pages)
    if as_json:
        print_json({"turns": pages[place:]})
    elif not pages:
        say("No actions.")
    elif sys.stdin.isatty() and sys.stdout.isatty() and not whole:
        step_through(opened, pages, place)
    else:
        for page in pages[place:]:
            tell(page)


def turns(actions: Sequence[LoggedAction]) -> list[Turn]:
    pages: list[Turn] = []
    for _, turn in groupby(as_played(actions), key=lambda a: (a.round, a.turn)):
        page = list(turn)
        if pages and pages[-1][-1].verb == "rename" and pages[-1][-1].round == page[0].round:
            pages[-1] += page  # The same Turn, under a new name.
        else:
            pages.append(page)
    return pages


def _page_of(action: int, pages: list[Turn]) -> int:
    return next((n for n, page in enumerate(pages) if any(a.action == action for a in page)), 0)


def _end(last: LoggedAction) -> int:
    """The action whose board to show: for an inserted one, the action that it follows."""
    return last.late.place[0] if last.late else last.action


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
    place = _page_of(whole_turns[start][0].action, pages)
    with_board = False
    while True:
        click.clear()
        if with_board:
            show_board(game.show(_end(pages[place][-1])), brief=console().height < FULL_BOARD)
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
