"""Server-sent events. They come from the database, so they include what others write."""

from collections.abc import AsyncIterator, Callable
from itertools import islice

import anyio
import msgspec

from ...domain.errors import BoardgamiaError
from ...referee.game import Game
from ...referee.storage.records import Record
from .problems import log
from .reads import MAX_PAGE

POLL = 0.25
POLLS_A_HEARTBEAT = 60  # Keeps a proxy from closing a quiet stream.


def _page(game: Game, after: int) -> list[Record]:
    return list(islice(game.events(after), MAX_PAGE))


async def follow(game: Game, after: int, done: Callable[[], bool]) -> AsyncIterator[bytes]:
    """Each event past `after`, with its number as its id, until caught up and `done`."""
    yield b"retry: 1000\n\n"
    quiet = 0
    while True:
        try:
            page = await anyio.to_thread.run_sync(_page, game, after)
        except BoardgamiaError as error:
            log.error("%r", error)
            return  # The client comes back with its Last-Event-ID.
        if page:
            yield b"".join(
                b"id: %d\ndata: %b\n\n" % (r.event, msgspec.json.encode(r)) for r in page
            )
            after, quiet = page[-1].event, 0
            continue
        if done():
            return
        await anyio.sleep(POLL)
        quiet += 1
        if quiet % POLLS_A_HEARTBEAT == 0:
            yield b":\n\n"
