"""`serve` and `key`: the HTTP server, and the keys that act through it."""

from contextlib import suppress

import click
from msgspec.structs import asdict

from ...api import NotFoundError, importing
from .options import db_option, json_option, open_store, present
from .output import print_json, say, table, warn


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="N")
@click.option("--max-streams", default=100, show_default=True, type=click.IntRange(0), metavar="N")
@db_option
def serve(host: str, port: int, max_streams: int, db: str | None) -> None:
    """Serve the HTTP API and a live board of each stored game.

    Anyone who can reach it may read. Acting needs a key: see `key issue`.
    """
    with importing("server", "serve"):
        from ..http.serve import serve
    store = open_store(db)
    if not store.exists():
        raise NotFoundError(f"there is no database at {store.where}; `new` makes one")
    if host not in ("127.0.0.1", "::1", "localhost"):
        warn("keys cross the network in the clear unless a TLS proxy stands in front")
    with suppress(KeyboardInterrupt):
        serve(store, host, port, max_streams, lambda url: print(f"Serving on {url}", flush=True))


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
