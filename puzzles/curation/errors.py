from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException

from puzzles.play.errors import ConflictError


class NotCountedError(ConflictError):
    default_code = "not_counted"
    default_detail = _("This game is left out of the statistics, so it has no vote.")


class ChecksBusyError(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "checks_busy"
    default_detail = _("Too many puzzles are waiting to be checked. Try again in a minute.")
    wait = 60


class RefusedError(Exception):
    """A curator asked for something that cannot be done. The message says why."""


class UnconfirmedError(Exception):
    """A curator asked for something that needs a warning first. Its `args` are `Harm`s."""
