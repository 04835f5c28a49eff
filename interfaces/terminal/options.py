"""What commands share: their options, opening a game, and saying whether a write was stored."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO, TypeVar

import click

from ... import api
from ...api import Game, MalformedError, StorageError, Store, UnknownOutcomeError, open_file
from .output import print_json, warn

Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., None])
MAX_WARNINGS = 20
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=lambda context, _, name: context.meta.update(encoding=name),
    help="Of the files read, as cp1251. Default: worked out.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
at_option = click.option(
    "--at",
    metavar="POINT",
    help="An action's number, round:N, turn:ROUND:NAME, event:N or a time. Default: now.",
)
db_option = click.option(
    "--db", metavar="PATH|URL", help="SQLite file or postgresql:// URL. Default: $BOARDGAMIA_DB."
)


def game_argument(command: Command) -> Command:
    return click.argument("game")(encoding_option(command))


def encoding() -> str | None:
    """What `encoding_option` was given."""
    return click.get_current_context().meta.get("encoding")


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
    is_name = Store.NAME.fullmatch(game)
    if is_name and (game in (store := open_store(db)) or not Path(game).is_file()):
        opened = store.game(game)
    else:
        opened = open_file(game, encoding())
    # Those of its file now, and those of a point after the answer, where they are seen.
    warn_all(opened.warnings)
    opened.warnings.clear()
    click.get_current_context().call_on_close(lambda: warn_all(opened.warnings))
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


def refuse_to_overwrite(source: str | None, output: Path | None) -> None:
    """Refuse an output that is an input or part of a database, before any work is done."""
    if output is None or str(output) == "-":
        return
    context = click.get_current_context()
    db = context.params.get("db") or context.find_root().params.get("db")
    api.check_output(output, db)
    if source and _same_file(source, output):
        raise MalformedError(f"{output} is being read, and was left as it is; name another file")


def _same_file(source: str, output: Path) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return output.is_file() and os.path.samestat(read, output.stat())
    except OSError:  # The source is no file: a stored game, say, or a wiki's address.
        return False


@contextmanager
def storing(retry: str, *, again: bool = False) -> Iterator[None]:
    """Say whether a failed write was stored. `retry` is the advice; `again` marks a retry."""
    try:
        yield
    except UnknownOutcomeError as error:
        raise UnknownOutcomeError(f"unknown: {retry}\n{error}") from None
    except StorageError as error:
        raise StorageError(f"not stored{' by this try' if again else ''}: {error}") from None
    except KeyboardInterrupt:
        warn(f"unknown: {retry}", "stopped")
        raise


@contextmanager
def reporting(stored: str) -> Iterator[None]:
    """Keep a failure to print from being taken for a failure to store."""
    try:
        yield
        sys.stdout.flush()
    except (OSError, StorageError) as error:
        _flush_or_discard(sys.stdout)
        with suppress(OSError):
            warn(f"{stored}, but the result couldn't be shown: {error}", "stored")
        _flush_or_discard(sys.stderr)


def _flush_or_discard(stream: TextIO) -> None:
    """Flush, or else silence, a stream: a failed flush at exit would change the status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
