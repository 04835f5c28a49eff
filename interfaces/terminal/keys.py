"""`key`: the keys that act over HTTP."""

import click
from msgspec.structs import asdict

from .options import db_option, json_option, open_store, present
from .output import print_json, say, table, warn


@click.group()
def key() -> None:
    """Issue, list and revoke the keys that act over HTTP."""


@key.command()
@click.argument("game")
@click.option("--meeple", metavar="NAME", help="A key that acts as this Meeple alone.")
@click.option("--referee", metavar="NAME", help="A key that may do anything, in this name.")
@json_option
@db_option
def issue(
    game: str, meeple: str | None, referee: str | None, as_json: bool, db: str | None
) -> None:
    """Make a key for one game. It is shown this once."""
    if (meeple is None) == (referee is None):
        raise click.UsageError("give either --meeple or --referee")
    issued, secret = open_store(db).issue_key(game, meeple=meeple, referee=referee)
    if as_json:
        print_json({**asdict(issued), "key": secret})
    else:
        whose = f"{issued.holder}'s {issued.role}"
        warn(f"{whose} key for {game}, id {issued.id}. It can't be shown again.", "note")
        say(secret)


@key.command("list")
@click.argument("game")
@json_option
@db_option
def list_keys(game: str, as_json: bool, db: str | None) -> None:
    """List a game's keys, by id."""
    keys = open_store(db).keys(game)
    if as_json:
        print_json({"keys": keys})
    else:
        headings = ["Id", "Holder", "Role", "Issued", "Revoked"]
        table(headings, ([k.id, k.holder, k.role, k.issued, k.revoked or ""] for k in keys))


@key.command()
@click.argument("id")
@json_option
@db_option
def revoke(id: str, as_json: bool, db: str | None) -> None:
    """Revoke a key, at once and on every server."""
    revoked = open_store(db).revoke_key(id)
    present(revoked, as_json, lambda k: say(f"Revoked {k.holder}'s {k.role} key for {k.game}."))
