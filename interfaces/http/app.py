"""The routes, put together on Litestar."""

from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus
from threading import Lock

from litestar import Litestar, Response, Router, get
from litestar.datastructures import State
from litestar.di import Provide

from ...api import Listing, Store
from . import news, openapi, pages, problems, reads, stream, writes
from .requests import AnyRequest, open_game, store_of

ONE_GAME = "/api/games/{game:str}"


@get("/api/games", sync_to_thread=True, responses=openapi.failures())
def games(request: AnyRequest) -> Listing:
    """The stored games."""
    return store_of(request).games()


def _problem(_: AnyRequest, error: Exception) -> Response[problems.Problem]:
    problem = problems.problem_of(error)
    headers = dict(getattr(error, "headers", None) or {})
    if problem.status == HTTPStatus.UNAUTHORIZED:
        headers["www-authenticate"] = "Bearer"
    return Response(
        problem, media_type=problems.MEDIA_TYPE, status_code=problem.status, headers=headers
    )


def create_app(store: Store, stopping: Callable[[], bool]) -> Litestar:
    """`stopping` tells open streams when to end, so that a shutdown needn't wait for them."""
    of_a_game = Router(
        ONE_GAME,
        route_handlers=[*reads.ROUTES, stream.stream, writes.seat, writes.preview, writes.act],
        dependencies={"opened": Provide(open_game, sync_to_thread=True)},
    )
    browsing = Router("/", route_handlers=[*pages.ROUTES, news.news], include_in_schema=False)
    shared = {
        "store": store,
        "stopping": stopping,
        "queues": defaultdict(Lock),
        "bulletins": news.Bulletins(store),
    }
    return Litestar(
        [games, of_a_game, browsing],
        state=State(shared),
        exception_handlers={Exception: _problem},
        request_max_body_size=writes.MAX_BODY,
        openapi_config=openapi.CONFIG,
        plugins=[openapi.Tuples()],
        logging_config=None,
        debug=False,
    )
