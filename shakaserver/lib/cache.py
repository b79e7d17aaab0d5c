"""A cache in Redis that carries on in the process's own memory while Redis is down."""

from collections.abc import Callable
from typing import Any

import redis
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient

from shakaserver.lib.redis_link import link_to

INCREMENT = """
if redis.call("EXISTS", KEYS[1]) == 1 then return redis.call("INCRBY", KEYS[1], ARGV[1]) end
"""


class _SharedClient(RedisCacheClient):
    """Django makes a cache object for each request, and each would open a connection."""

    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> redis.Redis:
        return link_to(self._servers[0]).client

    def incr(self, key: Any, delta: int) -> Any:
        """Every API request is counted, and Django's way takes two round trips."""
        count = self.get_client().eval(INCREMENT, 1, key, delta)
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


def _with_fallback(method: str) -> Callable[..., Any]:
    def call(self: "FallbackCache", *args: Any, **kwargs: Any) -> Any:
        return self.link.attempt(
            lambda: getattr(self.shared, method)(*args, **kwargs),
            otherwise=lambda: getattr(self.local, method)(*args, **kwargs),
        )

    return call


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.link = link_to(url)
        self.local = LocMemCache(url, params)
        self.shared = RedisCache(url, params)
        vars(self.shared)["_cache"] = _SharedClient([url])

    add = _with_fallback("add")
    clear = _with_fallback("clear")
    delete = _with_fallback("delete")
    get = _with_fallback("get")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    touch = _with_fallback("touch")
