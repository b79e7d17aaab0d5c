from collections.abc import Mapping
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.arrivals import past_arrivals
from accounts.errors import PlayerChanged, StaffCannotLeave
from accounts.guests import SEEN_PRECISION
from accounts.models import MergedGuest, User
from accounts.sessions import SessionStore
from accounts.signals import export_requested
from accounts.transactions import atomic_with_retries

REMOVAL_BATCH = 200


@transaction.atomic
def update_settings(
    player: User,
    on_leaderboards: bool | None = None,
    preferences: Mapping[str, object] | None = None,
) -> User:
    """Change the given settings and no others, whatever another tab is changing."""
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    player.chosen_preferences |= preferences or {}
    if on_leaderboards is not None:
        player.on_leaderboards = on_leaderboards
    player.save(update_fields=["chosen_preferences", "on_leaderboards"])
    return player


def export_player(player: User) -> dict[str, object]:
    addresses = EmailAddress.objects.filter(user=player).order_by("pk")
    export: dict[str, object] = {
        "exported_at": timezone.now(),
        "account": {
            "name": player.display_name,
            "is_guest": player.is_guest,
            "email": player.email,
            "email_addresses": list(addresses.values("email", "verified")),
            "joined_at": player.date_joined,
            "last_seen_at": player.last_seen,
            "last_signed_in_at": player.last_login,
            "on_leaderboards": player.on_leaderboards,
            "preferences": player.preferences,
        },
    }
    answers: list[tuple[Any, Any]] = export_requested.send(sender=User, user=player)
    for _, sections in answers:
        export.update(sections)
    return export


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


def email_status(user: User) -> tuple[str, str]:
    """The confirmed address and the one that awaits confirmation. Either may be empty."""
    confirmed, pending = EmailAddress.objects.get_verified(user), EmailAddress.objects.get_new(user)
    if confirmed:
        return confirmed.email, pending.email if pending else ""
    # An address that staff gave has no row in allauth's table until allauth first needs one.
    return "", pending.email if pending else user.email


def forget_former_emails(user: User) -> None:
    """Stop addresses that staff have replaced from signing in or resetting the password."""
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()


def remove_idle_guests() -> int:
    """Delete guests who can no longer come back, and return how many there were."""
    removed = 0
    while count := _remove_batch_of_idle_guests():
        removed += count
    return removed


def remove_expired_sessions() -> None:
    SessionStore.clear_expired()
    past_arrivals().delete()


@transaction.atomic
def _remove_batch_of_idle_guests() -> int:
    cutoff = timezone.now() - settings.GUEST_LIFETIME - SEEN_PRECISION
    idle = User.objects.filter(is_guest=True, last_seen__lt=cutoff)
    ids = list(
        idle.select_for_update(skip_locked=True).values_list("pk", flat=True)[:REMOVAL_BATCH]
    )
    User.objects.filter(pk__in=ids).delete()
    return len(ids)
