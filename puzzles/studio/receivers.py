from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested, guest_merging, guests_expiring
from puzzles.catalog.pools import give_way_to
from puzzles.studio.drafts import export_drafts, merge_drafts
from puzzles.studio.models import Publication
from puzzles.studio.own_puzzles import any_waiting, check_next
from puzzles.studio.publications import erase_link, export_publications, merge_publications

give_way_to(any_waiting, check_next)


@receiver(guest_merging)
def move_puzzles(guest: User, user: User, **kwargs: Any) -> None:
    merge_drafts(guest, user)
    merge_publications(guest, user)


@receiver(export_requested)
def add_puzzles(user: User, **kwargs: Any) -> dict[str, Any]:
    return export_drafts(user) | export_publications(user)


@receiver(guests_expiring)
def keep_setters(**kwargs: Any) -> QuerySet[Any, Any]:
    """Deleting a setter would close links that others still use."""
    return Publication.objects.standing().values("setter")


@receiver(pre_delete, sender=Publication)
def close_link(instance: Publication, **kwargs: Any) -> None:
    erase_link(instance)
