"""Channel layers that take live events from any thread."""

import asyncio
import sys
import threading
from queue import SimpleQueue
from typing import Any, cast

from channels.layers import InMemoryChannelLayer, get_channel_layer
from channels_redis.pubsub import RedisPubSubChannelLayer

from shakaserver.lib.redis_link import TIMEOUT_SECONDS, link_to

Message = dict[str, Any]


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
    """Sends to groups from one thread, which takes all that is waiting in one round trip.

    The base class awaits Redis's answer to each event before it sends the next. A busy event loop
    is slow to hear those answers, so a few hundred cursors a second would queue for seconds.
    """

    def __init__(self, url: str, prefix: str) -> None:
        host = {"address": url, "socket_connect_timeout": TIMEOUT_SECONDS}
        super().__init__(hosts=[host], prefix=prefix)
        # The name in Redis on which the base class listens for a group.
        self._group_prefix = f"{prefix}__group__"
        self._link = link_to(url)
        self._outbox = SimpleQueue[tuple[str, bytes]]()
        threading.Thread(target=self._send_for_ever, name="events", daemon=True).start()

    def publish(self, group: str, message: Message) -> None:
        self._outbox.put((self._group_prefix + group, self.serialize(message)))

    async def group_send(self, group: str, message: Message) -> None:
        self.publish(group, message)

    def _send_for_ever(self) -> None:
        while True:
            pipeline = self._link.client.pipeline(transaction=False)
            pipeline.publish(*self._outbox.get())
            for _ in range(self._outbox.qsize()):
                pipeline.publish(*self._outbox.get())
            self._link.call(pipeline.execute, otherwise=list)
