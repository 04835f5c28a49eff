"""Options and arguments that many commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from ..domain.errors import MalformedError
from ..referee.files import open_file
from ..referee.game import Game
from ..referee.store import GAME_NAME, Store
from ..terminal.output import print_json, warn

Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., None])
MAX_WARNINGS = 20

game_argument = click.argument("game")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
at_option = click.option(
    "--at", metavar="POINT", help="An action's number, round:N, event:N or a time. Default: now."
)
db_option = click.option(
    "--db", metavar="PATH|URL", help="SQLite file or postgresql:// URL. Default: $BOARDGAMIA_DB."
)


def settings_option(flag: str, name: str, help: str) -> Callable[[Command], Command]:
    def gather(_: object, __: object, pairs: tuple[str, ...]) -> dict[str, str]:
        for pair in pairs:
            if "=" not in pair:
                raise click.BadParameter(f"write NAME=VALUE, as must-move=one, not {pair!r}")
        return dict(pair.split("=", 1) for pair in pairs)

    return click.option(flag, name, metavar="NAME=VALUE", multiple=True, callback=gather, help=help)


def open_store(db: str | None) -> Store:
    context = click.get_current_context()
    return context.with_resource(Store(db or context.find_root().params.get("db")))


def open_game(game: str, db: str | None) -> Game:
    """A stored game, or else a file."""
    if GAME_NAME.fullmatch(game):
        store = open_store(db)
        if game in store or not Path(game).is_file():
            return store.game(game)
    opened = open_file(game)
    warn_all(opened.warnings)
    return opened


def warn_all(warnings: list[str]) -> None:
    for warning in warnings[:MAX_WARNINGS]:
        warn(warning)
    if len(warnings) > MAX_WARNINGS:
        warn(f"and {len(warnings) - MAX_WARNINGS:,} more")


def present(result: Result, as_json: bool, show: Callable[[Result], None]) -> None:
    if as_json:
        print_json(result)
    else:
        show(result)


def refuse_to_overwrite(game: str | None, output: Path | None) -> None:
    if game and output and output.is_file() and Path(game).is_file() and output.samefile(game):
        raise MalformedError(f"{output} is the game being read, and was left as it is")
