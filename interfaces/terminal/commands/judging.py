"""Commands that pass judgment: `audit`, `impact`, `verify`."""

import click

from ....domain.errors import DamagedFileError
from ....referee.verify import broken
from .. import reports
from ..output import say, warn
from .common import (
    db_option,
    game_argument,
    json_option,
    open_game,
    open_store,
    present,
    settings_option,
)


@click.command()
@game_argument
@settings_option("--rule", "rules", "Judge again with this setting throughout; list what differs.")
@json_option
@db_option
def audit(game: str, rules: dict[str, str], as_json: bool, db: str | None) -> None:
    """List every foul, with the rule and the values that broke it.

    Exits 1 if any foul is open.
    """
    opened = open_game(game, db)
    if rules:
        present(rehearing := opened.rehear(rules), as_json, reports.show_rehearing)
        raise SystemExit(1 if rehearing.open else 0)
    present(result := opened.audit(), as_json, reports.show_audit)
    raise SystemExit(1 if result.open else 0)


@click.command()
@game_argument
@click.argument("targets", metavar="N...", nargs=-1, required=True)
@click.option("--amend", metavar='"VERB ARGUMENTS"', help="Replace action N, instead of reverting.")
@click.option("--draft", is_flag=True, help="Print sentences for a Call for Judgment.")
@json_option
@db_option
def impact(
    game: str,
    targets: tuple[str, ...],
    amend: str | None,
    draft: bool,
    as_json: bool,
    db: str | None,
) -> None:
    """Show what a revert or amendment would do, without doing it.

    N is an action's number, a range such as 50-53, or a @label.
    """
    result = open_game(game, db).impact(*targets, amend=amend)
    if draft and not as_json:
        for sentence in result.draft or ["No correction is needed."]:
            say(sentence)
        if result.owed or result.masks:
            warn(
                "later lines hide part of the effect or skip a mandatory action; see `impact`",
                "note",
            )
    else:
        present(result, as_json, reports.show_impact)


@click.command()
@game_argument
@click.option("--head", metavar="DIGEST", help="Fail unless this digest is in the chain.")
@click.option("--repair", is_flag=True, help="Rebuild the games and retry tables from the log.")
@json_option
@db_option
def verify(game: str, head: str | None, repair: bool, as_json: bool, db: str | None) -> None:
    """Check the log against tampering, and print its head digest.

    Exits 1 if any check fails. It never changes the log.
    """
    try:
        result = open_game(game, db).verify(head)
    except DamagedFileError as error:
        result = broken(error.damage)
    if repair and any(problem.kind == "index" for problem in result.problems):
        store = open_store(db)
        store.repair(game)
        warn(f"rebuilt {game}'s rows in the games table and the retry table", "note")
        result = store.game(game).verify(head)
    elif repair and not result.ok:
        warn("--repair can't mend this: it only rebuilds tables from a sound stored log", "note")
    present(result, as_json, reports.show_verification)
    raise SystemExit(0 if result.ok else 1)
