"""`do`: taking actions in a stored game."""

import secrets
import shlex
from contextlib import nullcontext
from pathlib import Path

import click

from ...api import Game, NotFoundError, Receipt, RefusedError
from .lines import numbered, show_outcome
from .options import (
    db_option,
    encoding,
    encoding_option,
    json_option,
    open_store,
    present,
    reporting,
    storing,
    warn_all,
)
from .output import print_json, say, warn


@click.command()
@click.argument("name")
@click.argument("lines", metavar="[LINE]...", nargs=-1)
@click.option("--file", metavar="FILE|-", help="Take the lines from a file, or standard input.")
@encoding_option
@click.option("--dry-run", is_flag=True, help="Only judge them: roll nothing and store nothing.")
@click.option(
    "--force",
    is_flag=True,
    help="Store a foul, a ruling that makes others fall, or an amendment with a slip.",
)
@click.option("--expect", type=click.IntRange(0), metavar="N", help="Only if it has N actions.")
@click.option("--key", metavar="K", help="A retry key: a second try stores nothing more.")
@json_option
@db_option
def do(
    name: str,
    lines: tuple[str, ...],
    file: str | None,
    dry_run: bool,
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
    if not lines and file is None:
        raise click.UsageError("give a LINE, or --file")
    again = key is not None
    key = secrets.token_hex(8) if key is None else key
    writing = storing(f"retry with --key {shlex.quote(key)}", again=again)
    try:
        with nullcontext() if dry_run else writing:
            receipt = _stored(name, db).do(
                *lines,
                file=file,
                encoding=encoding(),
                force=force,
                expect=expect,
                key=key,
                dry_run=dry_run,
            )
    except RefusedError as refusal:
        if as_json:
            print_json({"refused": str(refusal), "rules": refusal.rules, "falls": refusal.falls})
        raise
    if dry_run and not receipt.repeated:
        present(receipt, as_json, show_dry_run)
        warn_all(receipt.warnings)
        return
    with reporting(f"{name} has action {receipt.action}"):
        present(receipt, as_json, show_receipt)
        warn_all(receipt.warnings)
        if receipt.repeated:
            warn("this key had already stored these actions; nothing more was stored", "note")


def _stored(name: str, db: str | None) -> Game:
    store = open_store(db)
    if name not in store and Path(name).is_file():
        raise NotFoundError(f"{name} is a file; to play on, store it: import {name} --as NAME")
    return store.game(name)


def show_dry_run(receipt: Receipt) -> None:
    show_receipt(receipt)
    if receipt.unjudged:
        first, last = receipt.unjudged[0], receipt.unjudged[-1]
        which = f"Action {first}" if first == last else f"Actions {first}-{last}"
        answer = f"{which} can't be judged without an earlier line's roll; the rest would be taken."
    else:
        answer = "This would be taken."
    say((answer, "bold"), " Nothing was rolled or stored.")


def show_receipt(receipt: Receipt) -> None:
    for done in receipt.actions:
        numbered(done.action, done.text)
        show_outcome(done.outcome, done.foul)
