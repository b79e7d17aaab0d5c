"""Reading a room, or locking it for a change. Both first bring it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from puzzles.rooms.errors import RoomClosedError
from puzzles.rooms.events import announce_change
from puzzles.rooms.models import SEATS, Member, Room
from puzzles.rooms.results import record_result
from puzzles.rooms.snapshots import Snapshot, State, find_room, snapshot_of


def read_room(code: str) -> Snapshot:
    """The room now. It writes only if something has fallen due, such as a time limit."""
    snapshot = snapshot_of(find_room(code))
    if not _is_behind(snapshot):
        return snapshot
    with transaction.atomic():
        room = lock_room(code)
        announce_change(room.pk)
        return _caught_up(room)


@contextmanager
def change_room(code: str) -> Iterator[Snapshot]:
    """Hold an open room for a change, then see to what follows from it and tell its sockets."""
    with transaction.atomic():
        room = lock_room(code)
        if room.closed_at:
            raise RoomClosedError
        yield _caught_up(room)
        room.active_at = timezone.now()
        room.save()
        _caught_up(room)
        announce_change(room.pk)


def lock_room(code: str) -> Room:
    return find_room(code, Room.objects.select_for_update(no_key=True))


def _is_behind(snapshot: Snapshot) -> bool:
    return snapshot.state != State.CLOSED and bool(
        snapshot.result_is_due or snapshot.heir or _free_seats(snapshot)
    )


def _caught_up(room: Room) -> Snapshot:
    snapshot = snapshot_of(room)
    if not _is_behind(snapshot):
        return snapshot
    if snapshot.result_is_due:
        record_result(snapshot)
        snapshot = snapshot_of(room)
    for member, seat in _free_seats(snapshot):
        member.seat = seat
        member.save(update_fields=["seat"])
    if heir := snapshot.heir:
        room.members.filter(is_host=True).update(is_host=False)
        room.members.filter(pk=heir.pk).update(is_host=True)
    return snapshot_of(room)


def _free_seats(snapshot: Snapshot) -> list[tuple[Member, int]]:
    """Between games, spectators take the free seats in the order in which they came."""
    if snapshot.running:
        return []
    taken = {member.seat for member in snapshot.players}
    waiting = (member for member in snapshot.spectators if not snapshot.is_gone(member))
    return list(zip(waiting, (seat for seat in SEATS if seat not in taken), strict=False))
