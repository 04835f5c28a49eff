"""The routes for a browser: the list of games, each live board, and the news that it follows.

A page polls for news, and holds no stream, since a browser has only six connections to a host for
all its tabs.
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

from ...api import Store, Timeline, index_page, live_viewer
from .reads import After
from .requests import AnyRequest, GameName, store_of
from .stream import POLL

LONGEST_WAIT = 10  # Seconds. A page that hears nothing for longer knows that it is cut off.
Wait = FromQuery[Literal["true"] | None]
Digest = Annotated[str, QueryParameter(pattern="^[0-9a-f]{64}$")]


def _listing(store: Store, status: int) -> Response[str]:
    html = index_page(store.games().games, lost=status == HTTPStatus.NOT_FOUND)
    return Response(html, media_type=MediaType.HTML, status_code=status)


@get("/", sync_to_thread=True)
def index(request: AnyRequest) -> Response[str]:
    return _listing(store_of(request), HTTPStatus.OK)


@get("/games/{game:str}", sync_to_thread=True)
def board(request: AnyRequest, game: GameName) -> Response[str]:
    if game not in (store := store_of(request)):
        return _listing(store, HTTPStatus.NOT_FOUND)
    return Response(live_viewer(store.game(game).timeline()), media_type=MediaType.HTML)


@get("/games/{game:str}/timeline", sync_to_thread=True)
def timeline(request: AnyRequest, game: GameName, after: After = 0) -> Timeline:
    return store_of(request).game(game).timeline(after)


class NewsCache:
    """Works out each piece of news once, however many pages ask for it."""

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
    found = await anyio.to_thread.run_sync(state.news.between, game, event, head, now)
    return Response(found, media_type=MediaType.JSON)


ROUTES = [index, board, timeline, news]
