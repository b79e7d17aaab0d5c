"""One Redis client a process, which leaves Redis alone for a moment after it fails."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
T = TypeVar("T")

TIMEOUT_SECONDS = 0.5
PAUSE_SECONDS = 2


class RedisLink:
    def __init__(self, url: str) -> None:
        self.client = redis.Redis.from_url(
            url,
            socket_connect_timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            # The one retry replaces a connection that a restart of Redis left dead.
            retry=Retry(NoBackoff(), retries=1, supported_errors=(redis.ConnectionError,)),
        )
        self._next_try = 0.0

    @property
    def is_paused(self) -> bool:
        return time.monotonic() < self._next_try

    def note_failure(self, error: Exception) -> None:
        if not self._next_try:
            logger.warning("Redis is not answering, so going on without it: %s", error)
        self._next_try = time.monotonic() + PAUSE_SECONDS

    def call(self, action: Callable[[], T], otherwise: Callable[[], T]) -> T:
        if self.is_paused:
            return otherwise()
        try:
            result = action()
        except redis.RedisError as error:
            self.note_failure(error)
            return otherwise()
        if self._next_try:
            logger.info("Redis is answering again.")
            self._next_try = 0.0
        return result


@cache
def link_to(url: str) -> RedisLink:
    return RedisLink(url)
