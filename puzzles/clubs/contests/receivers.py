from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested
from puzzles.clubs.contests import merge
from puzzles.clubs.contests.entries import record_solve
from puzzles.clubs.contests.export import export_contests
from puzzles.clubs.models import Club, Membership
from puzzles.clubs.signals import club_closed, member_removed, seat_moved
from puzzles.play.models import Attempt, Mode
from puzzles.play.signals import attempts_merging, board_solved


@receiver(board_solved)
def note_solve(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.mode == Mode.CONTEST:
        record_solve(attempt)


@receiver(attempts_merging)
def move_entries(guest: User, user: User, **kwargs: Any) -> list[str]:
    guest.created_contests.update(creator=user)
    return merge.hand_over(guest, user)


@receiver(seat_moved)
def follow_seat(membership: Membership, previous: User, **kwargs: Any) -> None:
    if previous != membership.user:
        merge.hand_over(previous, membership.user, membership.club)


@receiver(member_removed)
def stop_clocks(membership: Membership, **kwargs: Any) -> None:
    merge.note_leaving(membership)


@receiver(club_closed)
def cancel_contests(club: Club, **kwargs: Any) -> None:
    merge.cancel_upcoming(club)


@receiver(pre_delete, sender=User)
def remove_name(instance: User, **kwargs: Any) -> None:
    merge.forget(instance)


@receiver(export_requested)
def add_contests(user: User, **kwargs: Any) -> dict[str, Any]:
    return export_contests(user)
