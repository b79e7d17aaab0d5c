"""What any socket needs, whatever it carries."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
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


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    # By default every socket would share one thread, and wait on any one board's lock.
    return await database_sync_to_async(function, thread_sensitive=False)(*args)


def error_frame(error: Exception) -> Frame:
    """Word a refusal as the API would. Any other error is a bug, and is raised again."""
    if (refusal := as_refusal(error)) is None:
        raise error
    return {"type": "error", "ref": None, "status": refusal.status_code, **body_of(refusal)}


class SturdyConsumer(AsyncWebsocketConsumer):
    """It may send from several tasks, and closes quietly when Redis or the database is down."""

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self._accepted = False
        self._subscribed: set[str] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except (RedisError, DatabaseError) as error:
            logger.warning("A socket was turned away during an outage: %s", error)
            if not self._accepted:
                # A close before the handshake would reach the client as 403, which means never.
                await self.accept()
            await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
        finally:
            self.is_open = False
            await self.clean_up()

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        self._accepted = True
        await super().accept(*args, **kwargs)

    async def clean_up(self) -> None:
        """Unlike `disconnect`, this runs however the socket ends."""
        await self.subscribe(set())

    async def dispatch(self, message: Event) -> None:
        """Channels would visit the database thread before each message, halving throughput."""
        await getattr(self, get_handler_name(message))(message)

    async def subscribe(self, groups: set[str]) -> bool:
        """Listen to just these groups, and say whether any of them is new."""
        new, old = groups - self._subscribed, self._subscribed - groups
        self._subscribed = groups
        for group in old:
            with suppress(RedisError):
                await self.channel_layer.group_discard(group, self.channel_name)
        for group in new:
            await self.channel_layer.group_add(group, self.channel_name)
        return bool(new)

    async def send_frame(self, frame: Frame) -> None:
        # The client may have gone, and the news of it not yet arrived.
        if self.is_open:
            with suppress(OSError):
                await self.send(json.dumps(frame, separators=(",", ":")))

    async def refuse_for_good(self, refusal: Exception) -> None:
        frame = error_frame(refusal)
        await self.send_frame(frame)
        await self.hang_up(REFUSED + frame["status"])

    async def hang_up(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            with suppress(OSError):
                await self.close(code)
