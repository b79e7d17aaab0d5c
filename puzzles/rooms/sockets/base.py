"""What any socket needs, whatever it carries."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from redis import RedisError

from puzzles.rooms.sockets.frames import Frame
from shakaserver.lib.api_errors import as_refusal, body_of

logger = logging.getLogger(__name__)
T = TypeVar("T")
Event = dict[str, Any]

TRY_AGAIN_LATER = 1013
REFUSED = 4000
"""A close code is this plus the HTTP status of the refusal."""
LONGEST_BACKLOG = 1000
"""A client that falls this many frames behind is cut off, and catches up when it reconnects."""


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    # By default every socket would share one thread, and wait on any one board's lock.
    return await database_sync_to_async(function, thread_sensitive=False)(*args)


def error_frame(error: Exception) -> Frame:
    """Word a refusal as the API would. Any other error is a bug, and is raised again."""
    if (refusal := as_refusal(error)) is None:
        raise error
    return {"type": "error", "ref": None, "status": refusal.status_code, **body_of(refusal)}


def encode(frame: Frame) -> str:
    return json.dumps(frame, separators=(",", ":"))


class SturdyConsumer(AsyncWebsocketConsumer):
    """It closes quietly when Redis or the database is down, and sending to it never waits.

    It has no channel of its own. Its frames and its close code queue in an outbox, so a slow
    client holds up nobody who shares its events.
    """

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self._outbox = asyncio.Queue[str | int]()
        self._writer: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would make a task and visit the database thread for each message."""
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        except (RedisError, DatabaseError) as error:
            logger.warning("A socket was turned away during an outage: %s", error)
            if self._writer is None:
                # A close before the handshake would reach the client as 403, which means never.
                await super().accept()
            await self.close(TRY_AGAIN_LATER)
        finally:
            self.is_open = False
            if self._writer:
                self._writer.cancel()
            await self.clean_up()

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept(*args, **kwargs)
        self._writer = asyncio.create_task(self._write())

    async def clean_up(self) -> None:
        """Unlike `disconnect`, this runs however the socket ends."""

    def send_frame(self, frame: Frame) -> None:
        self.send_text(encode(frame))

    def send_text(self, text: str) -> None:
        if self._outbox.qsize() >= LONGEST_BACKLOG:
            self.hang_up(TRY_AGAIN_LATER)
        if self.is_open:
            self._outbox.put_nowait(text)

    def refuse_for_good(self, refusal: Exception) -> None:
        frame = error_frame(refusal)
        self.send_frame(frame)
        self.hang_up(REFUSED + frame["status"])

    def hang_up(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            self._outbox.put_nowait(code)

    async def _write(self) -> None:
        # The client may have gone, and the news of it not yet arrived.
        with suppress(OSError):
            while isinstance(item := await self._outbox.get(), str):
                await self.send(item)
            await self.close(item)
