"""Channel layers that take live events from any thread."""

import asyncio
import sys
import threading
from typing import Any, cast

import redis
from channels.layers import InMemoryChannelLayer, get_channel_layer
from channels_redis.pubsub import RedisPubSubChannelLayer

from shakaserver.lib.redis_link import TIMEOUT_SECONDS, link_to

Message = dict[str, Any]

SEND_SECONDS = 5


def publish(group: str, message: Message) -> None:
    """Sends to a group from synchronous code. While Redis is down the message is dropped."""
    cast("MemoryLayer | RedisLayer", get_channel_layer()).publish(group, message)


class MemoryLayer(InMemoryChannelLayer):
    """Its queues belong to the event loop of the sockets, so other threads hand sends over."""

    _loop: asyncio.AbstractEventLoop | None = None

    def __init__(self) -> None:
        # A socket leaves its groups when it closes. By default it would be dropped after a day.
        super().__init__(capacity=1000, group_expiry=sys.maxsize)

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._loop = asyncio.get_running_loop()
        return await super().new_channel(prefix)

    async def group_send(self, group: str, message: Message) -> None:
        if self._loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        else:
            self.publish(group, message)

    def publish(self, group: str, message: Message) -> None:
        if self._loop and not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Sends from an event loop of its own, where `async_to_sync` would connect anew each time."""

    def __init__(self, url: str, prefix: str) -> None:
        host = {"address": url, "socket_connect_timeout": TIMEOUT_SECONDS}
        super().__init__(hosts=[host], prefix=prefix)
        self._link = link_to(url)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="events", daemon=True).start()

    def publish(self, group: str, message: Message) -> None:
        if not self._link.is_paused:
            asyncio.run_coroutine_threadsafe(self._send(group, message), self._loop)

    async def _send(self, group: str, message: Message) -> None:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await self.group_send(group, message)
        except (redis.RedisError, TimeoutError) as error:
            self._link.note_failure(error)
