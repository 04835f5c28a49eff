"""Every error as problem+json (RFC 9457)."""

import logging
from http import HTTPStatus

from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from ... import api

MEDIA_TYPE = "application/problem+json"
STATUSES = {  # Subclasses before their bases.
    api.NotFoundError: HTTPStatus.NOT_FOUND,
    api.MalformedError: HTTPStatus.BAD_REQUEST,
    api.ForbiddenError: HTTPStatus.FORBIDDEN,
    api.RefusedError: HTTPStatus.CONFLICT,
    api.StaleError: HTTPStatus.PRECONDITION_FAILED,
}
log = logging.getLogger("boardgamia")


class Problem(Struct, frozen=True):
    """An error's body. `rules` are those broken; `falls`, the actions that would fall."""

    type: str
    title: str
    status: int
    detail: str
    rules: tuple[str, ...]
    falls: tuple[int, ...]


def problem(status: int, detail: str, refusal: api.RefusedError | None = None) -> Problem:
    rules, falls = (refusal.rules, refusal.falls) if refusal else ((), ())
    return Problem("about:blank", HTTPStatus(status).phrase, int(status), detail, rules, falls)


def problem_of(error: Exception) -> Problem:
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        faults = (f"{fault.get('key', 'the request')}: {fault['message']}" for fault in error.extra)
        return problem(error.status_code, "; ".join(faults))
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail)
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            refusal = error if isinstance(error, api.RefusedError) else None
            return problem(status, str(error), refusal)
    # The rest can name paths and hosts, which are for the operator alone.
    log.error("%r", error)
    if isinstance(error, api.StorageError):
        detail = "the database failed or is busy; try again, with the same Idempotency-Key"
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, detail)
    return problem(HTTPStatus.INTERNAL_SERVER_ERROR, "the server's log has the cause")
