"""Quick match. A player stays in the queue by asking again and again."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from puzzles.engine.genre import Genre
from puzzles.play.models import Mode
from puzzles.rooms.lobby import join, leave, open_room
from puzzles.rooms.models import Room, Ticket

PATIENCE = timedelta(seconds=10)
"""How long a player stays in the queue after asking."""
COLLECT_WITHIN = timedelta(minutes=2)
RECENT = timedelta(days=1)


def find_match(player: User, genre: Genre, search_id: UUID | None = None) -> Room | None:
    """Pair a player with whoever has waited longest, or return the room found meanwhile.

    A search with an id is told of its room as often as it asks. One without is told once.
    """
    # The ticket is committed first, so of two who come at once, at least one sees the other.
    _renew_ticket(player, genre, search_id)
    with transaction.atomic():
        _pair(player, genre)
        ticket = Ticket.objects.filter(player=player).select_related("room").first()
        if ticket is None or ticket.room is None:
            return None
        own = Ticket.objects.filter(pk=ticket.pk)
        if search_id:
            own.update(collected_by=search_id)
        else:
            own.delete()
        return ticket.room


def stop_waiting(player: User | None) -> None:
    """Leave the queue, and any room just found for the player, so that the opponent is told."""
    if player is None:
        return
    with transaction.atomic():
        if (ticket := Ticket.objects.select_for_update().filter(player=player).first()) is None:
            return
        ticket.delete()
    if ticket.room_id is None:
        return
    found = Room.objects.filter(pk=ticket.room_id, games=None, closed_at=None)
    if unvisited := found.filter(members__player=player, members__present_until=None).first():
        leave(player, unvisited.code)


def has_recent_players() -> bool:
    """Whether someone is searching, or a pair was found in the last day."""
    now = timezone.now()
    # The condition on `closed_at` adds nothing but the use of its index.
    rooms = Room.objects.filter(Q(closed_at=None) | Q(closed_at__gt=now - RECENT))
    found = rooms.filter(quick=True, created_at__gt=now - RECENT).values("pk")
    searching = Ticket.objects.filter(asked_at__gt=now - COLLECT_WITHIN).values("pk")
    return found.union(searching, all=True).exists()


def remove_stale_tickets() -> None:
    Ticket.objects.filter(asked_at__lt=timezone.now() - COLLECT_WITHIN).delete()


def _renew_ticket(player: User, genre: Genre, search_id: UUID | None) -> None:
    now = timezone.now()
    own = Ticket.objects.filter(Q(collected_by=None) | Q(collected_by=search_id), player=player)
    if not own.filter(genre=genre.name, asked_at__gte=now - COLLECT_WITHIN).update(asked_at=now):
        stop_waiting(player)
        Ticket.objects.get_or_create(player=player, defaults={"genre": genre.name})


def _pair(player: User, genre: Genre) -> None:
    waiting = Ticket.objects.filter(
        genre=genre.name, room=None, asked_at__gte=timezone.now() - PATIENCE
    )
    queue = list(waiting.select_for_update().order_by("pk"))
    own = [ticket for ticket in queue if ticket.player_id == player.pk]
    others = [ticket for ticket in queue if ticket.player_id != player.pk]
    if own and others:
        # The caller hosts, being the one who is sure to be there.
        room = open_room(player, Mode.RACE, genre, quick=True)
        join(others[0].player, room.code)
        Ticket.objects.filter(pk__in=[own[0].pk, others[0].pk]).update(room=room)
