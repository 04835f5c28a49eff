"""Commands that put games into the store, and take them out."""

import secrets
import shlex
from collections.abc import Callable
from pathlib import Path

import click

from ....api import Game, NotFoundError, RefusedError
from ....domain.words import counted
from ....referee.exports import FORMATS
from ....referee.exports.files import write_file
from .. import reports
from ..output import Part, print_json, print_text, say, table, warn
from .common import (
    at_option,
    db_option,
    encoding,
    encoding_option,
    game_argument,
    json_option,
    open_game,
    open_store,
    present,
    refuse_to_overwrite,
    warn_all,
)
from .storing import reporting, storing

SUFFIXES = {f".{format}": format for format in ("jsonl", "html", "wiki", "csv")}
as_option = click.option("--as", "name", metavar="NAME", required=True, help="The game's name.")


def _if_missing(name: str) -> str:
    return f"run this again; if it says that there is already a game named {name}, it was stored"


def _stored(game: Game, as_json: bool, sentence: Callable[[int], str]) -> None:
    """`sentence` is given how many actions the game has."""
    with reporting(f"{game.name} is in the database"):
        warn_all(game.warnings)
        actions = game.actions
        present({"name": game.name, "actions": actions}, as_json, lambda _: say(sentence(actions)))


@click.command()
@click.argument("name")
@json_option
@db_option
def new(name: str, as_json: bool, db: str | None) -> None:
    """Start an empty game."""
    with storing(_if_missing(name)):
        game = open_store(db).new(name)
    first = f'do {name} "join Ann" "join Bob" round'
    _stored(game, as_json, lambda _: f"Started {name}. Next: `{first}`")


@click.command()
@json_option
@db_option
def games(as_json: bool, db: str | None) -> None:
    """List the stored games."""
    store = open_store(db)
    listing = store.games()
    if not store._database.exists():
        warn(f"there is no database at {store._database.where} yet", "note")
    if as_json:
        print_json(listing)
    elif listing.games:
        rows: list[list[Part]] = [
            [game.name, "damaged" if game.actions is None else f"{game.actions:,}"]
            for game in listing.games
        ]
        table(["Game", "Actions"], rows, right=[1])
    else:
        say("No games. `new` starts one, and `import` stores a transcript.")


@click.command()
@click.argument("name")
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
@click.option("--force", is_flag=True, help="Store a foul, or a ruling that makes others fall.")
@click.option("--expect", type=click.IntRange(0), metavar="N", help="Only if it has N actions.")
@click.option("--key", metavar="K", help="A retry key: a second try stores nothing more.")
@json_option
@db_option
def do(
    name: str,
    lines: tuple[str, ...],
    force: bool,
    expect: int | None,
    key: str | None,
    as_json: bool,
    db: str | None,
) -> None:
    """Take actions in a stored game, all or none.

    Each LINE is one line of a transcript, such as "Ann: move small". Dice, a colour or a
    round's list that is left out is rolled here.
    """
    again = key is not None
    key = secrets.token_hex(8) if key is None else key
    try:
        with storing(f"retry with --key {shlex.quote(key)}", again=again):
            store = open_store(db)
            if name not in store and Path(name).is_file():
                raise NotFoundError(
                    f"{name} is a file; to play on, store it: import {name} --as NAME"
                )
            receipt = store.game(name).do(*lines, force=force, expect=expect, key=key)
    except RefusedError as refusal:
        if as_json:
            print_json({"refused": str(refusal), "rules": refusal.rules, "falls": refusal.falls})
        raise
    with reporting(f"{name} has action {receipt.action}"):
        present(receipt, as_json, reports.show_receipt)
        warn_all(receipt.warnings)
        if receipt.repeated:
            warn("this key had already stored these actions; nothing more was stored", "note")


@click.command("import")
@click.argument("file")
@encoding_option
@as_option
@click.option("--append", is_flag=True, help="Add the rest to a game that the file begins with.")
@json_option
@db_option
def import_file(file: str, name: str, append: bool, as_json: bool, db: str | None) -> None:
    """Store a transcript or jsonl export, fouls and all, or nothing."""
    with storing("run this again, which adds nothing twice" if append else _if_missing(name)):
        store = open_store(db)
        before = store.game(name).actions if append and name in store else 0
        game = store.import_file(file, name, append=append, encoding=encoding())
    noun = "more action" if before else "action"
    _stored(
        game,
        as_json,
        lambda now: f"Stored {counted(now - before, noun)} as {name}. Next: `audit {name}`",
    )


@click.command()
@game_argument
@at_option
@as_option
@json_option
@db_option
def fork(game: str, at: str | None, name: str, as_json: bool, db: str | None) -> None:
    """Store a copy of a game up to a point, to try something out."""
    with storing(_if_missing(name)):
        copy = open_store(db).fork(open_game(game, db), name, at)
    _stored(copy, as_json, lambda kept: f"Stored the first {counted(kept, 'action')} as {name}.")


@click.command()
@game_argument
@click.option(
    "--format", type=click.Choice(FORMATS), help="Default: as FILE ends, else transcript."
)
@at_option
@click.option("-o", "--output", type=Path, metavar="FILE", help="Default: standard output.")
@db_option
def export(
    game: str, format: str | None, at: str | None, output: Path | None, db: str | None
) -> None:
    """Write a game out: for a referee, a wiki, a spreadsheet or a browser."""
    refuse_to_overwrite(game, output)
    named = SUFFIXES.get(output.suffix.lower()) if output else None
    pieces = open_game(game, db).export(format or named or "transcript", at)
    if output and str(output) != "-":
        write_file(output, pieces)
    else:
        print_text(pieces)
