"""Runs a WSGI application in threads, and does all waiting for the network on the event loop.

A thread gets a whole request and hands back a whole response. So a slow client holds no thread,
and a request crosses between threads twice, where a streaming bridge crosses ten times. A long
download takes a thread for each piece, and none while the client reads it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponseBase, parse_cookie

from shakaserver.http.fair_share import OverShareError, SharedThreads
from shakaserver.http.session_key import session_key

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

STALLED_READER_SECONDS = 60
# The note on a request from a browser that is over its share: the seconds to wait.
OVER_SHARE = "shaka.over_share"


def body_limit(path: str) -> int:
    return settings.LARGER_BODIES.get(path, settings.MAX_BODY_BYTES)


class WSGIBridge:
    """Stops reading past a path's limit, and passes on a length by which Django will refuse."""

    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        self._handler = handler
        self._threads = SharedThreads(threads)

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        limit = body_limit(scope["path"])
        body = b"" if declared > limit else await _read_body(receive, limit)
        if body is None:
            return
        environ: Any = build_environ(cast("Any", scope), cast("Any", BytesIO(body)))
        if body and not declared:
            environ["CONTENT_LENGTH"] = str(len(body))
        browser = session_key(parse_cookie(environ.get("HTTP_COOKIE", "")))
        respond = partial(self._respond, environ)
        try:
            head, content = await self._threads.run(browser, respond)
        except OverShareError as refusal:
            environ[OVER_SHARE] = refusal.seconds
            head, content = await self._threads.run(None, respond, patient=True)
        await send(head)
        if isinstance(content, bytes):
            await send({"type": "http.response.body", "body": content})
        else:
            await self._stream(browser, content, receive, send)

    async def _stream(
        self, browser: str | None, response: Any, receive: Receive, send: Send
    ) -> None:
        pieces, has_left = iter(response), asyncio.ensure_future(receive())
        try:
            while not has_left.done():
                piece = await self._threads.run(browser, partial(_next_piece, pieces), patient=True)
                event = {"body": piece or b"", "more_body": piece is not None}
                async with asyncio.timeout(STALLED_READER_SECONDS):
                    await send({"type": "http.response.body", **event})
                if piece is None:
                    return
        except TimeoutError:
            return
        finally:
            has_left.cancel()
            await self._threads.run(None, response.close)

    def _respond(self, environ: dict[str, Any]) -> tuple[Event, bytes | HttpResponseBase]:
        head: Event = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            head["status"] = int(status[:3])
            head["headers"] = [(_encoded(name.lower()), _encoded(text)) for name, text in headers]

        response: Any = self._handler(environ, start_response)
        if response.streaming and not isinstance(response, FileResponse):
            close_old_connections()
            return head, response
        try:
            return head, b"".join(response)
        finally:
            response.close()


def _next_piece(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        close_old_connections()


def _encoded(text: str) -> bytes:
    return text.strip().encode("latin-1")


async def _read_body(receive: Receive, limit: int) -> bytes | None:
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
