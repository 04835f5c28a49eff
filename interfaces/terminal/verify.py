"""`verify`: whether the log is as it was written."""

import click

from ...api import DamagedFileError, Verification, counted, verification_of
from .options import db_option, game_argument, json_option, open_game, open_store, present
from .output import say, warn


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
        result = verification_of(error.damage)
    if repair and any(problem.kind == "index" for problem in result.problems):
        store = open_store(db)
        store.repair(game)
        warn(f"rebuilt {game}'s rows in the games table and the retry table", "note")
        result = store.game(game).verify(head)
    elif repair and not result.ok:
        warn("--repair can't mend this: it only rebuilds tables from a sound stored log", "note")
    present(result, as_json, show_verification)
    raise SystemExit(0 if result.ok else 1)


def show_verification(result: Verification) -> None:
    for problem in result.problems:
        place = f" (event {problem.event})" if problem.kind in ("rules", "snapshot") else ""
        say((f"FAILED {problem.kind}{place}: ", "bold red"), problem.message, hang=2)
    if result.ok:
        size = f"{counted(result.events, 'event')} in {counted(result.actions, 'action')}"
        say(("Sound: ", "bold green"), f"{size}; chain, snapshots and verdicts all agree.")
    if result.head:
        say("Head digest: ", (result.head, "bold"))
