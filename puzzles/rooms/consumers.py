"""One member's socket. Apart from cursors and reactions, all it carries also goes over HTTP."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _
from redis import RedisError
from rest_framework.exceptions import APIException, Throttled

from puzzles.rooms.errors import NotPlayingError
from puzzles.rooms.presence import depart
from puzzles.rooms.sockets import frames, queries
from puzzles.rooms.sockets.base import error_frame, in_thread
from puzzles.rooms.sockets.feed import Feed, MemberSocket
from puzzles.rooms.sockets.frames import BadFrameError, Frame, Limits


class RoomConsumer(MemberSocket):
    """It handles what the client sends. What the client is sent comes from the room's feed."""

    feed: Feed

    def __init__(self) -> None:
        super().__init__()
        self.limits = Limits()
        self.has_joined = False

    async def connect(self) -> None:
        self.session_key = self.scope["session"].session_key
        code = self.scope["url_route"]["kwargs"]["code"]
        try:
            self.view = await in_thread(queries.enter, self.session_key, code)
        except APIException:
            await self.close()
            return
        translation.activate(self.view.language)
        self.shared_limits = frames.limits_of(self.view.member.player_id)
        if self.shared_limits.sockets >= frames.MAX_SOCKETS_EACH:
            await self.close()
            return
        self.shared_limits.sockets += 1
        self.feed = Feed.join(code, self)
        self.is_open = self.has_joined = True
        # A pong for nobody fails if Redis is down, and the client then polls instead.
        await self.feed.pong(None)
        await self.accept()

    async def clean_up(self) -> None:
        if self.has_joined:
            self.shared_limits.sockets -= 1
            await self.feed.leave(self)
            with suppress(DatabaseError):
                await in_thread(depart, self.view.member)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        within_rate, frame = self.limits.frames.spend(), {}
        try:
            frame = frames.read_frame(text_data)
            work = frames.work_of(frame, len(text_data or ""))
            if not (within_rate and self.shared_limits.work.spend(work)):
                raise Throttled(1)
            await self._handler_of(frame)(frame)
        except Exception as error:
            self.send_frame(error_frame(error) | {"ref": frame.get("ref")})
            if not self.limits.refusals.spend():
                self.refuse_for_good(Throttled(detail=_("Too many frames were refused.")))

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
        self.send_frame(answer | {"ref": frame.get("ref")})

    async def _move_cursor(self, frame: Frame) -> None:
        if self.view.cursor_range is None:
            raise NotPlayingError(_("Only the players of a co-op game have cursors."))
        cell = frames.read_cell(frame, self.view.cursor_range)
        await self.feed.tell_room({"type": "cursor", "seat": self.view.member.seat, "cell": cell})

    async def _react(self, frame: Frame) -> None:
        reaction = frames.read_reaction(frame)
        if not self.limits.reactions.spend():
            raise Throttled(1)
        member = self.view.member
        await self.feed.tell_room({"type": "reaction", "member": member.pk, "reaction": reaction})

    async def _ping(self, frame: Frame) -> None:
        with suppress(RedisError):
            await self.feed.pong(self)
