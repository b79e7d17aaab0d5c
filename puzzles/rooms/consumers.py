"""One member's socket. Apart from cursors and reactions, all it carries also goes over HTTP."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.db import Error as DatabaseError
from django.utils.translation import gettext as _
from redis import RedisError
from rest_framework.exceptions import APIException, Throttled

from puzzles.rooms.errors import NotPlayingError
from puzzles.rooms.events import board_group, room_group
from puzzles.rooms.presence import depart
from puzzles.rooms.sockets import frames, queries
from puzzles.rooms.sockets.base import (
    TRY_AGAIN_LATER,
    Event,
    SturdyConsumer,
    error_frame,
    in_thread,
)
from puzzles.rooms.sockets.frames import BadFrameError, Frame, Limits

logger = logging.getLogger(__name__)


class RoomConsumer(SturdyConsumer):
    view: queries.Viewpoint

    def __init__(self) -> None:
        super().__init__()
        self.limits = Limits()
        self.stale = asyncio.Event()
        self.follower: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.address = self.scope["session"].session_key, self.scope["url_route"]["kwargs"]["code"]
        try:
            self.view = await in_thread(queries.enter, *self.address)
        except APIException:
            await self.close()
            return
        await self.accept()
        self.is_open = True
        self.follower = asyncio.create_task(self._follow_room())

    async def clean_up(self) -> None:
        if self.follower is None:
            return
        self.stale.set()
        # The follower is awaited, so that it cannot renew the lease after the departure.
        await self.follower
        await super().clean_up()
        with suppress(DatabaseError):
            await in_thread(depart, self.view.member)

    async def _follow_room(self) -> None:
        try:
            while self.is_open:
                await self._show_room()
        except APIException as refusal:
            await self.refuse_for_good(refusal)
        except Exception as error:
            is_outage = isinstance(error, RedisError | DatabaseError)
            logger.warning("A socket could not follow its room: %s", error, exc_info=not is_outage)
            await self.hang_up(TRY_AGAIN_LATER)

    async def _show_room(self) -> None:
        """Send the room, and read it again at a change or a heartbeat, which heals lost events."""
        groups = {room_group(self.view.member.room_id), *map(board_group, self.view.boards)}
        # What happened before a subscription began is only in a read made after it.
        if not await self.subscribe(groups):
            await self.send_frame({"type": "room", "room": self.view.room})
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stale.wait(), self.view.good_for_seconds)
        if self.is_open:
            self.stale.clear()
            self.view = await in_thread(queries.look_again, *self.address)

    # From the client

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        within_rate, frame = self.limits.frames.spend(), {}
        try:
            frame = frames.read_frame(text_data)
            if not within_rate:
                raise Throttled(1)
            await self._handler_of(frame)(frame)
        except Exception as error:
            await self.send_frame(error_frame(error) | {"ref": frame.get("ref")})
            if not self.limits.refusals.spend():
                await self.refuse_for_good(Throttled(detail=_("Too many frames were refused.")))

    def _handler_of(self, frame: Frame) -> Callable[[Frame], Awaitable[None]]:
        handlers = {
            "moves": self._store_moves,
            "cursor": self._move_cursor,
            "react": self._react,
            "ping": self._ping,
        }
        if frame["type"] not in handlers:
            raise BadFrameError(_('A "type" is one of %(types)s.') % {"types": ", ".join(handlers)})
        return handlers[frame["type"]]

    async def _store_moves(self, frame: Frame) -> None:
        answer = await in_thread(queries.store, self.view, frame)
        await self.send_frame(answer | {"ref": frame.get("ref")})

    async def _move_cursor(self, frame: Frame) -> None:
        if self.view.cursor_range is None:
            raise NotPlayingError(_("Only the players of a co-op game have cursors."))
        cell = frames.read_cell(frame, self.view.cursor_range)
        await self._tell_room({"type": "cursor", "seat": self.view.member.seat, "cell": cell})

    async def _react(self, frame: Frame) -> None:
        reaction = frames.read_reaction(frame)
        if not self.limits.reactions.spend():
            raise Throttled(1)
        member = self.view.member
        await self._tell_room({"type": "reaction", "member": member.pk, "reaction": reaction})

    async def _ping(self, frame: Frame) -> None:
        """The pong goes through the channel layer, so a missing one shows that events are lost."""
        with suppress(RedisError):
            event = {"type": "room.said", "frame": {"type": "pong"}}
            await self.channel_layer.send(self.channel_name, event)

    async def _tell_room(self, frame: Frame) -> None:
        with suppress(RedisError):
            group = room_group(self.view.member.room_id)
            await self.channel_layer.group_send(group, {"type": "room.said", "frame": frame})

    # From the channel layer

    async def room_changed(self, event: Event) -> None:
        self.stale.set()

    async def room_said(self, event: Event) -> None:
        await self.send_frame(event["frame"])

    async def board_moved(self, event: Event) -> None:
        await self._pass_on(event)

    async def racer_moved(self, event: Event) -> None:
        await self._pass_on(event, marks=event["marks"] if self.view.sees_boards else None)

    async def _pass_on(self, event: Event, **more: object) -> None:
        if event["board"] in self.view.boards:
            number = self.view.room["game"]["number"]
            await self.send_frame(event["frame"] | more | {"game": number})
