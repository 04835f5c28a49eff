"""The OpenAPI document, made by msgspec from the very types that it encodes and checks."""

from http import HTTPStatus
from typing import Any, get_type_hints

import msgspec

from ...referee.live import Receipt
from ...referee.store import GAME_NAME, Listing
from . import problems, reads, writes

GAME = "/api/games/{game}"
TAGGED = ("state", "legal")
EXPORT_TYPES = {"jsonl": "application/x-ndjson", "html": "text/html", "csv": "text/csv"}
FAILURES = {
    400: "Malformed input.",
    401: "No key, or one that is unknown or revoked.",
    403: "The key may not do this.",
    404: "No such game.",
    409: "The rules refuse it: see `rules` and `falls`.",
    412: "The game has moved on from If-Match.",
    413: f"The body is over {writes.MAX_BODY} bytes.",
    429: "Too many streams are open.",
    503: "The database failed or is busy.",
}
_ETAG = {
    "ETag": {"description": "The count of actions, for If-Match.", "schema": {"type": "string"}}
}
_REFERENCE = "#/components/schemas/{name}"

Json = dict[str, Any]


def _parameter(name: str, place: str, schema: Json, required: bool = False) -> Json:
    return {"name": name, "in": place, "required": required, "schema": schema}


def _header(name: str, pattern: str, description: str) -> Json:
    return _parameter(
        name, "header", {"type": "string", "pattern": pattern, "description": description}
    )


def _query(kind: type[reads.Query]) -> list[Json]:
    """A parameter that may be None is one that may be left out."""
    (shape,) = msgspec.json.schema_components([kind])[1].values()
    return [
        _parameter(name, "query", schema.get("anyOf", [schema])[0], name in shape["required"])
        for name, schema in shape["properties"].items()
    ]


def document() -> Json:
    hints = {name: get_type_hints(answer) for name, answer in reads.READS.items()}
    kinds: list[type] = [Listing, Receipt, writes.Seat, writes.Submission, problems.Problem]
    kinds += [hint["return"] for hint in hints.values()]
    references, components = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
    schema_of = dict(zip(kinds, references, strict=True))

    def json(kind: type) -> Json:
        return {"application/json": {"schema": schema_of[kind]}}

    def operation(id: str, summary: str, content: Json, failures: list[int], **more: Any) -> Json:
        problem = {problems.MEDIA_TYPE: {"schema": schema_of[problems.Problem]}}
        responses = {"200": {"description": HTTPStatus.OK.phrase, "content": content}}
        for status in (*failures, 503):
            responses[str(status)] = {"description": FAILURES[status], "content": problem}
        return {"operationId": id, "summary": summary, "responses": responses, **more}

    of_a_game: dict[str, Json] = {}
    for name, hint in hints.items():
        summary, failures = reads.READS[name].__doc__ or "", [400, 404, *[409] * (name == "impact")]
        get = operation(
            name, summary, json(hint["return"]), failures, parameters=_query(hint["query"])
        )
        if name in TAGGED:
            get["responses"]["200"]["headers"] = _ETAG
        of_a_game[name] = {"get": get}

    text = {"schema": {"type": "string"}}
    exports = dict.fromkeys(("text/plain", *EXPORT_TYPES.values()), text)
    summary, parameters = "The game in a format, as `export`.", _query(reads.Export)
    of_a_game["export"] = {
        "get": operation("export", summary, exports, [400, 404], parameters=parameters)
    }

    summary = "Server-sent events: `id` is the event's number, and `data` its Record."
    parameters = [
        *_query(reads.Following),
        _header("Last-Event-ID", "^[0-9]{1,9}$", "Resume after it."),
    ]
    events: Json = {"text/event-stream": {}}
    of_a_game["stream"] = {
        "get": operation("stream", summary, events, [400, 404, 429], parameters=parameters)
    }

    keyed: Json = {"security": [{"key": []}]}
    of_a_game["seat"] = {
        "get": operation("seat", "Whose this key is.", json(writes.Seat), [401, 403, 404], **keyed)
    }
    act = operation(
        "act",
        "Take one action, as `do --json`.",
        json(Receipt),
        [400, 401, 403, 404, 409, 412, 413],
        requestBody={"required": True, "content": json(writes.Submission)},
        parameters=[
            _header("If-Match", writes.IF_MATCH, "Only if the game is at one of these ETags."),
            _header(
                "Idempotency-Key", writes.IDEMPOTENCY_KEY, "A retry with it stores nothing more."
            ),
        ],
        **keyed,
    )
    for status, meaning in (
        ("200", "Stored before, under this Idempotency-Key."),
        ("201", "Stored."),
    ):
        act["responses"][status] = {
            "description": meaning,
            "content": json(Receipt),
            "headers": _ETAG,
        }
    of_a_game["actions"]["post"] = act

    game = _parameter("game", "path", {"type": "string", "pattern": f"^{GAME_NAME.pattern}$"}, True)
    return {
        "openapi": "3.1.0",
        "info": {"title": "boardgamia", "version": "1"},
        "paths": {
            "/api/games": {"get": operation("games", "The stored games.", json(Listing), [])},
            **{
                f"{GAME}/{name}": {"parameters": [game], **item} for name, item in of_a_game.items()
            },
        },
        "components": {
            "schemas": components,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
