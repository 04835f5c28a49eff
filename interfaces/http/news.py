"""How a live page follows its game: it says where its log ends, and is sent what came after.

A page asks again and again, and holds no stream, since a browser has only six connections to a
host for all its tabs.
"""

from collections import defaultdict
from functools import lru_cache
from http import HTTPStatus
from threading import Lock
from typing import Annotated, Literal

import anyio
import msgspec
from litestar import MediaType, Response, get
from litestar.exceptions import HTTPException
from litestar.params import FromQuery, QueryParameter

from ...api import Store
from .reads import After
from .requests import AnyRequest, GameName, store_of
from .stream import POLL

LONGEST_WAIT = 10  # Seconds. A page that hears nothing for longer knows that it is cut off.
Wait = FromQuery[Literal["true"] | None]
Digest = Annotated[str, QueryParameter(pattern="^[0-9a-f]{64}$")]


class Bulletins:
    """Each piece of news is worked out once, however many pages ask for it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._locks: defaultdict[str, Lock] = defaultdict(Lock)
        self._recent = lru_cache(maxsize=8)(self._write)

    def between(self, name: str, event: int, seen: str, head: str) -> bytes:
        with self._locks[name]:
            return self._recent(name, event, seen, head)

    def _write(self, name: str, event: int, seen: str, _head: str) -> bytes:
        game = self._store.game(name)
        last = next(game.events(event - 1), None) if event else None
        if event and (last is None or last.digest != seen):
            detail = f"the game {name} is not the one that this page shows; reload it"
            raise HTTPException(status_code=HTTPStatus.CONFLICT, detail=detail)
        return msgspec.json.encode(game.timeline(last.action if last else 0).news())


@get("/games/{game:str}/news")
async def news(
    request: AnyRequest, game: GameName, event: After, head: Digest, wait: Wait = None
) -> Response[bytes]:
    """`event` and `head` are the page's last event and its digest. With no news, it gives {}."""
    state, deadline = request.app.state, anyio.current_time() + (LONGEST_WAIT if wait else 0)
    opened = await anyio.to_thread.run_sync(store_of(request).game, game)
    while (now := (await anyio.to_thread.run_sync(opened.head)).digest) == head:
        if anyio.current_time() >= deadline or state.stopping():
            return Response(b"{}", media_type=MediaType.JSON)
        await anyio.sleep(POLL)
    found = await anyio.to_thread.run_sync(state.bulletins.between, game, event, head, now)
    return Response(found, media_type=MediaType.JSON)
