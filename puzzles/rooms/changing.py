"""The two ways into a room: look at it, or lock it for a change. Both bring it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from puzzles.rooms.ending import settle
from puzzles.rooms.errors import RoomClosedError
from puzzles.rooms.events import announce_change
from puzzles.rooms.models import SEATS, Member, Room
from puzzles.rooms.scenes import Scene, State, find_room, scene_of


def look(code: str) -> Scene:
    """The room now. It writes only if something has fallen due, such as a time limit."""
    scene = scene_of(find_room(code))
    if not _is_behind(scene):
        return scene
    with transaction.atomic():
        room = lock_room(code)
        announce_change(room.pk)
        return _caught_up(room)


@contextmanager
def changing(code: str) -> Iterator[Scene]:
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


def _is_behind(scene: Scene) -> bool:
    return scene.state != State.CLOSED and bool(
        scene.due_to_settle or scene.heir or _free_seats(scene)
    )


def _caught_up(room: Room) -> Scene:
    scene = scene_of(room)
    if not _is_behind(scene):
        return scene
    if scene.due_to_settle:
        settle(scene)
        scene = scene_of(room)
    for member, seat in _free_seats(scene):
        member.seat = seat
        member.save(update_fields=["seat"])
    if heir := scene.heir:
        room.members.filter(is_host=True).update(is_host=False)
        room.members.filter(pk=heir.pk).update(is_host=True)
    return scene_of(room)


def _free_seats(scene: Scene) -> list[tuple[Member, int]]:
    """Between games, spectators take the free seats in the order in which they came."""
    if scene.running:
        return []
    taken = {member.seat for member in scene.players}
    waiting = (member for member in scene.spectators if not scene.is_gone(member))
    return list(zip(waiting, (seat for seat in SEATS if seat not in taken), strict=False))
