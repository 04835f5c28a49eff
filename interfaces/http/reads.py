"""The routes that read a game. Their types make both the checks and the OpenAPI document."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, field

from ...projections.audit import Audit
from ...projections.board import Board
from ...projections.changes import Blame, Diff
from ...projections.journal import LoggedAction
from ...projections.royal_hand import RoyalHandHistory
from ...referee.exports import Format
from ...referee.game import Game
from ...referee.impact import Impact
from ...referee.options import Options
from ...referee.storage.records import Record

MAX_PAGE = 1_000
Number = Annotated[int, Meta(ge=0, le=10**9)]
Limit = Annotated[int, Meta(ge=1, le=MAX_PAGE)]
Text = Annotated[str, Meta(min_length=1, max_length=500)]
Point = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=100,
        description="An action's number, round:N, event:N or a time.",
        examples=["4", "round:1"],
    ),
]
Read = TypeVar("Read", bound=Callable[..., Any])

READS: dict[str, Callable[[Game, Any], Any]] = {}


def read(name: str) -> Callable[[Read], Read]:
    def register(function: Read) -> Read:
        READS[name] = function
        return function

    return register


class Query(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class At(Query, frozen=True):
    at: Point | None = None


class Page(Query, frozen=True):
    after: Number = 0
    limit: Limit = 100


class ActionFilter(Page, frozen=True):
    meeple: tuple[Text, ...] = ()
    round: tuple[Number, ...] = ()
    verb: tuple[Text, ...] = ()


class Span(Query, frozen=True):
    start: Point = field(name="from")
    to: Point | None = None


class Fact(Query, frozen=True):
    fact: Annotated[Text, Meta(examples=["square.22"])]


class Targets(Query, frozen=True):
    action: Annotated[Text, Meta(description="Numbers, ranges or @labels.", examples=["4"])]
    amend: Annotated[Text, Meta(description="VERB ARGUMENTS")] | None = None


class Export(At, frozen=True):
    format: Format = "transcript"


class Following(Query, frozen=True):
    after: Annotated[
        Number, Meta(description="The last event seen; Last-Event-ID overrides it.")
    ] = 0
    follow: Annotated[bool, Meta(description="If false, end once caught up.")] = True


class ActionPage(Struct, frozen=True):
    """`next` is the `after` of the next page, or null on the last."""

    actions: list[LoggedAction]
    next: int | None


class EventPage(Struct, frozen=True):
    """`next` is the `after` of the next page, or null on the last."""

    events: list[Record]
    next: int | None


@read("state")
def state(game: Game, query: At) -> Board:
    """Every fact at a point, as `show --json`."""
    return game.show(query.at)


@read("legal")
def legal(game: Game, query: At) -> Options:
    """What the Current Meeple may do next, as `legal --json`."""
    return game.legal(query.at)


@read("actions")
def actions(game: Game, query: ActionFilter) -> ActionPage:
    """A page of actions, as `log --json`."""
    found = game.log(
        meeple=query.meeple or None,
        round=query.round or None,
        verb=query.verb or None,
        after=query.after,
        limit=query.limit + 1,
    ).actions
    page = found[: query.limit]
    return ActionPage(page, page[-1].action if len(found) > query.limit else None)


@read("events")
def events(game: Game, query: Page) -> EventPage:
    """A page of events, as in a jsonl export."""
    found = list(islice(game.events(query.after), query.limit + 1))
    page = found[: query.limit]
    return EventPage(page, page[-1].event if len(found) > query.limit else None)


@read("audit")
def audit(game: Game, query: Query) -> Audit:
    """Every foul, as `audit --json`."""
    return game.audit()


@read("blame")
def blame(game: Game, query: Fact) -> Blame:
    """Every action that changed a fact, as `blame --json`."""
    return game.blame(query.fact)


@read("diff")
def diff(game: Game, query: Span) -> Diff:
    """What changed between two points, as `diff --json`."""
    return game.diff(query.start, query.to)


@read("impact")
def impact(game: Game, query: Targets) -> Impact:
    """What a revert or an amendment would do, as `impact --json`."""
    return game.impact(query.action, amend=query.amend)


@read("royal-hand")
def royal_hand(game: Game, query: Query) -> RoyalHandHistory:
    """The Royal Hand's history, as `royal-hand --json`."""
    return game.royal_hand()
