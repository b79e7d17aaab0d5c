"""Upkeep of the rooms that nobody is looking at."""

from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from puzzles.play.models import Mode
from puzzles.rooms.events import announce_change
from puzzles.rooms.locks import lock_room, read_room
from puzzles.rooms.models import OPEN_WITHIN, Entry, Game, Member, Room, Status
from puzzles.rooms.quick_match import remove_stale_tickets
from puzzles.rooms.results import record_result, withdraw
from puzzles.rooms.snapshots import snapshot_of


@shared_task
def tend_rooms() -> None:
    end_overdue_races()
    close_idle_rooms()
    delete_old_rooms()
    remove_stale_tickets()


IDLE_AFTER = timedelta(hours=2)
# A room with an unfinished co-op board waits longer, for friends who come back the next day.
UNFINISHED_IDLE_AFTER = timedelta(days=2)
CLOSED_ROOMS_KEPT = timedelta(days=30)


def end_overdue_races() -> None:
    now = timezone.now()
    racing = Entry.objects.filter(
        game=OuterRef("pk"), opened=True, status=Status.PLAYING, attempt__solved_at=None
    )
    deserted = Q(~Exists(racing), mode=Mode.RACE, started_at__lte=now - OPEN_WITHIN)
    overdue = Game.objects.filter(Q(closes_at__lte=now) | deserted, settled_at=None)
    for code in overdue.values_list("room__code", flat=True):
        read_room(code)


def close_idle_rooms() -> None:
    for code in _idle_rooms().values_list("code", flat=True):
        _close_if_idle(code)


def delete_old_rooms() -> None:
    """A deleted room's players keep their attempts and ratings."""
    Room.objects.filter(closed_at__lt=timezone.now() - CLOSED_ROOMS_KEPT).delete()


@transaction.atomic
def _close_if_idle(code: str) -> None:
    room = lock_room(code)
    if not _idle_rooms().filter(pk=room.pk).exists():
        return
    snapshot = snapshot_of(room)
    if snapshot.running:
        withdraw(snapshot.entries)
        record_result(snapshot)
    room.closed_at = timezone.now()
    room.save(update_fields=["closed_at"])
    announce_change(room.pk)


def _idle_rooms() -> QuerySet[Room]:
    now = timezone.now()
    visitors = Member.objects.filter(room=OuterRef("pk"), present_until__gt=now - IDLE_AFTER)
    unfinished = Entry.objects.filter(
        game__room=OuterRef("pk"),
        game__mode=Mode.COOP,
        game__settled_at=None,
        attempt__board__moved_at__gt=now - UNFINISHED_IDLE_AFTER,
    )
    just_ended = Game.objects.filter(room=OuterRef("pk"), settled_at__gt=now - IDLE_AFTER)
    quiet = Room.objects.filter(closed_at=None, active_at__lte=now - IDLE_AFTER)
    return quiet.exclude(Exists(visitors) | Exists(unfinished) | Exists(just_ended))
