"""Who took part in a race: those who opened its board, even if they have been deleted since."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from puzzles.play.models import Attempt, Mode
from puzzles.rooms.events import announce_change
from puzzles.rooms.locks import lock_room
from puzzles.rooms.models import OPEN_WITHIN, Entry, Game, Status
from puzzles.rooms.ratings import record_forfeit


def record_opening(attempt: Attempt) -> None:
    """A racer who comes late may still play, but is not rated.

    The room is not locked, since the caller may hold the board. So a latecomer can reopen a race
    that was due to end and that nobody has looked at, which only delays its result.
    """
    if (entry := _unopened().filter(attempt=attempt).select_related("game").first()) is None:
        return
    is_on_time = timezone.now() < attempt.started_at + OPEN_WITHIN
    _unopened().filter(pk=entry.pk).update(opened=True, rated=entry.rated and is_on_time)
    # Until the racer is late, opening the board changes nothing that the room shows.
    if not is_on_time:
        announce_change(entry.game.room_id)


def open_races_of(player: User) -> None:
    for attempt in player.attempts.begun().filter(entry__in=_unopened()):
        record_opening(attempt)


def forfeit_races_of(player: User) -> None:
    """Call this in the transaction that deletes the player, while their rating still exists."""
    own = Entry.objects.filter(attempt__player=player)
    running = Game.objects.filter(entries__in=own, mode=Mode.RACE, settled_at=None)
    for code in running.order_by("room").values_list("room__code", flat=True):
        room = lock_room(code)
        if game := running.filter(room=room).first():
            entries = own.filter(game=game)
            counted = entries.filter(attempt__counted=True)
            game.deleted_seats += counted.values_list("attempt__seat", flat=True)
            game.save(update_fields=["deleted_seats"])
            if entries.filter(rated=True, opened=True).exists():
                record_forfeit(game, player)
        announce_change(room.pk)


def _unopened() -> QuerySet[Entry]:
    return Entry.objects.filter(game__mode=Mode.RACE, status=Status.PLAYING, opened=False)
