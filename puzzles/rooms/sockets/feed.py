"""A room's feed: one subscription and one reading, shared by its sockets in this process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, ClassVar, Self, cast

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.utils import translation
from redis import RedisError
from rest_framework.exceptions import APIException

from puzzles.rooms.events import board_group, room_group
from puzzles.rooms.sockets import queries
from puzzles.rooms.sockets.base import TRY_AGAIN_LATER, Event, SturdyConsumer, encode, in_thread
from puzzles.rooms.sockets.frames import Frame

logger = logging.getLogger(__name__)


class MemberSocket(SturdyConsumer):
    session_key: str | None
    view: queries.Viewpoint


class Feed:
    _by_code: ClassVar[dict[str, Self]] = {}

    def __init__(self, code: str, room_id: int) -> None:
        self._code, self._room_group = code, room_group(room_id)
        self._layer = cast("Any", get_channel_layer())
        self._sockets: list[MemberSocket] = []
        self._groups: set[str] = set()
        self._stale = asyncio.Event()
        self._reading = asyncio.Lock()
        self._channel = asyncio.create_task(self._layer.new_channel())
        self._tasks = [asyncio.create_task(self._run(job)) for job in (self._listen, self._follow)]

    @classmethod
    def join(cls, code: str, socket: MemberSocket) -> Self:
        if code not in cls._by_code:
            cls._by_code[code] = cls(code, socket.view.member.room_id)
        feed = cls._by_code[code]
        feed._sockets.append(socket)
        feed._stale.set()
        return feed

    async def leave(self, socket: MemberSocket) -> None:
        """Once this returns, no reading can renew the socket's lease."""
        self._sockets.remove(socket)
        if is_last := not self._sockets:
            self._take_no_more()
        async with self._reading:
            if is_last:
                for task in self._tasks:
                    task.cancel()
                await asyncio.wait(self._tasks)
                await self._subscribe(set())

    async def tell_room(self, frame: Frame) -> None:
        await self._layer.group_send(self._room_group, {"type": "room.said", "frame": frame})

    async def pong(self, socket: MemberSocket | None) -> None:
        """A pong goes through the channel layer, so a missing one shows that events are lost."""
        await self._layer.send(await self._channel, {"type": "pong", "socket": id(socket)})

    def _take_no_more(self) -> None:
        if self._by_code.get(self._code) is self:
            del self._by_code[self._code]

    async def _run(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await asyncio.shield(self._channel)
            await job()
        except APIException as refusal:
            self._take_no_more()
            for socket in self._sockets:
                with translation.override(socket.view.language):
                    socket.refuse_for_good(type(refusal)())
        except Exception as error:
            is_outage = isinstance(error, RedisError | DatabaseError)
            logger.warning("Sockets could not follow their room: %s", error, exc_info=not is_outage)
            self._take_no_more()
            for socket in self._sockets:
                socket.hang_up(TRY_AGAIN_LATER)

    # The room

    async def _follow(self) -> None:
        """Read the room at each change, and at a heartbeat, which heals lost events."""
        while True:
            self._stale.clear()
            async with self._reading:
                sockets = [socket for socket in self._sockets if socket.is_open]
                readers = [(socket.session_key, socket.view.language) for socket in sockets]
                reading = await in_thread(queries.look_again, self._code, readers)
            for socket, view in zip(sockets, reading.views, strict=True):
                if isinstance(view, APIException):
                    socket.refuse_for_good(view)
                else:
                    socket.view = view
            # What happened before a subscription began is only in a reading made after it.
            if await self._subscribe({self._room_group, *map(board_group, reading.boards)}):
                continue
            for socket in sockets:
                socket.send_frame({"type": "room", "room": socket.view.room})
            with suppress(TimeoutError):
                async with asyncio.timeout(reading.good_for_seconds):
                    await self._stale.wait()

    async def _subscribe(self, groups: set[str]) -> bool:
        """Listen to just these groups, and say whether any of them is new."""
        new, old = groups - self._groups, self._groups - groups
        self._groups = groups
        for group in old:
            with suppress(RedisError):
                await self._layer.group_discard(group, await self._channel)
        for group in new:
            await self._layer.group_add(group, await self._channel)
        return bool(new)

    # Its events

    async def _listen(self) -> None:
        channel = await self._channel
        while True:
            event = await self._layer.receive(channel)
            if event["type"] == "room.changed":
                self._stale.set()
            elif event["type"] == "room.said":
                text = encode(event["frame"])
                for socket in self._sockets:
                    socket.send_text(text)
            elif event["type"] == "pong":
                for socket in self._sockets:
                    if id(socket) == event["socket"]:
                        socket.send_frame({"type": "pong"})
            else:
                self._pass_on_moves(event)

    def _pass_on_moves(self, event: Event) -> None:
        texts: dict[bool, str] = {}
        for socket in self._sockets:
            view = socket.view
            if event["board"] not in view.boards:
                continue
            if view.sees_boards not in texts:
                frame = event["frame"] | {"game": view.room["game"]["number"]}
                if "marks" in event:
                    frame["marks"] = event["marks"] if view.sees_boards else None
                texts[view.sees_boards] = encode(frame)
            socket.send_text(texts[view.sees_boards])
