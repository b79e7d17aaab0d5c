import re

from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import ParseError
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.arrivals import refuse_if_signing_in
from accounts.errors import OtherPlayer, SignedOut
from accounts.guests import current_guest
from accounts.models import MergedGuest, User

# A response names its player in this header, and a page names the player that it was drawn for.
PLAYER_HEADER = "X-Player-Id"
PLAYER_ID = re.compile(r"[0-9]{1,18}")


class PlayerAuthentication(SessionAuthentication):
    """Knows guests as well as accounts, and checks CSRF for visitors too, which DRF does not."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        expected = expected_player_id(request)
        signed_in = super().authenticate(request)
        player = signed_in[0] if signed_in else current_guest(request)
        is_write = request.method not in SAFE_METHODS
        if is_write and not signed_in:
            self.enforce_csrf(request)
        if player is None and (is_write or expected is not None):
            refuse_if_signing_in(request)
        if expected is not None and not (player and _is_or_was(player, expected)):
            raise OtherPlayer if player and not player.is_guest else SignedOut
        return (player, None) if player else None


def expected_player_id(request: HttpRequest) -> int | None:
    """The player whom a request is meant for, or None if it is for whoever holds the cookie."""
    if not (text := request.headers.get(PLAYER_HEADER)):
        return None
    if not PLAYER_ID.fullmatch(text):
        message = _("%(header)s must repeat the number that an earlier answer gave.")
        raise ParseError(message % {"header": PLAYER_HEADER})
    return int(text)


def _is_or_was(player: User, player_id: int) -> bool:
    return (
        player.pk == player_id
        or MergedGuest.objects.filter(guest_id=player_id, account=player).exists()
    )
