"""The server as a process, and what stands before every route."""

import logging
import socket
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import msgspec
import uvicorn

from ..domain.errors import MalformedError
from ..notation.text import inert
from ..referee.store import Store
from ..store.keys import SECRET
from . import problems
from .app import create_app

_ALWAYS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"no-referrer"),
]


class Porch:
    """Counts open streams, adds our headers, and logs a request without its query or its key."""

    def __init__(self, app: Callable[..., Any], max_streams: int) -> None:
        self._app = app
        self._room = max_streams

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]

        async def sending(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_ALWAYS]
                shown = inert(SECRET.sub("***", path)[:200])
                problems.log.info("%s %s %s", scope["method"], shown, int(message["status"]))
            await send(message)

        parts = [part for part in path.split("/") if part]
        streams = int(len(parts) == 4 and parts[-1] == "stream")
        if streams > self._room:
            await _turn_away(sending)
            return
        self._room -= streams
        try:
            await self._app(scope, receive, sending)
        finally:
            self._room += streams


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
    app = Porch(create_app(store, lambda: server.should_exit), max_streams)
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
