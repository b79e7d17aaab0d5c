"""A contest's socket. It only tells what `GET standings/` would, and takes no frames."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from time import monotonic
from typing import Any, ClassVar, Self
from uuid import UUID

from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import Http404
from django.utils import timezone, translation
from redis import RedisError
from rest_framework.exceptions import NotFound

from accounts.guests import player_of_session
from accounts.languages import chosen_language
from accounts.limits import count_hit, player_key
from accounts.models import User
from accounts.sessions import SessionStore
from puzzles.clubs.contests.access import Access, contest_or_404
from puzzles.clubs.contests.events import contest_group
from puzzles.clubs.contests.standings import Standings, standings_of
from puzzles.clubs.contests.status import sees_table, status_of, table_of
from puzzles.clubs.models import Contest, Membership
from puzzles.rooms.sockets.base import TRY_AGAIN_LATER, SturdyConsumer, encode, in_thread
from puzzles.rooms.sockets.frames import MAX_SOCKETS_EACH, BadFrameError, Frame, limits_of

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10
SHORTEST_GAP_SECONDS = 0.5
# The more sockets follow a table, and the longer it is, the less often it is sent.
ROWS_PER_SECOND = 20_000


class ContestConsumer(SturdyConsumer):
    """It is sent `status` frames, and with `?standings` in its address the table as well."""

    player: User

    def __init__(self) -> None:
        super().__init__()
        self.feed: Feed | None = None
        self.last_status: Frame | None = None
        self.last_table = ""

    async def connect(self) -> None:
        self.session_key = self.scope["session"].session_key
        self.wants_table = self.scope["query_string"] == b"standings"
        contest_id = self.scope["url_route"]["kwargs"]["id"]
        player = await in_thread(_admit, self.session_key, contest_id)
        if player is None or limits_of(player.pk).sockets >= MAX_SOCKETS_EACH:
            await self.close()
            return
        self.player, self.limits = player, limits_of(player.pk)
        self.language = chosen_language(player) or translation.get_language()
        translation.activate(self.language)
        self.limits.sockets += 1
        self.is_open = True
        self.feed = Feed.join(contest_id, self)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.refuse_for_good(BadFrameError())

    async def clean_up(self) -> None:
        if self.feed:
            self.limits.sockets -= 1
            self.feed.leave(self)

    def show(self, status: Frame, table: str, *, even_if_same: bool) -> None:
        if self.wants_table and table != self.last_table:
            self.last_table = table
            self.send_text(table)
        if (timeless := status | {"now": None}) != self.last_status or even_if_same:
            self.last_status = timeless
            self.send_frame({"type": "status", **status})


@dataclass(frozen=True)
class Reading:
    """Each socket's status and table, or None for one whose player has gone."""

    views: list[tuple[Frame, str] | None]
    rows: int
    good_for_seconds: float


class Feed:
    """One subscription and one reading of a contest, shared by its sockets in this process."""

    _by_contest: ClassVar[dict[UUID, Self]] = {}
    # The event loop keeps no task alive, and one that is cancelled has still to unsubscribe.
    _tasks: ClassVar[set[asyncio.Task[None]]] = set()

    def __init__(self, contest_id: UUID) -> None:
        self._contest_id = contest_id
        self._sockets: list[ContestConsumer] = []
        self._stale = asyncio.Event()
        self._task = asyncio.create_task(self._run())
        self._tasks.add(self._task)
        self._task.add_done_callback(self._tasks.discard)

    @classmethod
    def join(cls, contest_id: UUID, socket: ContestConsumer) -> Self:
        if contest_id not in cls._by_contest:
            cls._by_contest[contest_id] = cls(contest_id)
        feed = cls._by_contest[contest_id]
        feed._sockets.append(socket)
        feed._stale.set()
        return feed

    def leave(self, socket: ContestConsumer) -> None:
        self._sockets.remove(socket)
        if not self._sockets:
            self._take_no_more()
            self._task.cancel()

    def _take_no_more(self) -> None:
        if self._by_contest.get(self._contest_id) is self:
            del self._by_contest[self._contest_id]

    async def _run(self) -> None:
        try:
            await self._follow_events(get_channel_layer())
        except* Exception as errors:
            is_outage = isinstance(errors.exceptions[0], RedisError | DatabaseError)
            logger.warning("Sockets could not follow their contest", exc_info=not is_outage)
            self._take_no_more()
            for socket in self._sockets:
                socket.hang_up(TRY_AGAIN_LATER)

    async def _follow_events(self, layer: Any) -> None:
        group, channel = contest_group(self._contest_id), await layer.new_channel()
        try:
            await layer.group_add(group, channel)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._tell())
                while await layer.receive(channel):
                    self._stale.set()
        finally:
            with suppress(RedisError):
                await layer.group_discard(group, channel)

    async def _tell(self) -> None:
        """Read at each change and at a heartbeat, which heals lost events. A burst is one read."""
        next_beat = monotonic() + HEARTBEAT_SECONDS
        while True:
            self._stale.clear()
            sockets = [socket for socket in self._sockets if socket.is_open]
            reading = await in_thread(_read, self._contest_id, sockets)
            if is_beat := monotonic() >= next_beat:
                next_beat = monotonic() + HEARTBEAT_SECONDS
            for socket, view in zip(sockets, reading.views, strict=True):
                if view:
                    socket.show(*view, even_if_same=is_beat)
                else:
                    with translation.override(socket.language):
                        socket.refuse_for_good(NotFound())
            due = min(next_beat, monotonic() + reading.good_for_seconds)
            rows_sent = reading.rows * sum(socket.wants_table for socket in sockets)
            await asyncio.sleep(max(SHORTEST_GAP_SECONDS, rows_sent / ROWS_PER_SECOND))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), due - monotonic())


def _admit(session_key: str | None, contest_id: UUID) -> User | None:
    player = player_of_session(SessionStore(session_key))
    if player and not count_hit("socket", player_key(player)):
        with suppress(Http404):
            return contest_or_404(contest_id, player).player
    return None


def _read(contest_id: UUID, sockets: Sequence[ContestConsumer]) -> Reading:
    """Its queries do not grow with the sockets. Signing out, or leaving the club, ends one."""
    contest = Contest.objects.filter(pk=contest_id).first()
    if contest is None:
        return Reading([None] * len(sockets), 0, HEARTBEAT_SECONDS)
    by_language = {code: _standings(contest, code) for code in {s.language for s in sockets}}
    no_table = encode({"type": "standings", "standings": []})
    sessions = Session.objects.filter(pk__in=[socket.session_key for socket in sockets])
    live_keys = set(sessions.values_list("pk", flat=True))
    members = Membership.objects.filter(club=contest.club_id)
    roles = dict(members.values_list("user", "is_organiser")) if contest.club_id else None

    @cache
    def table(language: str, for_organiser: bool) -> str:
        rows = table_of(by_language[language], for_organiser=for_organiser)
        return encode({"type": "standings", "standings": rows})

    def view_of(socket: ContestConsumer) -> tuple[Frame, str] | None:
        player = socket.player
        is_organiser = player.is_staff if roles is None else roles.get(player.pk)
        if is_organiser is None or socket.session_key not in live_keys:
            return None
        access = Access(contest, player, is_organiser)
        standings = by_language[socket.language]
        with translation.override(socket.language):
            status = status_of(access, standings)
        is_shown = sees_table(access, standings)
        return status, table(socket.language, is_organiser) if is_shown else no_table

    turns = (contest.opens_at, contest.closes_at, contest.ends_at)
    waits = [(time - timezone.now()).total_seconds() for time in turns]
    good_for = min((wait for wait in waits if wait > 0), default=HEARTBEAT_SECONDS)
    rows = max((len(standings.rows) for standings in by_language.values()), default=0)
    return Reading(list(map(view_of, sockets)), rows, good_for)


def _standings(contest: Contest, language: str) -> Standings:
    with translation.override(language):
        return standings_of(contest)
