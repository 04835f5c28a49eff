"""`serve`: the HTTP API and the live boards."""

from contextlib import suppress

import click

from ...api import NotFoundError, importing
from .options import db_option, open_store
from .output import warn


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
