from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException, PermissionDenied


class ConflictError(APIException):
    """The request is well formed, but the game is not in a state to take it."""

    status_code = status.HTTP_409_CONFLICT


class NotStartedError(ConflictError):
    default_code = "not_started"
    default_detail = _("The countdown is still running.")
    wait = 1


class BoardClosedError(ConflictError):
    default_code = "board_closed"
    default_detail = _("This game is over, so its board takes no more moves.")


class TooManyMovesError(ConflictError):
    default_code = "too_many_moves"


class NothingToHintError(ConflictError):
    default_code = "nothing_to_hint"
    default_detail = _("Every cell is already right.")


class NotSolvedError(ConflictError):
    default_code = "not_solved"
    default_detail = _("This is only available once the puzzle is solved.")


class NotCasualError(ConflictError):
    default_code = "not_casual"
    default_detail = _("This is only for solo games, on a puzzle that nobody is competing on.")


class NotGivenUpError(ConflictError):
    default_code = "not_given_up"
    default_detail = _("The solution is only shown once you have given up.")


class NoHintsLeftError(PermissionDenied):
    default_code = "no_hints_left"
    default_detail = _("There are no hints left for this board.")


class SealedError(NoHintsLeftError):
    default_detail = _("Everyone solves this unaided, so it has no hints or nudges for now.")


class LevelLockedError(PermissionDenied):
    default_code = "level_locked"


class PuzzleHeldError(PermissionDenied):
    default_code = "puzzle_held"
    default_detail = _(
        "This puzzle is part of a daily, a race or a contest, so it cannot be opened for now."
    )
