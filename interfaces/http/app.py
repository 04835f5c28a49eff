"""The routes, on Litestar."""

from collections.abc import Callable
from functools import cache, lru_cache
from http import HTTPStatus
from typing import Any, TypeVar, get_origin, get_type_hints

import anyio
import msgspec
from litestar import Litestar, Request, Response, get, post
from litestar.handlers import HTTPRouteHandler
from litestar.response import Stream

from ...domain.errors import MalformedError, quote
from ...domain.notation.arguments import number
from ...projections.timeline import Timeline
from ...referee.exports.pages import page
from ...referee.game import Game
from ...referee.points import check_reached
from ...referee.store import Store
from . import problems, reads
from .openapi import EXPORT_TYPES, GAME, TAGGED, document
from .stream import follow
from .writes import MAX_BODY, Desk

AnyRequest = Request[Any, Any, Any]
Reply = Response[bytes]
Asked = TypeVar("Asked", bound=reads.Query)
ONE_GAME = GAME.replace("{game}", "{game:str}")


def _reply(body: bytes, media_type: str, status: int = 200, **headers: str) -> Reply:
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(body, media_type=media_type, status_code=status, headers=named)


def _json(value: object, status: int = 200, **headers: str) -> Reply:
    return _reply(msgspec.json.encode(value), "application/json", status, **headers)


def _problem(_: AnyRequest, error: Exception) -> Reply:
    problem = problems.problem_of(error)
    headers = dict(getattr(error, "headers", None) or {})
    if problem.status == HTTPStatus.UNAUTHORIZED:
        headers["www_authenticate"] = "Bearer"
    return _reply(msgspec.json.encode(problem), problems.MEDIA_TYPE, problem.status, **headers)


@cache
def _repeatable(kind: type[reads.Query]) -> set[str]:
    return {f.encode_name for f in msgspec.structs.fields(kind) if get_origin(f.type) is tuple}


def _query(request: AnyRequest, kind: type[Asked]) -> Asked:
    given: dict[str, object] = {}
    for name, values in request.query_params.dict().items():
        repeatable = name in _repeatable(kind)
        if len(values) > 1 and not repeatable:
            raise MalformedError(f"give the parameter {quote(name)} once")
        given[name] = values if repeatable else values[0]
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise MalformedError(f"in the query: {error}") from None


def _reader(store: Store, name: str, answer: Callable[[Game, Any], Any]) -> HTTPRouteHandler:
    kind = get_type_hints(answer)["query"]

    def reply(request: AnyRequest) -> Reply:
        game, query = store.game(request.path_params["game"]), _query(request, kind)
        if name not in TAGGED or query.at is not None:
            reply = _json(answer(game, query))
            if game.warnings:  # Of a time that the log's stamps contradict.
                reply.headers["boardgamia-warning"] = "; ".join(game.warnings)
            return reply
        now = game.actions  # Once, so that the tag is of this very answer.
        return _json(answer(game, reads.At(str(now))), etag=f'"{now}"')

    # Not `sync_to_thread`, which Litestar applies twice where a path has a second method.
    @get(f"{ONE_GAME}/{name}")
    async def handler(request: AnyRequest) -> Reply:
        return await anyio.to_thread.run_sync(reply, request)

    return handler


def _pages(store: Store) -> list[HTTPRouteHandler]:
    @lru_cache(maxsize=8)  # Every open page asks for it at once, after each action.
    def timeline_at(name: str, actions: int) -> Timeline:
        return page.timeline_of(name, store.game(name)._log.links_until(actions), impacts=False)

    def timeline_now(request: AnyRequest) -> Timeline:
        name = request.path_params["game"]
        return timeline_at(name, store.game(name).actions)

    def listing(status: int) -> Reply:
        lost = status == HTTPStatus.NOT_FOUND
        html = page.render("index", (), games=store.games().games, lost=lost)
        return _reply(html.encode(), "text/html", status)

    @get("/", sync_to_thread=True)
    def index() -> Reply:
        return listing(HTTPStatus.OK)

    @get("/games/{game:str}", sync_to_thread=True)
    def board(request: AnyRequest) -> Reply:
        if request.path_params["game"] not in store:
            return listing(HTTPStatus.NOT_FOUND)
        return _reply(page.live_viewer(timeline_now(request)).encode(), "text/html")

    @get("/games/{game:str}/timeline", sync_to_thread=True)
    def timeline(request: AnyRequest) -> Reply:
        return _json(timeline_now(request))

    return [index, board, timeline]


def _writers(store: Store) -> list[HTTPRouteHandler]:
    desk = Desk(store)

    @get(f"{ONE_GAME}/seat", sync_to_thread=True)
    def seat(request: AnyRequest) -> Reply:
        return _json(desk.seat(request.path_params["game"], request.headers))

    @post(f"{ONE_GAME}/actions")
    async def act(request: AnyRequest) -> Reply:
        headers, in_thread = request.headers, anyio.to_thread.run_sync
        key = await in_thread(desk.key, request.path_params["game"], headers)
        _query(request, reads.Query)
        receipt = await in_thread(desk.take, key, headers, await request.body())
        status = HTTPStatus.OK if receipt.repeated else HTTPStatus.CREATED
        return _json(receipt, status, etag=f'"{receipt.action}"')

    return [seat, act]


def create_app(store: Store, stopping: Callable[[], bool]) -> Litestar:
    """`stopping` tells open streams when to end, so that a shutdown needn't wait for them."""
    described = document()

    @get("/openapi.json", sync_to_thread=False)
    def openapi() -> Reply:
        return _json(described)

    @get("/api/games", sync_to_thread=True)
    def games() -> Reply:
        return _json(store.games())

    @get(f"{ONE_GAME}/export", sync_to_thread=True)
    def export(request: AnyRequest) -> Reply:
        game, query = store.game(request.path_params["game"]), _query(request, reads.Export)
        text = "".join(game.export(query.format, query.at))
        return _reply(text.encode(), EXPORT_TYPES.get(query.format, "text/plain"))

    @get(f"{ONE_GAME}/stream", sync_to_thread=True)
    def stream(request: AnyRequest) -> Stream:
        game, query = store.game(request.path_params["game"]), _query(request, reads.Following)
        after = number(request.headers.get("last-event-id") or str(query.after), "Last-Event-ID")
        check_reached("event", after, game._log.head().event)
        events = follow(game, after, lambda: not query.follow or stopping())
        return Stream(events, media_type="text/event-stream", headers={"x-accel-buffering": "no"})

    readers = [_reader(store, name, answer) for name, answer in reads.READS.items()]
    return Litestar(
        [openapi, games, export, stream, *readers, *_writers(store), *_pages(store)],
        exception_handlers={Exception: _problem},
        request_max_body_size=MAX_BODY,
        openapi_config=None,
        logging_config=None,
        debug=False,
    )
