"""The command that looks at a game's rolls."""

import click

from ..dice import show_dice
from .common import db_option, encoding, game_argument, json_option, open_game, present, warn_all


@click.command()
@game_argument
@click.option("--rolls", metavar="FILE", help="The Dice Roller's log, to check the game against.")
@json_option
@db_option
def dice(game: str, rolls: str | None, as_json: bool, db: str | None) -> None:
    """Compare each Meeple's rolls with what their dice should give.

    With --rolls, also list the unused, missing, reused and differing rolls, and exit 1 if
    there are any. FILE is a table with the columns id, time, name, comment and result.
    """
    report = open_game(game, db).dice(rolls, encoding=encoding())
    warn_all(report.warnings)
    present(report, as_json, show_dice)
    raise SystemExit(1 if report.rolls else 0)
