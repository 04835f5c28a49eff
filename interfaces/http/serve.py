"""The server: the routes put together on Litestar, the middleware, and the process."""

import logging
import socket
from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus
from threading import Lock
from typing import Any
from urllib.parse import parse_qs

import msgspec
import uvicorn
from litestar import Litestar, Response, Router, get
from litestar.datastructures import State
from litestar.di import Provide

from ...api import Listing, MalformedError, Store, hide_keys, inert
from . import openapi, pages, problems, reads, stream, writes
from .requests import AnyRequest, open_game, store_of

ONE_GAME = "/api/games/{game:str}"
_ALWAYS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"no-referrer"),
]
_OPTIONS_REPLY = ("OPTIONS", HTTPStatus.NO_CONTENT)


@get("/api/games", sync_to_thread=True, responses=openapi.failures())
def games(request: AnyRequest) -> Listing:
    """The stored games."""
    return store_of(request).games()


def _error_reply(_: AnyRequest, error: Exception) -> Response[problems.Problem]:
    problem = problems.problem_of(error)
    headers = dict(getattr(error, "headers", None) or {})
    if problem.status == HTTPStatus.UNAUTHORIZED:
        headers["www-authenticate"] = "Bearer"
    return Response(
        problem, media_type=problems.MEDIA_TYPE, status_code=problem.status, headers=headers
    )


def create_app(store: Store, stopping: Callable[[], bool]) -> Litestar:
    """The application. `stopping` tells open streams to end, so that a shutdown needn't wait."""
    of_a_game = Router(
        ONE_GAME,
        route_handlers=[*reads.ROUTES, stream.stream, writes.seat, writes.preview, writes.act],
        dependencies={"opened": Provide(open_game, sync_to_thread=True)},
    )
    browsing = Router("/", route_handlers=[*pages.ROUTES], include_in_schema=False)
    shared = {
        "store": store,
        "stopping": stopping,
        "queues": defaultdict(Lock),
        "news": pages.NewsCache(store),
    }
    return Litestar(
        [games, of_a_game, browsing],
        state=State(shared),
        exception_handlers={Exception: _error_reply},
        request_max_body_size=writes.MAX_BODY,
        openapi_config=openapi.CONFIG,
        plugins=[openapi.Tuples()],
        logging_config=None,
        debug=False,
    )


class Middleware:
    """Counts open streams, answers HEAD as GET, adds our headers, and logs each request.

    A page that waits for news counts as a stream. The log has neither the query nor a key.
    """

    def __init__(self, app: Callable[..., Any], max_streams: int) -> None:
        self._app = app
        self._room = max_streams

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        method, path = scope["method"], scope["path"]
        parts = [part for part in path.split("/") if part]
        route = parts[-1] if len(parts) == 4 else None

        async def sending(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                status = int(message["status"])
                headers = [pair for pair in message["headers"] if pair[0].lower() != b"allow"]
                if status == HTTPStatus.METHOD_NOT_ALLOWED or (method, status) == _OPTIONS_REPLY:
                    headers.append((b"allow", _allowed(route)))
                problems.log.info("%s %s %s", method, inert(hide_keys(path)[:200]), status)
                await send(message | {"headers": [*headers, *_ALWAYS]})
                if method == "HEAD":  # End it here, or a stream would hold the connection.
                    await send({"type": "http.response.body"})
            elif method != "HEAD":
                await send(message)

        if method == "HEAD":
            scope = scope | {"method": "GET"}
        waits = parts[-1:] == ["news"] and "wait" in parse_qs(
            scope["query_string"].decode("latin-1")
        )
        streams = int(route == "stream" or waits)
        if streams > self._room:
            await _turn_away(sending)
            return
        self._room -= streams
        try:
            await self._app(scope, receive, sending)
        finally:
            self._room += streams


def _allowed(route: str | None) -> bytes:
    """The Allow header. Litestar's own lacks our HEAD, and a path's second handler."""
    posted = {"actions": b"GET, HEAD, OPTIONS, POST", "preview": b"OPTIONS, POST"}
    return posted.get(route or "", b"GET, HEAD, OPTIONS")


async def _turn_away(send: Any) -> None:
    problem = problems.problem(HTTPStatus.TOO_MANY_REQUESTS, "too many streams are open")
    headers = [(b"content-type", problems.MEDIA_TYPE.encode()), (b"retry-after", b"5")]
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": msgspec.json.encode(problem)})


def serve(
    store: Store, host: str, port: int, max_streams: int, ready: Callable[[str], None]
) -> None:
    """Serve until stopped. `ready` is given the address once connections are accepted."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise MalformedError(f"can't listen on {host} port {port}: {error.strerror}") from None
    # Connections inherit it. Without it, each reply waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    logging.basicConfig(format="%(asctime)s %(message)s")
    problems.log.setLevel(logging.INFO)
    app = Middleware(create_app(store, lambda: server.should_exit), max_streams)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=10,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    with listener:
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        server.run([listener])
