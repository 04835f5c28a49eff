"""What the routes take from a request: the store, the game, and a query read strictly."""

from typing import Annotated, Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.di import NamedDependency
from litestar.params import PathParameter, QueryParameter

from ...api import Game, MalformedError, Store

AnyRequest = Request[Any, Any, Any]
Connection = ASGIConnection[Any, Any, Any, Any]
# Described and not enforced: a name that no game can have is a 404, as any other unknown one is.
GameName = Annotated[str, PathParameter(schema_extra={"pattern": f"^{Store.NAME.pattern}$"})]
Opened = NamedDependency[Game]


def store_of(connection: Connection) -> Store:
    store: Store = connection.app.state.store
    return store


def open_game(request: AnyRequest, game: GameName) -> Game:
    opened = store_of(request).game(game)
    check_query(request)
    return opened


def check_query(request: AnyRequest) -> None:
    """Refuse an unknown or repeated parameter, which Litestar would ignore."""
    known = {
        field.kwarg_definition.name or name: field
        for name, field in request.route_handler.parsed_fn_signature.parameters.items()
        if isinstance(field.kwarg_definition, QueryParameter)
    }
    for name, values in request.query_params.dict().items():
        if name not in known:
            takes = ", ".join(known) or "none"
            raise MalformedError(f"unknown parameter {name[:70]!r}; this route takes {takes}")
        if len(values) > 1 and not known[name].is_non_string_sequence:
            raise MalformedError(f"give the parameter {name!r} once")
