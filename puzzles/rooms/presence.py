"""Who is there. Presence is a lease in the database, so it outlives any server and Redis."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from puzzles.rooms.events import announce_change
from puzzles.rooms.lobby import ensure_not_removed
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import Member, Presence
from puzzles.rooms.snapshots import Snapshot, State

HEARTBEAT = timedelta(seconds=30)
"""The longest that a socket goes without reading its room and renewing its lease."""
LEASE = timedelta(seconds=75)
RENEWED_AFTER = timedelta(seconds=10)
# A closed socket's member stays online this long, so that nobody sees a reload.
LINGER = timedelta(seconds=5)


def attend(player: User | None, code: str) -> Snapshot:
    """Look at a room as one of its members, who counts as there for a while."""
    snapshot = read_room(code)
    return renew_leases(snapshot, [require_attendee(snapshot, player)])


def require_attendee(snapshot: Snapshot, player: User | None) -> Member:
    if player and not snapshot.member_of(player):
        ensure_not_removed(player, snapshot.room)
    return snapshot.require_member(player)


def renew_leases(snapshot: Snapshot, members: Iterable[Member]) -> Snapshot:
    """Count these members as there for a while, and return the room as it then stands."""
    until = snapshot.now + LEASE
    due = [m for m in members if not m.present_until or until - m.present_until >= RENEWED_AFTER]
    if not due or snapshot.state == State.CLOSED:
        return snapshot
    Member.objects.filter(pk__in=[member.pk for member in due]).update(present_until=until)
    if any(member.presence_at(snapshot.now) != Presence.ONLINE for member in due):
        announce_change(snapshot.room.pk)
        return read_room(snapshot.room.code)
    for member in due:
        member.present_until = until
    return snapshot


def depart(member: Member) -> None:
    """Cut a lease short. The member's other sockets hear of it, and renew it."""
    until = timezone.now() + LINGER
    if Member.objects.filter(pk=member.pk, present_until__gt=until).update(present_until=until):
        announce_change(member.room_id)
