from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException

from puzzles.play.errors import ConflictError


class ChecksBusyError(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "checks_busy"
    default_detail = _("Too many puzzles are waiting to be checked. Try again in a minute.")
    wait = 60


class AlreadyPublishedError(ConflictError):
    default_code = "already_published"
    default_detail = _(
        "You have published these clues already. To give them another title, withdraw that first."
    )


class TooManyPublicationsError(ConflictError):
    default_code = "too_many_publications"


class NotSubmittableError(ConflictError):
    default_code = "not_submittable"


class NotWithdrawableError(ConflictError):
    default_code = "not_withdrawable"
