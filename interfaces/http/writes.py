"""The routes that need a key: whose it is, and trying or taking one action."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from threading import Lock
from typing import Annotated, Any

import anyio
import msgspec
from litestar import Request, Response, get, post
from litestar.exceptions import HTTPException
from litestar.handlers import BaseRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import HeaderParameter, JSONBody
from msgspec import Meta, Struct

from ...api import Keyholder, MalformedError, Preview, Receipt, Seat, StaleError
from .openapi import ETAG, KEYED, failures
from .requests import AnyRequest, Connection, GameName, check_query, store_of

MAX_LINE_BODY = 16 * 1024
MAX_BODY = 192 * 1024  # The longest amendment, with every character escaped.
MAX_TAGS = 100
IDEMPOTENCY_KEY = r'^(?:"([!-~]{1,120})"|(?!""$)[!-~]{1,120})$'
_TAG = r'(?:(?:W/)?"[0-9]{1,9}"|[0-9]{1,9})'
IF_MATCH = rf"^(?:\*|{_TAG}(?:[ \t]*,[ \t,]*{_TAG}){{0,{MAX_TAGS - 1}}})$"

IfMatch = Annotated[
    str | None,
    HeaderParameter(
        name="If-Match",
        description="Only if the game is at one of these ETags.",
        schema_extra={"pattern": IF_MATCH},
    ),
]
Retry = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        description="A retry with it stores nothing more.",
        schema_extra={"pattern": IDEMPOTENCY_KEY},
    ),
]
REPEATED = ResponseSpec(
    Receipt, generate_examples=False, description="Stored before, under this Idempotency-Key."
)


class Submission(Struct, frozen=True, forbid_unknown_fields=True):
    """One line of a transcript. `force` stores what would be refused.

    That is a foul, a ruling that makes others fall, or an amendment with a slip.
    A bare `enact` is followed by the amendment's text, between two lines of three backticks.
    """

    line: Annotated[str, Meta(min_length=1, examples=["Ann: move small sprint 2"])]
    force: bool = False


class _StrictRequest(Request[Any, Any, Any]):
    """A request whose JSON is read strictly: Litestar would take `"force": "1"` for true."""

    async def json(self) -> Submission:
        body = await self.body()
        if len(body) > MAX_LINE_BODY and b"```" not in body:
            detail = f"a body holds at most {MAX_LINE_BODY:,} bytes, unless it is an amendment's"
            raise HTTPException(status_code=HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail=detail)
        try:
            return msgspec.json.decode(body, type=Submission)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise MalformedError(f'the body must be JSON, as {{"line": "..."}}: {error}') from None


def _require_key(connection: Connection, _: BaseRouteHandler) -> None:
    """Refuse a request without a valid key, before its body is read."""
    scheme, _space, secret = connection.headers.get("authorization", "").partition(" ")
    store, game = store_of(connection), connection.path_params["game"]
    holder = store.keyholder(game, secret.strip()) if scheme.lower() == "bearer" else None
    if holder is None:
        detail = "this needs `Authorization: Bearer KEY`, with a key that isn't revoked"
        raise HTTPException(status_code=HTTPStatus.UNAUTHORIZED, detail=detail)
    connection.state.holder = holder


@get(
    "/seat",
    sync_to_thread=True,
    guards=[_require_key],
    security=KEYED,
    responses=failures(401, 403, 404),
)
def seat(request: AnyRequest, game: GameName) -> Seat:
    """Whose this key is, and what they may do now."""
    holder: Keyholder = request.state.holder
    return holder.seat()


@post(
    "/actions",
    guards=[_require_key],
    security=KEYED,
    request_class=_StrictRequest,
    response_description="Stored.",
    response_headers=[ETAG],
    responses={200: REPEATED, **failures(400, 401, 403, 404, 409, 412, 413)},
)
async def act(
    request: AnyRequest,
    game: GameName,
    data: JSONBody[Submission],
    if_match: IfMatch = None,
    retry: Retry = None,
) -> Response[Receipt]:
    """Take one action, as `do --json`."""
    check_query(request)
    # A list of tags may come as several headers, of which `if_match` is only the first.
    counts = _expected("*" if if_match is None else ", ".join(request.headers.getall("if-match")))
    holder, queue = request.state.holder, request.app.state.queues[game]
    receipt = await anyio.to_thread.run_sync(_take, holder, queue, data, counts, retry)
    status = HTTPStatus.OK if receipt.repeated else HTTPStatus.CREATED
    return Response(receipt, status_code=status, headers={"etag": f'"{receipt.action}"'})


@post(
    "/preview",
    sync_to_thread=True,
    status_code=HTTPStatus.OK,
    guards=[_require_key],
    security=KEYED,
    request_class=_StrictRequest,
    responses=failures(400, 401, 403, 404, 409, 413),
)
def preview(request: AnyRequest, game: GameName, data: JSONBody[Submission]) -> Preview:
    """What a line would do, forced if need be. Nothing is rolled or stored."""
    check_query(request)
    holder: Keyholder = request.state.holder
    return holder.preview(data.line)


def _take(
    holder: Keyholder,
    queue: Lock,
    asked: Submission,
    counts: Sequence[int | None],
    retry: str | None,
) -> Receipt:
    key = None if retry is None else _retry_key(holder, retry)
    do = partial(holder.do, asked.line, force=asked.force, key=key)
    # The database is what makes a race safe. The queue only spares our own threads from racing.
    with queue:
        for count in counts[:-1]:  # Lowest first, since a game only grows.
            with suppress(StaleError):
                return do(expect=count)
        return do(expect=counts[-1])


def _retry_key(holder: Keyholder, header: str) -> str:
    found = re.fullmatch(IDEMPOTENCY_KEY, header)
    if found is None:
        raise MalformedError("Idempotency-Key takes 1-120 ASCII characters, without spaces")
    # A database may hold a key with its quotes, and a retry must find that too.
    if found[1] is None or holder.has_used(header):
        return header
    return re.sub(r'\\(["\\])', r"\1", found[1])


def _expected(header: str) -> Sequence[int | None]:
    """The counts of actions that If-Match allows, lowest first. None allows any."""
    if not re.fullmatch(IF_MATCH, header.strip(" \t,")):
        raise MalformedError(
            f'If-Match takes up to {MAX_TAGS} ETags, each a count of actions, as "41" or "41", "42"'
        )
    counts = sorted({int(count) for count in re.findall("[0-9]+", header)})
    return counts or [None]
