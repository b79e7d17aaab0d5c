from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested, guest_merging, guests_expiring
from puzzles.clubs.export import export_clubs
from puzzles.clubs.merge import merge_memberships
from puzzles.clubs.models import Membership
from puzzles.clubs.roster import wind_up_if_abandoned


@receiver(guest_merging)
def move_memberships(guest: User, user: User, **kwargs: Any) -> None:
    merge_memberships(guest, user)


@receiver(export_requested)
def add_clubs(user: User, **kwargs: Any) -> dict[str, Any]:
    return export_clubs(user)


@receiver(guests_expiring)
def keep_members(**kwargs: Any) -> QuerySet[Membership, Any]:
    """A seat outlasts the summer holidays, and a seat link leads back to it."""
    return Membership.objects.values("user")


@receiver(post_delete, sender=Membership)
def wind_up_after_deleted_player(instance: Membership, origin: Any, **kwargs: Any) -> None:
    deleted = origin.model if isinstance(origin, QuerySet) else type(origin)
    if issubclass(deleted, User):
        wind_up_if_abandoned(instance.club_id)
