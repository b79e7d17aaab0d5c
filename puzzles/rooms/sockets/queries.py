"""A socket's work in the database. It runs in a thread, and hands back plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import uniform
from typing import Any
from uuid import UUID

from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, Throttled

from accounts.guests import player_of_session
from accounts.languages import chosen_language
from accounts.limits import count_hit, player_key
from accounts.models import User
from accounts.sessions import SessionStore
from puzzles.engine.board import Size
from puzzles.play.api.serializers.games import BoardSerializer
from puzzles.play.api.serializers.requests import BatchSerializer
from puzzles.play.models import Mode
from puzzles.play.moves import store_moves
from puzzles.rooms.api.serializers import SharedRoom
from puzzles.rooms.errors import NotPlayingError, RoomClosedError
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import Member, Status
from puzzles.rooms.presence import HEARTBEAT, attend, renew_leases, require_attendee
from puzzles.rooms.snapshots import Snapshot, State
from puzzles.rooms.sockets.frames import BadFrameError, Frame

# These serve every frame, since building a serializer costs more than using it.
BATCH, BOARD = BatchSerializer(), BoardSerializer()


@dataclass(frozen=True)
class Viewpoint:
    """What one socket is shown and may do, until it next reads the room."""

    member: Member
    room: dict[str, Any]
    boards: frozenset[int]
    sees_boards: bool
    attempt_id: UUID | None
    cursor_range: Size | None
    language: str


@dataclass(frozen=True)
class Reading:
    """A room as each of its sockets is shown it, or why a socket no longer is."""

    views: list[Viewpoint | APIException]
    boards: frozenset[int]
    good_for_seconds: float


def enter(session_key: str | None, code: str) -> Viewpoint:
    player = player_of_session(SessionStore(session_key))
    if player and (seconds := count_hit("socket", player_key(player))):
        raise Throttled(seconds)
    snapshot = attend(player, code)
    with translation.override(chosen_language(player) or translation.get_language()):
        return _viewpoint(snapshot, player, SharedRoom(snapshot))


def look_again(code: str, readers: Sequence[tuple[str | None, str]]) -> Reading:
    """Each is a session key and a language. Sessions are read afresh, so signing out ends one."""
    players = [player_of_session(SessionStore(key)) for key, _language in readers]
    snapshot = read_room(code)
    snapshot = renew_leases(snapshot, filter(None, map(snapshot.member_of, players)))
    shared = SharedRoom(snapshot)
    views: list[Viewpoint | APIException] = []
    for player, (_key, language) in zip(players, readers, strict=True):
        try:
            with translation.override(language):
                views.append(_viewpoint(snapshot, player, shared))
        except APIException as refusal:
            views.append(refusal)
    # Rooms whose sockets connected together, as after a restart, must not all be read together.
    heartbeat = HEARTBEAT * uniform(1 / 3, 1)
    until_change = snapshot.next_change - snapshot.now if snapshot.next_change else heartbeat
    return Reading(views, _boards_of(snapshot), min(until_change, heartbeat).total_seconds())


def store(view: Viewpoint, frame: Frame) -> Frame:
    gestures = BATCH.run_validation(frame)["moves"]
    if view.attempt_id is None:
        raise NotPlayingError
    # Moves that were queued for one game must not land in the next.
    if frame.get("attempt") != str(view.attempt_id):
        raise BadFrameError(_('"attempt" is not the id of your attempt in this room.'))
    board = store_moves(view.member.player, view.attempt_id, gestures)
    return {"type": "stored", **BOARD.to_representation(board)}


def _viewpoint(snapshot: Snapshot, player: User | None, shared: SharedRoom) -> Viewpoint:
    member = require_attendee(snapshot, player)
    if snapshot.state == State.CLOSED:
        raise RoomClosedError
    entry = snapshot.entry_of(player)
    cursor_range = None
    if entry and entry.game.mode == Mode.COOP and snapshot.status_of(entry) == Status.PLAYING:
        cursor_range = entry.game.puzzle.size
    return Viewpoint(
        member=member,
        room=shared.as_seen_by(player),
        boards=_boards_of(snapshot),
        sees_boards=snapshot.shows_boards_to(player),
        attempt_id=entry.attempt_id if entry else None,
        cursor_range=cursor_range,
        language=translation.get_language(),
    )


def _boards_of(snapshot: Snapshot) -> frozenset[int]:
    return frozenset(entry.attempt.board_id for entry in snapshot.entries)
