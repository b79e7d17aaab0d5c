from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.limits import address_key, count_hit, player_key
from accounts.models import User

if TYPE_CHECKING:
    from rest_framework.views import APIView


class PlayerThrottle(BaseThrottle):
    """Limits each player, and visitors by their address, under the view's `throttle_scope`."""

    seconds_to_wait = 0

    def allow_request(self, request: Request, view: "APIView") -> bool:
        player = request.user
        who = player_key(player) if isinstance(player, User) else address_key(request)
        self.seconds_to_wait = count_hit(getattr(view, "throttle_scope", None) or "api", who)
        return not self.seconds_to_wait

    def wait(self) -> float:
        return self.seconds_to_wait
