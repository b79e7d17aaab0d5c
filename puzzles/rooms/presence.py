"""Who is there. Presence is a lease in the database, so it outlives any server and Redis."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from puzzles.rooms.changing import look
from puzzles.rooms.errors import RemovedError
from puzzles.rooms.events import announce_change
from puzzles.rooms.models import Member, Presence
from puzzles.rooms.scenes import Scene, State

HEARTBEAT = timedelta(seconds=15)
LEASE = 3 * HEARTBEAT
RENEWED_AFTER = timedelta(seconds=10)
# A reload is back within this, so nobody sees it.
LINGER = timedelta(seconds=5)


def attend(player: User | None, code: str) -> Scene:
    """Look at a room as one of its members, who counts as there for a while."""
    scene = look(code)
    if player and not scene.member_of(player) and scene.room.members.filter(player=player).exists():
        raise RemovedError
    member = scene.require_member(player)
    until = scene.now + LEASE
    is_fresh = member.present_until is not None and until - member.present_until < RENEWED_AFTER
    if is_fresh or scene.state == State.CLOSED:
        return scene
    Member.objects.filter(pk=member.pk).update(present_until=until)
    if member.presence_at(scene.now) == Presence.ONLINE:
        member.present_until = until
        return scene
    announce_change(scene.room.pk)
    return look(code)


def depart(member: Member) -> None:
    """Cut a lease short. The member's other sockets hear of it, and renew it."""
    until = timezone.now() + LINGER
    if Member.objects.filter(pk=member.pk, present_until__gt=until).update(present_until=until):
        announce_change(member.room_id)
