"""Runs a WSGI application in threads, and does all waiting for the network on the event loop.

A thread gets a whole request and hands back a whole response. So a slow client holds no thread,
and a request crosses between threads twice, where a streaming bridge crosses ten times. A long
download takes a thread for each piece, and none while the client reads it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponseBase, parse_cookie

from shakaserver.http.fair_share import OverShareError, SharedThreads, Shares
from shakaserver.http.session_key import session_key

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

STALLED_READER_SECONDS = 60
# The most that a page may send as it closes. Past this, a body is read in its browser's turn.
SHORT_BODY_BYTES = 64 * 1024
# Requests under these paths are served in the gaps between others.
BACKGROUND_PATHS = ("/api/v1/analysis/",)
# The note on a request from a browser that is over its share: the seconds to wait.
OVER_SHARE = "shaka.over_share"


def body_limit(path: str) -> int:
    return settings.LARGER_BODIES.get(path, settings.MAX_BODY_BYTES)


class _SenderLeftError(Exception):
    pass


class _Body:
    def __init__(self, receive: Receive) -> None:
        self.file = BytesIO()
        self._receive = receive
        self._has_more = True

    async def read_past(self, length: int) -> None:
        while self._has_more and self.file.tell() <= length:
            event = await self._receive()
            if event["type"] == "http.disconnect":
                raise _SenderLeftError
            self.file.write(event.get("body", b""))
            self._has_more = event.get("more_body", False)


class WSGIBridge:
    """Stops reading past a path's limit, and passes on a length by which Django will refuse."""

    def __init__(self, handler: WSGIHandler, threads: int, shares: Shares | None = None) -> None:
        self._handler = handler
        self._threads = SharedThreads(threads, shares)

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        body = _Body(receive)
        with body.file, suppress(_SenderLeftError):
            await self._serve(scope, body, receive, send)

    async def _serve(self, scope: Event, body: _Body, receive: Receive, send: Send) -> None:
        environ: Any = build_environ(cast("Any", scope), cast("Any", body.file))
        declared, limit = int(environ.get("CONTENT_LENGTH", 0)), body_limit(scope["path"])
        if declared <= limit:
            await body.read_past(min(SHORT_BODY_BYTES, limit))

        async def read_the_rest() -> None:
            if declared <= limit:
                await body.read_past(limit)
            if body.file.tell() and not declared:
                environ["CONTENT_LENGTH"] = str(body.file.tell())
            body.file.seek(0)

        browser = session_key(parse_cookie(environ.get("HTTP_COOKIE", "")))
        respond = partial(self._respond, environ)
        background = scope["path"].startswith(BACKGROUND_PATHS)
        try:
            head, content = await self._threads.run(
                browser, respond, background=background, prepare=read_the_rest
            )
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
