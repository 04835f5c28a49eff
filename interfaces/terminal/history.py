"""`log`, `diff`, `blame`, `royal-hand` and `reigns`: what was done, and what it changed."""

import click

from ...api import Blame, Reigns, RoyalHandHistory, counted, listed, spoken
from .lines import MARGIN, as_played, numbered, show_action, show_changes, show_late, show_ruling
from .options import db_option, game_argument, json_option, open_game, present
from .output import Part, print_json, say, table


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
    for change in as_played(blame.changes):
        fact = (f"{change.fact}  " * (change.fact != blame.fact), "cyan")
        values = (f"{spoken(change.was)} -> {spoken(change.to)}", "bold")
        foul = ("  [foul]" * change.foul, "bold red")
        numbered(change.action, fact, values, f"  {change.text}", foul)
        show_late(change)
        show_ruling(change.ruling)


@click.command("royal-hand")
@game_argument
@json_option
@db_option
def royal_hand(game: str, as_json: bool, db: str | None) -> None:
    """Tell the Royal Hand's history, with the rolls that built it."""
    present(open_game(game, db).royal_hand(), as_json, show_royal_hand)


def show_royal_hand(result: RoyalHandHistory) -> None:
    if not result.history:
        say("The Royal Hand has always been empty.")
    for reign in as_played(result.history):
        ranked = f"{reign.name}, rank {reign.rank}, sum {reign.sum}" if reign.rank else reign.name
        how = f"claimed by {reign.meeple}" if reign.meeple else f"by `{reign.text}`"
        hand = (spoken(reign.hand), "bold")
        foul = ("  [foul]" * reign.foul, "bold red")
        numbered(reign.action, hand, f" ({ranked}), round {reign.round}, {how}", foul)
        verb = "beat" if reign.won else "replaced"
        say(f"It {verb} {spoken(reign.beat) if reign.beat else 'an empty Hand'}.", indent=MARGIN)
        if reign.rolls:
            rolls = (
                f"{spoken(roll.numbers)} ({'rolled' if roll.cause == 'play' else roll.cause}, "
                f"action {roll.action})"
                for roll in reign.rolls
            )
            say(f"Built from {listed(rolls)}.", indent=MARGIN)
        show_late(reign)
        show_ruling(reign.ruling)


@click.command()
@game_argument
@json_option
@db_option
def reigns(game: str, as_json: bool, db: str | None) -> None:
    """List who was Royal of each Island, and when."""
    present(open_game(game, db).reigns(), as_json, show_reigns)


def show_reigns(result: Reigns) -> None:
    if not result.reigns:
        say("No Island has had a Royal.")
        return
    rows: list[list[Part]] = [
        [reign.island, reign.meeple, str(reign.since), str(reign.until or "still Royal")]
        for reign in result.reigns
    ]
    table(["Island", "Royal", "From action", "Until"], rows, right=[2, 3])
