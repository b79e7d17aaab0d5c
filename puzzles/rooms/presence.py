"""Who is there. Presence is a lease in the database, so it outlives any server and Redis."""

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
    if player and not snapshot.member_of(player):
        ensure_not_removed(player, snapshot.room)
    member = snapshot.require_member(player)
    until = snapshot.now + LEASE
    is_fresh = member.present_until is not None and until - member.present_until < RENEWED_AFTER
    if is_fresh or snapshot.state == State.CLOSED:
        return snapshot
    Member.objects.filter(pk=member.pk).update(present_until=until)
    if member.presence_at(snapshot.now) == Presence.ONLINE:
        member.present_until = until
        return snapshot
    announce_change(snapshot.room.pk)
    return read_room(code)


def depart(member: Member) -> None:
    """Cut a lease short. The member's other sockets hear of it, and renew it."""
    until = timezone.now() + LINGER
    if Member.objects.filter(pk=member.pk, present_until__gt=until).update(present_until=until):
        announce_change(member.room_id)
