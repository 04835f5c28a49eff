"""Server-sent events. They come from the database, so they include what others write."""

from collections.abc import AsyncIterator, Callable
from itertools import islice
from typing import Annotated

import anyio
import msgspec
from litestar import get
from litestar.params import HeaderParameter, QueryParameter
from litestar.response import Stream

from ...api import BoardgamiaError, MalformedError, Record, Store, counted
from .openapi import failures
from .problems import log
from .reads import MAX_PAGE, After
from .requests import AnyRequest, Opened, store_of

POLL = 0.25
POLLS_A_HEARTBEAT = 60  # Keeps a proxy from closing a quiet stream.
EVENT_STREAM = "text/event-stream"

Follow = Annotated[bool, QueryParameter(description="If false, end once caught up.")]
LastSeen = Annotated[
    str | None,
    HeaderParameter(name="Last-Event-ID", pattern="^[0-9]{0,9}$", description="Overrides `after`."),
]


@get("/stream", sync_to_thread=True, media_type=EVENT_STREAM, responses=failures(400, 404, 429))
def stream(
    request: AnyRequest,
    opened: Opened,
    after: After = 0,
    follow: Follow = True,
    seen: LastSeen = None,
) -> Stream:
    """Server-sent events: `id` is the event's number, and `data` its Record."""
    after, last = int(seen or after), opened.head().event
    if after > last:
        raise MalformedError(f"there is no event {after}: the game has {counted(last, 'event')}")
    sent = next(opened.events(after - 1)) if after else None
    store, stopping = store_of(request), request.app.state.stopping
    events = _follow(store, opened.name, sent, lambda: not follow or stopping())
    return Stream(events, media_type=EVENT_STREAM, headers={"x-accel-buffering": "no"})


def _page(store: Store, name: str, sent: Record | None) -> list[Record] | None:
    """The events after `sent`. None if its game is deleted, even if another has its name."""
    if name not in store:
        return None
    records = store.game(name).events(sent.event - 1 if sent else 0)
    if sent and next(records, None) != sent:
        return None
    return list(islice(records, MAX_PAGE))


async def _follow(
    store: Store, name: str, sent: Record | None, done: Callable[[], bool]
) -> AsyncIterator[bytes]:
    """Each event past `sent`, until caught up and `done`, or until the game is gone."""
    yield b"retry: 1000\n\n"
    quiet = 0
    while True:
        try:
            page = await anyio.to_thread.run_sync(_page, store, name, sent)
        except BoardgamiaError as error:
            log.error("%r", error)
            return  # The client comes back with its Last-Event-ID.
        if page:
            yield b"".join(
                b"id: %d\ndata: %b\n\n" % (r.event, msgspec.json.encode(r)) for r in page
            )
            sent, quiet = page[-1], 0
            continue
        if page is None or done():
            return
        await anyio.sleep(POLL)
        quiet += 1
        if quiet % POLLS_A_HEARTBEAT == 0:
            yield b":\n\n"
