"""`do`: taking actions in a stored game."""

import secrets
import shlex
from pathlib import Path

import click

from ...api import NotFoundError, Receipt, RefusedError
from .lines import numbered, show_aftermath
from .options import db_option, json_option, open_store, present, warn_all
from .output import print_json, warn
from .storing import reporting, storing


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
        present(receipt, as_json, show_receipt)
        warn_all(receipt.warnings)
        if receipt.repeated:
            warn("this key had already stored these actions; nothing more was stored", "note")


def show_receipt(receipt: Receipt) -> None:
    for done in receipt.actions:
        numbered(done.action, done.text)
        show_aftermath(done.outcome, done.foul)
