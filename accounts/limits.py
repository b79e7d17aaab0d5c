"""Fixed-window rate limits, counted in the cache. A scope's rate is in the DRF settings."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from typing import TYPE_CHECKING

from django.core.cache import cache
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.settings import api_settings
from rest_framework.throttling import BaseThrottle

from accounts.models import User

if TYPE_CHECKING:
    from rest_framework.views import APIView

PERIOD_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


@dataclass(frozen=True)
class _Window:
    key: str
    allowance: int
    seconds_left: int


def count_hit(scope: str, who: str) -> int:
    """Count one use. Returns 0 if it is within the limit, and otherwise the seconds to wait."""
    window = _current_window(scope, who)
    return window.seconds_left if _increment(window) > window.allowance else 0


def refund_hit(scope: str, who: str) -> None:
    with suppress(ValueError):
        cache.decr(_current_window(scope, who).key)


def player_key(player: User) -> str:
    return f"player:{player.pk}"


def address_key(request: HttpRequest) -> str:
    address = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        # One IPv6 subscriber holds a whole /64.
        v6 = IPv6Address(address)
        address = v6.ipv4_mapped or IPv6Network((int(v6), 64), strict=False)
    return f"address:{address}"


def _current_window(scope: str, who: str) -> _Window:
    allowance, period = str(api_settings.DEFAULT_THROTTLE_RATES[scope]).split("/")
    length = PERIOD_SECONDS[period[0]]
    number, elapsed = divmod(time.time(), length)
    return _Window(f"limit:{scope}:{who}:{number:.0f}", int(allowance), math.ceil(length - elapsed))


def _increment(window: _Window) -> int:
    while True:
        with suppress(ValueError):
            return cache.incr(window.key)
        # The counter outlives its window, so that it cannot expire under a last increment.
        if cache.add(window.key, 1, timeout=window.seconds_left + 10):
            return 1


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
