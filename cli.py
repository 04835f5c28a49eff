"""The `boardgamia` command: finds the subcommand, and turns errors into exit statuses."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from .api import BoardgamiaError, RefusedError, StorageError, unknown
from .interfaces.terminal.output import warn

# Each command's module, imported only when it is run, in the order that --help lists them.
COMMANDS = {
    "demo": "demo", "follow": "follow", "audit": "audit", "impact": "impact", "verify": "audit",
    "reconstruct": "reconstruct", "dice": "dice", "show": "board", "replay": "replay",
    **dict.fromkeys(("log", "diff", "blame", "royal-hand", "reigns"), "history"),
    "legal": "legal", "do": "play",
    **dict.fromkeys(("new", "games", "import", "fork", "delete", "export"), "games"),
    "simulate": "simulate", "odds": "hands", "rank": "hands", "serve": "serve", "key": "serve",
    "rules": "rules", "check": "amendments",
}  # fmt: skip
NO, BAD_INPUT, NO_STORAGE, INTERRUPTED = 1, 2, 3, 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(unknown("command", cmd_name, COMMANDS), ctx)
        module = import_module(f".interfaces.terminal.{COMMANDS[cmd_name]}", __package__)
        commands = (found for found in vars(module).values() if isinstance(found, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except RefusedError as error:
            warn(str(error), "refused")
            ctx.exit(NO)
        except BoardgamiaError as error:
            warn(str(error), "error")
            ctx.exit(NO_STORAGE if isinstance(error, StorageError) else BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # As under `| head`, which click ends quietly.
        except OSError as error:
            warn(str(error), "error")
            ctx.exit(NO_STORAGE)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--db", metavar="PATH|URL", help="The database; also accepted after a command.")
@click.version_option(package_name="boardgamia")
def cli(db: str | None) -> None:
    """A referee with a perfect memory for Isles of BoardGamia.

    GAME is a stored game's name, or the path of a transcript or jsonl export (- for standard
    input). POINT is an action's number, round:N, turn:ROUND:NAME, event:N or a time.

    Exit status: 0 fine; 1 the answer is no; 2 bad input; 3 storage failed or was contested.
    """


def main() -> None:
    gc.set_threshold(100_000)  # Imports and replays make many objects, and next to no cycles.
    # A stream that the shell closed, as with `>&-`, is None.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115, PTH123
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115, PTH123
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # Files and pipes get UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        cli(prog_name="boardgamia")
    except Exception as error:
        if os.environ.get("BOARDGAMIA_DEBUG"):
            raise
        warn(f"{error!r}. Try `verify`; BOARDGAMIA_DEBUG=1 shows the traceback.", "internal error")
        sys.exit(NO_STORAGE)
    finally:
        gc.freeze()  # Everything is closed by now, and a last collection would only delay the exit.
