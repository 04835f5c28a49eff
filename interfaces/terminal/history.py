"""`log`, `diff` and `blame`: what was done, and what it changed."""

import click

from ...api import Blame, counted, spoken
from .lines import as_played, numbered, show_action, show_changes, show_late, show_ruling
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
@click.option("--by", metavar="NAME", multiple=True, help="Only those that they entered.")
@click.option("--note", metavar="WORDS", help="Only those whose note has all these words.")
@click.option("--from", "start", metavar="POINT", help="Begin with this action, round or time.")
@click.option("--to", "end", metavar="POINT", help="Stop at this point.")
@json_option
@db_option
def log(
    game: str,
    events: bool,
    meeple: tuple[str, ...],
    round: tuple[int, ...],
    verb: tuple[str, ...],
    by: tuple[str, ...],
    note: str | None,
    start: str | None,
    end: str | None,
    as_json: bool,
    db: str | None,
) -> None:
    """List the actions, with their fouls and rulings. A filter may be given several times."""
    journal = open_game(game, db).log(
        meeple=meeple, round=round, verb=verb, by=by, note=note, start=start, end=end
    )
    if as_json:
        print_json(journal)
        return
    for action in as_played(journal.actions):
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

    FACT is as square.22, Ann.small.position, Ann.hand or royal.kahuna; or a whole Meeple or
    Token, as Ann or Ann.small.
    """
    present(open_game(game, db).blame(fact), as_json, show_blame)


def show_blame(blame: Blame) -> None:
    say((blame.fact, "bold"), f" changed {counted(len(blame.changes), 'time')}.")
    for touch in as_played(blame.changes):
        fact = (f"{touch.fact}  " * (touch.fact != blame.fact), "cyan")
        values = (f"{spoken(touch.was)} -> {spoken(touch.to)}", "bold")
        foul = ("  [foul]" * touch.foul, "bold red")
        numbered(touch.action, fact, values, f"  {touch.text}", foul)
        show_late(touch)
        show_ruling(touch.ruling)
