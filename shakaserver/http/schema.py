"""Adds the error responses to every operation of the OpenAPI schema."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

ERROR = {
    "type": "object",
    "properties": {
        "detail": {"type": "string", "description": "A sentence that names the cause."},
        "code": {"type": "string", "description": "The kind of error, for programs."},
        "errors": {
            "type": "object",
            "additionalProperties": {},
            "description": "Messages by field, when the body or the query was not valid.",
        },
    },
    "required": ["detail", "code"],
}
RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
ANY_METHOD = {
    "400": "The request is not valid.",
    "403": "The caller may not do this, or a write lacks its CSRF token.",
    "404": "There is no such thing, or it is someone else's.",
    "409": "The request does not fit the present state.",
    "410": "The puzzle has been withdrawn.",
    "429": "The caller has sent too many requests.",
    "503": "The service cannot answer just now.",
}
WRITES = {
    "413": "The body is too large.",
    "415": "The body is not JSON.",
}


def add_error_responses(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result.setdefault("components", {}).setdefault("schemas", {})["Error"] = ERROR
    for operations in result["paths"].values():
        for method, operation in operations.items():
            errors = ANY_METHOD if method == "get" else ANY_METHOD | WRITES
            responses = {status: _response(status, text) for status, text in errors.items()}
            operation["responses"] = dict(sorted((responses | operation["responses"]).items()))
    return result


def _response(status: str, description: str) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    headers = {"headers": {"Retry-After": RETRY_AFTER}} if status in ("429", "503") else {}
    return {"description": description, "content": content, **headers}


class KeptSchemaGenerator(SchemaGenerator):
    """Builds the schema once in a process, since that takes as long as a hundred saves."""

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        return _schema()


@cache
def _schema() -> Any:
    generator: Any = SchemaGenerator
    with translation.override(None):
        return generator().get_schema(public=True)
