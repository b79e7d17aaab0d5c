"""What drf-spectacular cannot work out by itself. Importing this module registers it."""

from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction


class PlayerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.PlayerAuthentication"
    name = "session"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "cookie",
            "name": settings.SESSION_COOKIE_NAME,
            "description": (
                "Set by signing in, or by a visitor's first write, which makes a guest. Every "
                "write must also send the `csrftoken` cookie, which `GET /` sets, as "
                "`X-CSRFToken`. A request that repeats an answer's `X-Player-Id` acts for that "
                "player or gets 409."
            ),
        }


class ClosedPreferences(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.serializers.PreferencesSerializer"

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        schema: dict[str, Any] = super().map_serializer(auto_schema, direction)
        if direction == "request":
            # Preferences are only ever sent in a PATCH, which may hold any part of them.
            schema.pop("required", None)
        return schema | {"additionalProperties": False}
