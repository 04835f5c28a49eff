"""`royal-hand` and `reigns`: who held what, and when."""

import click

from ...api import Reigns, RoyalHandHistory, listed, spoken
from .lines import MARGIN, as_played, numbered, show_late, show_ruling
from .options import db_option, game_argument, json_option, open_game, present
from .output import Part, say, table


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
