"""Opening a room, coming and going, and choosing what to play."""

from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.models import Puzzle, ShareLink
from puzzles.catalog.offers import offer_of
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.genre import Genre
from puzzles.play.errors import ConflictError
from puzzles.play.models import Mode
from puzzles.rooms.errors import GameRunningError, RemovedError, RoomFullError
from puzzles.rooms.locks import change_room
from puzzles.rooms.models import MOST_MEMBERS, SEATS, Entry, Member, Room, Status
from puzzles.rooms.results import reopen, withdraw
from puzzles.rooms.snapshots import Snapshot
from shakaserver.lib.transactions import atomic_with_retries


def open_room(
    host: User,
    mode: str,
    genre: Genre,
    size: Size | None = None,
    difficulty: Difficulty | None = None,
    *,
    quick: bool = False,
    request_id: UUID | None = None,
) -> Room:
    """Size and difficulty default to the daily's, or to the nearest on offer."""
    room = Room(mode=mode, quick=quick)
    room.choose(genre, offer_of(genre).nearest(genre.lineup.daily, size, difficulty))
    return _open(room, host, request_id)


def open_room_on(
    host: User,
    mode: str,
    puzzle: Puzzle,
    request_id: UUID | None = None,
    link: ShareLink | None = None,
) -> Room:
    room = Room(mode=mode)
    room.choose(puzzle.rules, puzzle.kind, puzzle, link)
    return _open(room, host, request_id)


def join(player: User, code: str) -> None:
    """Take a seat, or watch while a game is running or all the seats are taken."""
    with change_room(code) as snapshot:
        member = snapshot.member_of(player) or _admit(player, snapshot)
        if member.seat is None and snapshot.running:
            _return_to_board(member, snapshot.entry_of(player))


def leave(player: User | None, code: str) -> None:
    """Leaving a running game resigns it."""
    with change_room(code) as snapshot:
        if member := snapshot.member_of(player):
            withdraw(snapshot.open_entries_of(member))
            member.delete()


def remove(host: User | None, code: str, member_id: int) -> None:
    with change_room(code) as snapshot:
        snapshot.require_host(host)
        member = next((member for member in snapshot.members if member.pk == member_id), None)
        if member is None:
            if member_id in snapshot.room.members.filter(removed=True).values_list("pk", flat=True):
                return
            raise NotFound(_("Nobody in this room has that id."))
        if member.is_host:
            raise ConflictError(_("A host cannot remove themselves. Leave instead."), "is_host")
        entries = snapshot.open_entries_of(member)
        if any(entry in snapshot.rivals for entry in entries):
            raise GameRunningError(_("Nobody can be removed from a rated race until it is over."))
        # Chance picks a quick match's host, who must have no power over the other racer.
        if snapshot.room.quick and any(entry.game.mode == Mode.RACE for entry in entries):
            raise GameRunningError(_("Nobody can be removed from a quick match until it is over."))
        withdraw(entries, Status.REMOVED)
        member.seat, member.removed = None, True
        member.save(update_fields=["seat", "removed"])


def ensure_not_removed(player: User, room: Room) -> None:
    if room.members.filter(player=player, removed=True).exists():
        raise RemovedError


def configure(
    host: User | None,
    code: str,
    mode: str | None = None,
    genre: Genre | None = None,
    size: Size | None = None,
    difficulty: Difficulty | None = None,
) -> None:
    """Change what is given. A new genre, size or difficulty sets a brought puzzle aside."""
    with change_room(code) as snapshot:
        snapshot.require_host(host)
        if snapshot.running:
            raise GameRunningError
        room = snapshot.room
        room.mode = mode or room.mode
        if genre or size or difficulty:
            genre = genre or room.rules
            room.choose(genre, offer_of(genre).nearest(room.kind, size, difficulty))


def _admit(player: User, snapshot: Snapshot) -> Member:
    ensure_not_removed(player, snapshot.room)
    if len(snapshot.members) >= MOST_MEMBERS:
        raise RoomFullError
    return Member.objects.create(room=snapshot.room, player=player)


def _return_to_board(member: Member, entry: Entry | None) -> None:
    """Whoever left a co-op game gets their seat back, since none is given away while it runs."""
    if entry and entry.game.mode == Mode.COOP:
        reopen(entry)
        member.seat = entry.attempt.seat
        member.save(update_fields=["seat"])


@atomic_with_retries
def _open(room: Room, host: User, request_id: UUID | None) -> Room:
    """A repeated request gets the room that it opened the first time."""
    if request_id and (earlier := host.memberships.filter(request_id=request_id).first()):
        return earlier.room
    room.save()
    Member.objects.create(
        room=room, player=host, seat=SEATS[0], is_host=True, request_id=request_id
    )
    return room
