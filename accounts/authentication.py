from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.arrivals import refuse_if_signing_in
from accounts.guests import current_player
from accounts.models import User


class PlayerAuthentication(SessionAuthentication):
    """Knows guests as well as accounts, and checks CSRF for visitors too, which DRF does not."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        player = current_player(request._request)
        if request.method not in SAFE_METHODS:
            self.enforce_csrf(request)
            if player is None:
                refuse_if_signing_in(request._request)
        return (player, None) if player else None
