"""What Litestar can't tell from a route's types when it writes the OpenAPI document."""

from typing import Any

from litestar import MediaType
from litestar.datastructures import ResponseHeader
from litestar.openapi import OpenAPIConfig, ResponseSpec
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, OpenAPIType, Schema, SecurityScheme
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition

from .problems import MEDIA_TYPE, Problem

FAILURES = {
    400: "Malformed input.",
    401: "No key, or one that is unknown or revoked.",
    403: "The key may not do this.",
    404: "No such game.",
    409: "The rules refuse it: see `rules` and `falls`.",
    412: "The game has moved on from If-Match.",
    413: "The body is too large.",
    429: "Too many streams are open.",
    503: "The database failed or is busy.",
}
ETAG = ResponseHeader(
    name="ETag",
    value="",
    description="The count of actions, for If-Match.",
    documentation_only=True,
)
KEYED: list[dict[str, list[str]]] = [{"key": []}]
CONFIG = OpenAPIConfig(
    title="boardgamia",
    version="1",
    path="/openapi.json",
    render_plugins=[JsonRenderPlugin(path="/", media_type=MediaType.JSON)],
    use_handler_docstrings=True,
    operation_id_creator=lambda handler, *_: handler.handler_name.replace("_", "-"),
    components=Components(security_schemes={"key": SecurityScheme("http", scheme="bearer")}),
)


class Tuples(OpenAPISchemaPlugin):
    """Describes a bounded `tuple[int, ...]`, whose dots Litestar takes for a second type."""

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        return field_definition.origin is tuple and ... in field_definition.args

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Schema:
        items = schema_creator.for_field_definition(field_definition.inner_types[0])
        return Schema(type=OpenAPIType.ARRAY, items=items)


def failures(*statuses: int) -> dict[int, ResponseSpec]:
    """Those replies, and the 503 that any route may give."""
    return {
        status: ResponseSpec(
            Problem, generate_examples=False, description=FAILURES[status], media_type=MEDIA_TYPE
        )
        for status in (*statuses, 503)
    }
