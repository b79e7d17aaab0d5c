from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested
from puzzles.play.models import Attempt, Mode, Move
from puzzles.play.signals import attempt_opened, attempts_merging, board_solved, moves_stored
from puzzles.rooms.attendance import forfeit_races_of, open_races_of, record_opening
from puzzles.rooms.events import announce_change, announce_moves
from puzzles.rooms.export import export_rooms
from puzzles.rooms.locks import read_room
from puzzles.rooms.merge import merge_seats
from puzzles.rooms.models import Member, Room

IN_ROOMS = (Mode.RACE, Mode.COOP)


@receiver(attempt_opened)
def note_opening(attempt: Attempt, **kwargs: Any) -> None:
    # A board with a move on it was opened by then, so later saves take no extra query.
    if attempt.mode == Mode.RACE and attempt.board.seq == 0:
        record_opening(attempt)


@receiver(moves_stored)
def pass_moves_on(attempt: Attempt, moves: Sequence[Move], **kwargs: Any) -> None:
    if attempt.mode in IN_ROOMS:
        announce_moves(attempt, moves)


@receiver(board_solved)
def note_finish(attempt: Attempt, **kwargs: Any) -> None:
    def catch_up() -> None:
        for room in Room.objects.filter(games__entries__attempt=attempt):
            read_room(room.code)
            announce_change(room.pk)

    if attempt.mode in IN_ROOMS:
        # The solve stands even if this fails, and the next look at the room does the same.
        transaction.on_commit(catch_up, robust=True)


@receiver(attempts_merging)
def move_seats(guest: User, user: User, **kwargs: Any) -> list[str]:
    return merge_seats(guest, user)


@receiver(export_requested)
def add_rooms(user: User, **kwargs: Any) -> dict[str, Any]:
    # An export holds the clues of every attempt that has begun.
    open_races_of(user)
    return export_rooms(user)


@receiver(pre_delete, sender=User)
def forfeit_races(instance: User, **kwargs: Any) -> None:
    forfeit_races_of(instance)


@receiver(post_delete, sender=Member)
def announce_deleted_member(instance: Member, **kwargs: Any) -> None:
    announce_change(instance.room_id)
