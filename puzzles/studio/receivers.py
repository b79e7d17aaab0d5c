from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested, guest_merging
from puzzles.studio.drafts import export_drafts, merge_drafts


@receiver(guest_merging)
def move_drafts(guest: User, user: User, **kwargs: Any) -> None:
    merge_drafts(guest, user)


@receiver(export_requested)
def add_drafts(user: User, **kwargs: Any) -> dict[str, Any]:
    return export_drafts(user)
