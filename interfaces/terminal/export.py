"""`export`: a game written out."""

from pathlib import Path
from typing import get_args

import click

from ...api import Format, write_file
from .options import at_option, db_option, game_argument, open_game, refuse_to_overwrite
from .output import print_text

SUFFIXES = {f".{format}": format for format in ("jsonl", "html", "wiki", "csv")}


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
