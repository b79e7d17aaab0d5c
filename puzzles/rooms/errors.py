from rest_framework.exceptions import NotFound, PermissionDenied

from puzzles.play.errors import ConflictError
from puzzles.rooms.models import MOST_MEMBERS


class NoSuchRoomError(NotFound):
    default_detail = "There is no room with this code."


class NotMemberError(PermissionDenied):
    default_code = "not_member"
    default_detail = "Join the room first."


class NotHostError(PermissionDenied):
    default_code = "not_host"
    default_detail = "Only the host can do this."


class RemovedError(PermissionDenied):
    default_code = "removed"
    default_detail = "The host has removed you from this room."


class RoomClosedError(ConflictError):
    default_code = "room_closed"
    default_detail = "This room has closed."


class RoomFullError(ConflictError):
    default_code = "room_full"
    default_detail = f"This room is full: it holds {MOST_MEMBERS} people."


class TooFewPlayersError(ConflictError):
    default_code = "too_few_players"
    default_detail = "A game needs two players. Send someone the link."


class GameRunningError(ConflictError):
    default_code = "game_running"
    default_detail = "This has to wait until the game is over."


class NotPlayingError(ConflictError):
    default_code = "not_playing"
    default_detail = "You are not playing a game in this room."
