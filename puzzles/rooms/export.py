from typing import Any

from django.db.models import F

from accounts.models import User
from puzzles.rooms.models import Entry


def export_rooms(player: User) -> dict[str, Any]:
    """The moves of these games are among the player's attempts."""
    rooms = player.memberships.order_by("pk").values(
        "seat", "is_host", "removed", "joined_at", code=F("room__code"), kind=F("room__mode")
    )
    games = Entry.objects.filter(attempt__player=player).order_by("pk")
    ratings = player.ratings.order_by("genre")
    return {
        "rooms": list(rooms),
        "room_games": list(
            games.values("attempt", "status", "rating", "rating_change", room=F("game__room__code"))
        ),
        "ratings": list(
            ratings.values("genre", "races", "wins", "mu", "sigma", rating=F("points"))
        ),
    }
