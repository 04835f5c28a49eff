"""Commands that look ahead: `simulate`, `odds`."""

from pathlib import Path
from typing import Any

import click

from .... import api
from ....domain import settings
from ....domain.notation.arguments import hand_of
from ....domain.notation.names import Roster
from ....domain.state import State
from ....referee.exports.files import write_file
from ..output import warn
from ..progress import progress
from ..simulation import show_odds, show_report
from .common import (
    at_option,
    db_option,
    encoding_option,
    json_option,
    open_game,
    present,
    refuse_to_overwrite,
    settings_option,
)


@click.command()
@click.option("--games", default=100, show_default=True, metavar="N")
@click.option("--meeples", type=int, metavar="N", help="Default: 4, or those of --from.")
@click.option("--rounds", default=100, show_default=True, metavar="N", help="The most in a game.")
@click.option("--seed", default=0, show_default=True, metavar="N")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    default=["greedy"],
    metavar="NAME",
    help="greedy (the default), random, or FILE.py:CLASS. Several take the seats in turn.",
)
@settings_option("--rule", "rules", "Play under this setting.")
@settings_option("--compare", "compare", "Play each game again with this setting too.")
@click.option("--from", "start", metavar="GAME", help="Play on from this game.")
@at_option
@encoding_option
@click.option("--jobs", default=1, metavar="N", help="Local processes to use.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--out", type=Path, metavar="DIR", help="Write a transcript of each game here.")
@click.option("--html", type=Path, metavar="FILE", help="Write a report with plots here.")
@json_option
@db_option
def simulate(
    games: int, start: str | None, html: Path | None, as_json: bool, db: str | None, **options: Any
) -> None:
    """Let bots play, to measure a rule before the vote.

    A game ends after --rounds, or when all four Islands have a Royal. Ctrl-C reports the games
    finished so far.
    """
    if html and (html.is_dir() or not html.parent.is_dir()):
        raise api.MalformedError(f"can't write {html}: name a file in a folder that exists")
    for source in (start, *(bot.rpartition(":")[0] for bot in options["bots"])):
        refuse_to_overwrite(source, html and html.absolute())  # Here, `-` is a file's name.
    refuse_to_overwrite(None, options["out"])
    opened = open_game(start, db) if start else None
    with progress("Games", games) as tell:
        report = api.simulate(games, start=opened, progress=tell, **options)
    if html:
        from ....referee.exports.pages.report import report_page

        write_file(html, [report_page(report)])
        warn(f"wrote {html}", "note")
    present(report, as_json, show_report)
    if report.interrupted:
        warn(f"stopped after {report.games:,} of {games:,} games", "note")
        raise KeyboardInterrupt  # Put off until now, so that the report was printed.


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
    state = open_game(game, db).state(at) if game else State()
    rules = settings.checked(rules)
    state.settings |= rules
    hand, dice, royal_hand = hand_of(numbers), state.settings["dice.blue-white"], None
    if meeple:
        drawer = state.meeples[Roster(state.meeples).name(meeple)]
        hand, dice, royal_hand = hand or drawer.hand, state.dice(drawer), state.royal_hand
    elif any(name.startswith("dice.") and name != "dice.blue-white" for name in rules):
        raise click.UsageError("without --meeple the dice are blue-white; set dice.blue-white")
    reading = state.settings["other-number"]
    result = api.odds(hand, dice=dice, other_number=reading, royal_hand=royal_hand)
    present(result, as_json, show_odds)
