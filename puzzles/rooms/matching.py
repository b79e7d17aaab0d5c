"""Quick match. A player stays in the queue by asking again and again."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from puzzles.engine.genre import Genre
from puzzles.play.models import Mode
from puzzles.rooms.lobby import join, open_room
from puzzles.rooms.models import Room, Ticket

PATIENCE = timedelta(seconds=10)
"""How long a player stays in the queue after asking."""
COLLECT_WITHIN = timedelta(minutes=2)


def find_match(player: User, genre: Genre) -> Room | None:
    """Pair a player with whoever has waited longest, or return the room found meanwhile."""
    # The ticket is committed first, so of two who come at once, at least one sees the other.
    _renew_ticket(player, genre)
    with transaction.atomic():
        _pair(player, genre)
        ticket = Ticket.objects.filter(player=player).select_related("room").first()
        if ticket is None or ticket.room is None:
            return None
        ticket.delete()
        return ticket.room


def stop_waiting(player: User | None) -> None:
    if player:
        Ticket.objects.filter(player=player).delete()


def remove_stale_tickets() -> None:
    Ticket.objects.filter(asked_at__lt=timezone.now() - COLLECT_WITHIN).delete()


def _renew_ticket(player: User, genre: Genre) -> None:
    now, own = timezone.now(), Ticket.objects.filter(player=player)
    if not own.filter(genre=genre.name, asked_at__gte=now - COLLECT_WITHIN).update(asked_at=now):
        fresh = {"genre": genre.name, "asked_at": now, "room": None}
        Ticket.objects.update_or_create(player=player, defaults=fresh)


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
