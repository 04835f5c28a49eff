"""Commands that look at a game and change nothing."""

import sys

import click

from .. import reports
from ..output import print_json, say
from .common import at_option, db_option, game_argument, json_option, open_game, present


@click.command()
@game_argument
@at_option
@json_option
@db_option
def show(game: str, at: str | None, as_json: bool, db: str | None) -> None:
    """Draw the board, the Meeples and whose Turn it is."""
    opened = open_game(game, db)
    if as_json:
        print_json(opened.show(at))
    else:
        from ..board import show_board

        show_board(opened.state(at))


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
        reports.show_action(action, events=events)
    if not journal.actions:
        say("No actions.")


@click.command()
@game_argument
@click.option("--from", "start", metavar="POINT", help="Begin with the Turn that holds this point.")
@click.option("--all", "whole", is_flag=True, help="Print it all, even at a terminal.")
@json_option
@db_option
def replay(game: str, start: str | None, whole: bool, as_json: bool, db: str | None) -> None:
    """Tell the game Turn by Turn; at a terminal, step back and forth."""
    from ..replay import step_through, tell, turns

    opened = open_game(game, db)
    first = opened.state(start).action if start else 0
    pages = turns(opened.log().actions)
    place = sum(page[-1].action < first for page in pages)
    if as_json:
        print_json({"turns": pages[place:]})
    elif not pages:
        say("No actions.")
    elif sys.stdin.isatty() and sys.stdout.isatty() and not whole:
        step_through(opened, pages, place)
    else:
        for page in pages[place:]:
            tell(page)


@click.command()
@game_argument
@click.argument("start", metavar="POINT")
@click.argument("end", metavar="[POINT]", required=False)
@json_option
@db_option
def diff(game: str, start: str, end: str | None, as_json: bool, db: str | None) -> None:
    """List the facts that differ between two points, or one and now."""
    result = open_game(game, db).diff(start, end)
    present(result, as_json, lambda found: reports.show_changes(found.changes))


@click.command()
@game_argument
@click.argument("fact")
@json_option
@db_option
def blame(game: str, fact: str, as_json: bool, db: str | None) -> None:
    """List every action that changed a fact.

    FACT is as square.22, Ann.small.position, Ann.hand or royal.kahuna.
    """
    present(open_game(game, db).blame(fact), as_json, reports.show_blame)


@click.command("royal-hand")
@game_argument
@json_option
@db_option
def royal_hand(game: str, as_json: bool, db: str | None) -> None:
    """Tell the Royal Hand's history, with the rolls that built it."""
    result = open_game(game, db).royal_hand()
    present(result, as_json, lambda found: reports.show_reigns(found.history))


@click.command()
@game_argument
@at_option
@json_option
@db_option
def legal(game: str, at: str | None, as_json: bool, db: str | None) -> None:
    """List what the Current Meeple may do next, and what they owe."""
    present(open_game(game, db).legal(at), as_json, reports.show_options)
