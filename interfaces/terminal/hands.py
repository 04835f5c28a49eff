"""`rank` and `odds`: how good a Hand is, and how good it may become."""

import click

from ... import api
from ...api import Odds, hand_of, spoken
from .options import (
    at_option,
    db_option,
    encoding_option,
    json_option,
    open_game,
    present,
    settings_option,
)
from .output import Part, say, table


@click.command()
@click.argument("numbers", metavar="N...", nargs=-1)
@settings_option("--rule", "rules", "A setting, as other-number=different.")
@json_option
def rank(numbers: tuple[str, ...], rules: dict[str, str], as_json: bool) -> None:
    """Rank a Hand of up to six numbers."""
    hand = hand_of(numbers)
    ranked = api.rank(hand, rules=rules)
    sentence = f"{spoken(hand)} ({ranked})" if hand else "An empty Hand is Unranked."
    present(ranked._asdict(), as_json, lambda _: say(sentence))


@click.command()
@click.argument("numbers", metavar="[N...]", nargs=-1)
@click.option("--game", metavar="GAME", help="Use this game's rules and Royal Hand.")
@click.option("--meeple", metavar="NAME", help="Use their dice, and their Hand unless N is given.")
@at_option
@encoding_option
@settings_option("--rule", "rules", "A setting, as other-number=different or dice.blue-white=...")
@json_option
@db_option
def odds(
    numbers: tuple[str, ...],
    game: str | None,
    meeple: str | None,
    at: str | None,
    rules: dict[str, str],
    as_json: bool,
    db: str | None,
) -> None:
    """Give the exact chance of each final rank, from a partial Hand."""
    if bool(game) != bool(meeple) or (at and not game):
        raise click.UsageError("--game and --meeple go together, and --at needs them")
    if game and meeple:
        result = open_game(game, db).odds(meeple, hand_of(numbers), at=at, rules=rules)
    else:
        result = api.odds(hand_of(numbers), rules=rules)
    present(result, as_json, show_odds)


def _chance(chances: tuple[int, int]) -> list[Part]:
    return [f"{chances[0]}/{chances[1]}", f"{chances[0] / chances[1]:.3%}"]


def show_odds(odds: Odds) -> None:
    say((f"Hand {spoken(odds.hand)}, drawing with {odds.dice} until it is full:", "bold"))
    rows = ([str(n), odds.names[n], *_chance(chances)] for n, chances in odds.ranks.items())
    table(["Rank", "Name", "Chance", ""], rows, right=[0, 2, 3])
    if odds.beats_royal_hand and odds.beats_after_discard:
        say()
        now, later = (
            " = ".join(map(str, _chance(c)))
            for c in (odds.beats_royal_hand, odds.beats_after_discard)
        )
        say((f"Beats the Royal Hand ({spoken(odds.royal_hand)}): ", "bold"), now)
        say(f"After a discard: {later}")
