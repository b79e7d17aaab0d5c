"""Serves static files from memory, on the event loop.

Django answers the first request for a file, so the file is compressed once and has the headers
that the middleware gives it. Its address holds a version, so that answer never goes out of date.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from django.conf import settings

from shakaserver.http.wsgi_bridge import Event, Receive, Send

Application = Callable[[Event, Receive, Send], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    etag: bytes

    def is_known_to(self, request_headers: dict[bytes, bytes]) -> bool:
        if (etags := request_headers.get(b"if-none-match")) is not None:
            return etags == b"*" or self.etag in etags
        return (b"last-modified", request_headers.get(b"if-modified-since")) in self.headers


class StaticCache:
    """It keeps only files that exist, and none under `DEBUG`, where they change."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._prefix = str(settings.STATIC_URL)
        # Tasks are kept rather than answers, so that a crowd's first requests share one.
        self._answers: dict[tuple[str, str, bool], asyncio.Task[Answer]] = {}

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_file = scope["path"].startswith(self._prefix) and scope["method"] in ("GET", "HEAD")
        if is_file and b"range" not in headers and not settings.DEBUG:
            answer = await self._answer(scope, b"gzip" in headers.get(b"accept-encoding", b""))
            if answer.status == 200:
                status = 304 if answer.is_known_to(headers) else 200
                body = answer.body if status == 200 and scope["method"] == "GET" else b""
                head = answer.headers if status == 200 else _without_content(answer.headers)
                await send({"type": "http.response.start", "status": status, "headers": head})
                await send({"type": "http.response.body", "body": body})
                return
        await self._application(scope, receive, send)

    async def _answer(self, scope: Event, gzip: bool) -> Answer:
        key = scope["path"], scope["scheme"], gzip
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._ask_django(scope, key))
        return await asyncio.shield(self._answers[key])

    async def _ask_django(self, scope: Event, key: tuple[str, str, bool]) -> Answer:
        """The request has none of its sender's headers, since everyone will get its answer."""
        events: list[Event] = []
        incoming = asyncio.Queue[Event]()
        incoming.put_nowait({"type": "http.request"})

        async def send(event: Event) -> None:
            events.append(event)

        headers = [(b"accept-encoding", b"gzip")] if key[2] else []
        await self._application(scope | {"method": "GET", "headers": headers}, incoming.get, send)
        head, *parts = events
        if head["status"] != 200:
            del self._answers[key]
        body = b"".join(part.get("body", b"") for part in parts)
        kept = dict(head["headers"]) | {b"content-length": b"%d" % len(body)}
        etag = kept.get(b"etag", b'""').removeprefix(b"W/")
        return Answer(head["status"], list(kept.items()), body, etag)


def _without_content(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [(name, value) for name, value in headers if not name.startswith(b"content-")]
