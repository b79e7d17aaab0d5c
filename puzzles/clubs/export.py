from typing import Any

from django.db.models import F

from accounts.models import User


def export_clubs(player: User) -> dict[str, Any]:
    seats = player.club_memberships.order_by("pk").values(
        "is_organiser", "given_name", "joined_at", code=F("club__code"), name=F("club__name")
    )
    return {
        "clubs": list(seats),
        "removed_from_clubs": list(player.barred_from.order_by("pk").values("name")),
    }
