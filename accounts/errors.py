from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException, PermissionDenied, Throttled


class TooManyGuests(Throttled):
    default_detail = _("Too many new guests have come from your network. Sign in, or try later.")
    default_code = "too_many_guests"
    wait: int


class PlayerChanged(APIException):
    """A write crossed with a sign-in. Sent again with the new cookies, it reaches the account."""

    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_detail = _("You signed in while this was being sent. Send it again.")
    default_code = "player_changed"
    wait = 1


class SignedOut(APIException):
    """The page's player has left this browser. Signing in again lets the page carry on."""

    status_code = status.HTTP_409_CONFLICT
    default_detail = _("You are signed out. Sign in again to carry on.")
    default_code = "signed_out"


class OtherPlayer(APIException):
    status_code = status.HTTP_409_CONFLICT
    default_detail = _("Another account is signed in now. Reload the page.")
    default_code = "other_player"


class StaffCannotLeave(PermissionDenied):
    """Staff would take their entries in the admin's log along, and one may be the last admin."""

    default_detail = _("A staff account is deleted by an admin, at /admin/.")
    default_code = "is_staff"


class MailError(Exception):
    """The mail server could not be reached, or refused a message."""


class OutdatedPasswordError(Exception):
    """Another request changed the password after this one had read it."""
