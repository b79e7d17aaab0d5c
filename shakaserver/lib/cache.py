"""A cache in Redis that carries on in the process's own memory while Redis is down.

Django's Redis cache would open a connection for each thread, and take two round trips to count
a request.
"""

import pickle
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache

from shakaserver.lib.redis_link import link_to

INCREMENT = """
if redis.call("EXISTS", KEYS[1]) == 1 then return redis.call("INCRBY", KEYS[1], ARGV[1]) end
"""


def _with_fallback(method: Callable[..., Any]) -> Any:
    def call(self: "FallbackCache", *args: Any, **kwargs: Any) -> Any:
        return self.link.call(
            lambda: method(self, *args, **kwargs),
            otherwise=lambda: getattr(self.local, method.__name__)(*args, **kwargs),
        )

    return call


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.link = link_to(url)
        self.local = LocMemCache(url, params)

    @_with_fallback
    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        data: Any = self.link.client.get(self.make_key(key, version))
        if data is None:
            return default
        return pickle.loads(data) if data.startswith(pickle.PROTO) else int(data)

    @_with_fallback
    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._store(self.make_key(key, version), value, timeout, only_if_new=False)

    @_with_fallback
    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return self._store(self.make_key(key, version), value, timeout, only_if_new=True)

    @_with_fallback
    def incr(self, key: str, delta: int = 1, version: int | None = None) -> Any:
        count = self.link.client.eval(INCREMENT, 1, self.make_key(key, version), delta)
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count

    @_with_fallback
    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        name, ms = self.make_key(key, version), self._milliseconds(timeout)
        return self.link.client.getex(name, px=ms, persist=ms is None) is not None

    @_with_fallback
    def delete(self, key: str, version: int | None = None) -> bool:
        return bool(self.link.client.delete(self.make_key(key, version)))

    @_with_fallback
    def clear(self) -> None:
        self.link.client.flushdb()

    def _store(self, name: str, value: Any, timeout: Any, only_if_new: bool) -> bool:
        # An integer is stored as digits, which Redis can increment.
        data = value if type(value) is int else pickle.dumps(value)
        return bool(
            self.link.client.set(name, data, px=self._milliseconds(timeout), nx=only_if_new)
        )

    def _milliseconds(self, timeout: Any) -> int | None:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return None if seconds is None else max(1, int(1000 * seconds))
