from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested, guest_merging
from puzzles.play.export import export_attempts
from puzzles.play.merge import merge_attempts
from puzzles.play.models import Attempt, Board


@receiver(guest_merging)
def move_attempts(guest: User, user: User, **kwargs: Any) -> list[str]:
    return merge_attempts(guest, user)


@receiver(export_requested)
def add_attempts(user: User, **kwargs: Any) -> dict[str, Any]:
    return {"attempts": export_attempts(user)}


@receiver(post_delete, sender=Attempt)
def delete_unused_board(instance: Attempt, **kwargs: Any) -> None:
    """A co-op board outlives all but the last of its players."""
    Board.objects.filter(pk=instance.board_id, attempts=None).delete()
