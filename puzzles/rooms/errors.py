from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from rest_framework.exceptions import NotFound, PermissionDenied

from puzzles.play.errors import ConflictError
from puzzles.rooms.models import MOST_MEMBERS


class NoSuchRoomError(NotFound):
    default_detail = _("There is no room with this code.")


class NotMemberError(PermissionDenied):
    default_code = "not_member"
    default_detail = _("Join the room first.")


class NotHostError(PermissionDenied):
    default_code = "not_host"
    default_detail = _("Only the host can do this.")


class RemovedError(PermissionDenied):
    default_code = "removed"
    default_detail = _("The host has removed you from this room.")


class RoomClosedError(ConflictError):
    default_code = "room_closed"
    default_detail = _("This room has closed.")


class RoomFullError(ConflictError):
    default_code = "room_full"

    def __init__(self) -> None:
        detail = ngettext(
            "This room is full: it holds %(count)d person.",
            "This room is full: it holds %(count)d people.",
            MOST_MEMBERS,
        )
        super().__init__(detail % {"count": MOST_MEMBERS})


class TooFewPlayersError(ConflictError):
    default_code = "too_few_players"
    default_detail = _("A game needs two players. Send someone the link.")


class GameRunningError(ConflictError):
    default_code = "game_running"
    default_detail = _("This has to wait until the game is over.")


class NotPlayingError(ConflictError):
    default_code = "not_playing"
    default_detail = _("You are not playing a game in this room.")
