"""Deletes players who ask for it, and guests who can no longer come back."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.errors import PlayerChanged, StaffCannotLeave
from accounts.guests import SEEN_PRECISION
from accounts.models import MergedGuest, User
from accounts.signals import guests_expiring
from shakaserver.lib.transactions import atomic_with_retries

REMOVAL_BATCH = 200


@atomic_with_retries
def delete_player(player: User) -> None:
    if player.is_staff:
        raise StaffCannotLeave
    # The lock makes this wait for a merge, which would have moved what is to be deleted.
    if stored := User.objects.select_for_update().filter(pk=player.pk).first():
        stored.delete()
    elif not is_deleted(player.pk):
        raise PlayerChanged


def is_deleted(player_id: int) -> bool:
    """Whether nothing is left of a player. A merged guest lives on in an account."""
    return not (
        User.objects.filter(pk=player_id).exists()
        or MergedGuest.objects.filter(guest_id=player_id).exists()
    )


@transaction.atomic
def delete_idle_guests() -> int:
    """Delete a batch of guests who can no longer come back, and return how many there were."""
    cutoff = timezone.now() - settings.GUEST_LIFETIME - SEEN_PRECISION
    idle = User.objects.filter(is_guest=True, last_seen__lt=cutoff)
    for _, kept in guests_expiring.send(sender=User):
        idle = idle.exclude(pk__in=kept)
    ids = list(
        idle.select_for_update(skip_locked=True).values_list("pk", flat=True)[:REMOVAL_BATCH]
    )
    User.objects.filter(pk__in=ids).delete()
    return len(ids)
