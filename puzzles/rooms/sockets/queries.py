"""A socket's work in the database. It runs in a thread, and hands back plain values."""

from dataclasses import dataclass
from random import uniform
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled

from accounts.guests import player_of_session
from accounts.limits import count_hit, player_key
from accounts.models import User
from accounts.sessions import SessionStore
from puzzles.engine.board import Size
from puzzles.play.api.serializers.games import BoardSerializer
from puzzles.play.api.serializers.requests import BatchSerializer
from puzzles.play.models import Mode
from puzzles.play.moves import store_moves
from puzzles.rooms.api.serializers import serialize_room
from puzzles.rooms.errors import NotPlayingError, RoomClosedError
from puzzles.rooms.models import Member, Status
from puzzles.rooms.presence import HEARTBEAT, attend
from puzzles.rooms.snapshots import Snapshot, State
from puzzles.rooms.sockets.frames import BadFrameError, Frame
from shakaserver.lib.serializers import validated

BOARD = BoardSerializer()


@dataclass(frozen=True)
class Viewpoint:
    """What one socket is shown and may do, until it next reads the room."""

    member: Member
    room: dict[str, Any]
    boards: frozenset[int]
    sees_boards: bool
    attempt_id: UUID | None
    cursor_range: Size | None
    good_for_seconds: float


def enter(session_key: str | None, code: str) -> Viewpoint:
    player = player_of_session(SessionStore(session_key))
    if player and (seconds := count_hit("api", player_key(player))):
        raise Throttled(seconds)
    return _viewpoint(attend(player, code), player)


def look_again(session_key: str | None, code: str) -> Viewpoint:
    """The session is read afresh too, so that signing out ends a socket."""
    player = player_of_session(SessionStore(session_key))
    return _viewpoint(attend(player, code), player)


def store(view: Viewpoint, frame: Frame) -> Frame:
    gestures = validated(BatchSerializer, frame)["moves"]
    if view.attempt_id is None:
        raise NotPlayingError
    # Moves that were queued for one game must not land in the next.
    if frame.get("attempt") != str(view.attempt_id):
        raise BadFrameError(_('"attempt" is not the id of your attempt in this room.'))
    board = store_moves(view.member.player, view.attempt_id, gestures)
    return {"type": "stored", **BOARD.to_representation(board)}


def _viewpoint(snapshot: Snapshot, player: User | None) -> Viewpoint:
    if snapshot.state == State.CLOSED:
        raise RoomClosedError
    entry = snapshot.entry_of(player)
    cursor_range = None
    if entry and entry.game.mode == Mode.COOP and snapshot.status_of(entry) == Status.PLAYING:
        cursor_range = entry.game.puzzle.size
    # Sockets that connected together, as after a restart, must not all read together too.
    heartbeat = HEARTBEAT * uniform(1 / 3, 1)
    until_change = snapshot.next_change - snapshot.now if snapshot.next_change else heartbeat
    return Viewpoint(
        member=snapshot.require_member(player),
        room=serialize_room(snapshot, player),
        boards=frozenset(each.attempt.board_id for each in snapshot.entries),
        sees_boards=snapshot.shows_boards_to(player),
        attempt_id=entry.attempt_id if entry else None,
        cursor_range=cursor_range,
        good_for_seconds=min(until_change, heartbeat).total_seconds(),
    )
