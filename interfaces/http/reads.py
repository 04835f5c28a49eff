"""The routes that read a game. Their types make both the checks and the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated, TypeVar

import anyio
from litestar import Response, get
from litestar.openapi.spec import (
    Example,
    OpenAPIMediaType,
    OpenAPIResponse,
    OpenAPIType,
    Operation,
    Schema,
)
from litestar.params import FromQuery, QueryParameter
from msgspec import Meta, Struct

from ...api import (
    Audit,
    Blame,
    Board,
    Diff,
    Format,
    Game,
    Impact,
    LoggedAction,
    Options,
    Record,
    Reigns,
    RoyalHandHistory,
    Rulebook,
)
from .openapi import ETAG, failures
from .requests import Opened

MAX_PAGE = 1_000
MAX_NUMBER = 10**9
EXPORT_TYPES = {"jsonl": "application/x-ndjson", "html": "text/html", "csv": "text/csv"}
Answer = TypeVar("Answer")

_text = partial(QueryParameter, min_length=1, max_length=500)
_point = partial(
    _text,
    max_length=100,
    description="An action's number, round:N, turn:ROUND:NAME, event:N or a time.",
    examples=[Example(value="4"), Example(value="round:1")],
)
At = Annotated[str | None, _point()]
Word = Annotated[str | None, _text()]
After = Annotated[int, QueryParameter(ge=0, le=MAX_NUMBER)]
Limit = Annotated[int, QueryParameter(ge=1, le=MAX_PAGE)]
Words = FromQuery[list[Annotated[str, Meta(min_length=1, max_length=500)]] | None]
Numbers = FromQuery[list[Annotated[int, Meta(ge=0, le=MAX_NUMBER)]] | None]
Fact = Annotated[str, _text(examples=[Example(value="square.22")])]
Targets = Annotated[
    str | None, _text(description="Numbers, ranges or @labels.", examples=[Example(value="4")])
]
Ruling = Annotated[str | None, _text(description="A whole ruling, in place of `action`.")]
RuleName = Annotated[str | None, _text(description="A rule, a family of them, or a setting.")]
Amendment = Annotated[str | None, _text(description="VERB ARGUMENTS")]


class ActionPage(Struct, frozen=True):
    """A page of actions. `next` is the `after` of the next page, or null on the last."""

    actions: list[LoggedAction]
    next: int | None


class EventPage(Struct, frozen=True):
    """A page of events. `next` is the `after` of the next page, or null on the last."""

    events: list[Record]
    next: int | None


def _with_warnings(game: Game, answer: Answer) -> Response[Answer]:
    """The reply, with any warnings in a header."""
    warning = "; ".join(game.warnings)
    return Response(answer, headers={"boardgamia-warning": warning} if warning else {})


def _with_etag(game: Game, ask: Callable[[int | str], Answer], at: str | None) -> Response[Answer]:
    if at is not None:
        return _with_warnings(game, ask(at))
    now = game.actions  # Once, so that the tag is of this very answer.
    return Response(ask(now), headers={"etag": f'"{now}"'})


@get("/state", sync_to_thread=True, response_headers=[ETAG], responses=failures(400, 404))
def state(opened: Opened, at: At = None) -> Response[Board]:
    """Every fact at a point, as `show --json`."""
    return _with_etag(opened, opened.show, at)


@get("/legal", sync_to_thread=True, response_headers=[ETAG], responses=failures(400, 404))
def legal(opened: Opened, at: At = None, meeple: Word = None) -> Response[Options]:
    """What the Current Meeple may do next, or one who is waiting, as `legal --json`."""
    if meeple is not None:  # It depends on the time of day too, so it has no tag.
        return _with_warnings(opened, opened.legal(at, meeple=meeple))
    return _with_etag(opened, opened.legal, at)


@get("/rules", sync_to_thread=True, responses=failures(400, 404))
def rules(opened: Opened, at: At = None, name: RuleName = None) -> Response[Rulebook]:
    """The settings and amendments in force at a point, as `rules --game --json`."""
    return _with_warnings(opened, opened.rules(name, at))


# Not `sync_to_thread`, which Litestar applies twice where a path has a second method.
@get("/actions", responses=failures(400, 404))
async def actions(
    opened: Opened,
    after: After = 0,
    limit: Limit = 100,
    meeple: Words = None,
    round: Numbers = None,
    verb: Words = None,
    by: Words = None,
    note: Word = None,
    start: Annotated[str | None, _point(name="from")] = None,
    to: At = None,
) -> Response[ActionPage]:
    """A page of actions, as `log --json`."""
    wanted = partial(opened.log, meeple=meeple, round=round, verb=verb, by=by, note=note)
    ask = partial(wanted, start=start, end=to, after=after, limit=limit + 1)
    found = (await anyio.to_thread.run_sync(ask)).actions
    page = found[:limit]
    return _with_warnings(opened, ActionPage(page, page[-1].action if len(found) > limit else None))


@get("/events", sync_to_thread=True, responses=failures(400, 404))
def events(opened: Opened, after: After = 0, limit: Limit = 100) -> EventPage:
    """A page of events, as in a jsonl export."""
    found = list(islice(opened.events(after), limit + 1))
    page = found[:limit]
    return EventPage(page, page[-1].event if len(found) > limit else None)


@get("/audit", sync_to_thread=True, responses=failures(400, 404))
def audit(opened: Opened) -> Audit:
    """Every foul, as `audit --json`."""
    return opened.audit()


@get("/blame", sync_to_thread=True, responses=failures(400, 404))
def blame(opened: Opened, fact: Fact) -> Blame:
    """Every action that changed a fact, as `blame --json`."""
    return opened.blame(fact)


@get("/diff", sync_to_thread=True, responses=failures(400, 404))
def diff(
    opened: Opened, start: Annotated[str, _point(name="from")], to: At = None
) -> Response[Diff]:
    """What changed between two points, as `diff --json`."""
    return _with_warnings(opened, opened.diff(start, to))


@get("/impact", sync_to_thread=True, responses=failures(400, 404, 409))
def impact(
    opened: Opened, action: Targets = None, amend: Amendment = None, ruling: Ruling = None
) -> Response[Impact]:
    """What a revert, an amendment or any other ruling would do, as `impact --json`."""
    targets = () if action is None else (action,)
    return _with_warnings(opened, opened.impact(*targets, amend=amend, ruling=ruling))


@get("/remedies", sync_to_thread=True, responses=failures(400, 404))
def remedies(opened: Opened, action: After) -> dict[str, str]:
    """The verb of each ruling that an action can take, with a line to start from."""
    return opened.remedies(action)


@get("/royal-hand", sync_to_thread=True, responses=failures(400, 404))
def royal_hand(opened: Opened) -> RoyalHandHistory:
    """The Royal Hand's history, as `royal-hand --json`."""
    return opened.royal_hand()


@get("/reigns", sync_to_thread=True, responses=failures(400, 404))
def reigns(opened: Opened) -> Reigns:
    """Who was Royal of each Island, and when, as `reigns --json`."""
    return opened.reigns()


@dataclass
class _InEveryFormat(Operation):
    """Describes a reply of several media types, where Litestar would describe one."""

    def __post_init__(self) -> None:
        text = OpenAPIMediaType(Schema(type=OpenAPIType.STRING))
        content = dict.fromkeys(("text/plain", *EXPORT_TYPES.values()), text)
        self.responses = {**(self.responses or {}), "200": OpenAPIResponse("OK", content=content)}


@get("/export", sync_to_thread=True, operation_class=_InEveryFormat, responses=failures(400, 404))
def export(
    opened: Opened, at: At = None, format: FromQuery[Format] = "transcript"
) -> Response[bytes]:
    """The game in a format, as `export`."""
    text = "".join(opened.export(format, at))
    return Response(text.encode(), media_type=EXPORT_TYPES.get(format, "text/plain"))


ROUTES = [
    state, legal, rules, actions, events, audit, blame, diff, impact, remedies, royal_hand, reigns,
    export,
]  # fmt: skip
