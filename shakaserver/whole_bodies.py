"""Reads a request's body on the event loop, so that a slow sender holds no thread."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def body_limit(path: str) -> int:
    return settings.LARGER_BODIES.get(path, settings.MAX_BODY_BYTES)


class WholeBodies:
    """Stops reading past a path's limit, and passes on a length by which Django will refuse."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        limit = body_limit(scope["path"])
        body = b"" if declared > limit else await self._read(receive, limit)
        if body is None:
            return

        async def replay() -> Event:
            return {"type": "http.request", "body": body}

        if body and not declared:
            length = (b"content-length", b"%d" % len(body))
            scope = {**scope, "headers": [*scope["headers"], length]}
        await self.application(scope, replay, send)

    async def _read(self, receive: Receive, limit: int) -> bytes | None:
        """The body, or None if the sender left before its end."""
        body = bytearray()
        while len(body) <= limit:
            event = await receive()
            if event["type"] == "http.disconnect":
                return None
            body += event.get("body", b"")
            if not event.get("more_body"):
                break
        return bytes(body)
