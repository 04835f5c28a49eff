"""`new`, `games`, `import`, `fork`, `delete` and `export`: games into and out of the store."""

from collections.abc import Callable
from pathlib import Path
from typing import get_args

import click

from ...api import Format, Game, RefusedError, counted, write_file
from .options import (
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
    reporting,
    storing,
    warn_all,
)
from .output import Part, print_json, print_text, say, table, warn

as_option = click.option("--as", "name", metavar="NAME", required=True, help="The game's name.")
SUFFIXES = {f".{format}": format for format in ("jsonl", "html", "wiki", "csv")}


def _if_missing(name: str) -> str:
    return f"run this again; if it says that there is already a game named {name}, it was stored"


def _stored(game: Game, as_json: bool, sentence: Callable[[int], str]) -> None:
    """Report a game that was stored. `sentence` is given how many actions it has."""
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
    if not store.exists():
        warn(f"there is no database at {store.where} yet", "note")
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
@click.argument("name")
@click.option("--yes", is_flag=True, help="Don't ask first.")
@json_option
@db_option
def delete(name: str, yes: bool, as_json: bool, db: str | None) -> None:
    """Remove a stored game and its keys, for good."""
    store = open_store(db)
    store.game(name)  # So that a mistyped name is corrected before anything is asked.
    if not (yes or _confirmed(f"Delete {name} and its keys from {store.where}, for good?")):
        raise RefusedError(f"{name} was kept. To delete it, answer y or give --yes.")
    with storing(f"`games` shows whether {name} is still there"):
        store.delete(name)
    with reporting(f"{name} is deleted"):
        present({"name": name}, as_json, lambda _: say(f"Deleted {name} and its keys."))


def _confirmed(question: str) -> bool:
    try:
        return click.confirm(question, err=True)
    except click.Abort:  # Nobody is there to answer.
        return False


@click.command()
@game_argument
@click.option(
    "--format", type=click.Choice(get_args(Format)), help="Default: as FILE ends, else transcript."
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
