"""`log`, `diff` and `blame`: what was done, and what it changed."""

import click

from ...api import Blame, counted, spoken
from .lines import numbered, show_action, show_changes, show_ruling
from .options import db_option, game_argument, json_option, open_game, present
from .output import print_json, say


@click.command()
@game_argument
@click.option("--events", is_flag=True, help="List each action's events too.")
@click.option("--meeple", metavar="NAME", multiple=True, help="Only this Meeple's actions.")
@click.option(
    "--round", type=click.IntRange(0), metavar="N", multiple=True, help="Only this round's."
)
@click.option("--verb", metavar="VERB", multiple=True, help="Only those with this verb.")
@json_option
@db_option
def log(
    game: str,
    events: bool,
    meeple: tuple[str, ...],
    round: tuple[int, ...],
    verb: tuple[str, ...],
    as_json: bool,
    db: str | None,
) -> None:
    """List the actions, with their fouls and rulings. A filter may be given several times."""
    journal = open_game(game, db).log(meeple=meeple, round=round, verb=verb)
    if as_json:
        print_json(journal)
        return
    for action in journal.actions:
        show_action(action, events=events)
    if not journal.actions:
        say("No actions.")


@click.command()
@game_argument
@click.argument("start", metavar="POINT")
@click.argument("end", metavar="[POINT]", required=False)
@json_option
@db_option
def diff(game: str, start: str, end: str | None, as_json: bool, db: str | None) -> None:
    """List the facts that differ between two points, or one and now."""
    result = open_game(game, db).diff(start, end)
    present(result, as_json, show_changes)


@click.command()
@game_argument
@click.argument("fact")
@json_option
@db_option
def blame(game: str, fact: str, as_json: bool, db: str | None) -> None:
    """List every action that changed a fact.

    FACT is as square.22, Ann.small.position, Ann.hand or royal.kahuna.
    """
    present(open_game(game, db).blame(fact), as_json, show_blame)


def show_blame(blame: Blame) -> None:
    say((blame.fact, "bold"), f" changed {counted(len(blame.changes), 'time')}.")
    for touch in blame.changes:
        values = (f"{spoken(touch.was)} -> {spoken(touch.to)}", "bold")
        numbered(touch.action, values, f"  {touch.text}", ("  [foul]" * touch.foul, "bold red"))
        show_ruling(touch.ruling)
