from typing import Any

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import User
from accounts.signals import export_requested


def export_player(player: User) -> dict[str, object]:
    """The sections of an export, for `json_text`. Long ones are iterators."""
    addresses = EmailAddress.objects.filter(user=player).order_by("pk")
    export: dict[str, object] = {
        "exported_at": timezone.now(),
        "account": {
            "name": player.name,
            "display_name": player.chosen_name,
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
