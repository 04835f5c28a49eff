"""The pages for a browser: the list of games, and each game's live board."""

from http import HTTPStatus

from litestar import MediaType, Response, get

from ...api import Store, Timeline, index_page, live_viewer
from .reads import After
from .requests import AnyRequest, GameName, store_of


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


ROUTES = [index, board, timeline]
