"""The web threads, shared so that one browser's heavy requests cannot slow everyone else's.

Python runs one thread at a time, so what is shared out is CPU time. A browser that has used more
than its part waits on the event loop, where waiting costs nothing. Alone, it never waits.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from django.conf import settings

from shakaserver.lib import engine_pool

T = TypeVar("T")

THREADS_EACH = 2
MOST_WAITING_EACH = 30
FREE_CPU_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 10
# The share is divided between the browsers that have been served within this time.
CROWD_SECONDS = 1
FORGOTTEN_AFTER_SECONDS = 60


class OverShareError(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        """How long the browser should stay away."""


@dataclass
class _Account:
    """The CPU time that a browser has used beyond its share."""

    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(THREADS_EACH))
    requests: int = 0
    used: float = 0.0
    counted_at: float = field(default_factory=time.monotonic)

    def seconds_to_wait(self, share: float) -> float:
        now = time.monotonic()
        self.used, self.counted_at = max(self.used - (now - self.counted_at) * share, 0), now
        return (self.used - FREE_CPU_SECONDS) / share


class SharedThreads:
    """A browser is known by its session's key. Work with none only waits for a thread."""

    def __init__(self, threads: int) -> None:
        self._places = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads + engine_pool.MOST_JOBS, "web")
        self._accounts: OrderedDict[str, _Account] = OrderedDict()
        self._crowd: OrderedDict[str, float] = OrderedDict()

    async def run(self, browser: str | None, work: Callable[[], T], *, patient: bool = False) -> T:
        """Raise OverShareError once the wait is known to be long, unless the work is `patient`."""
        loop = asyncio.get_running_loop()
        account = self._account(browser) if browser else _Account()
        if account.requests >= MOST_WAITING_EACH and not patient:
            raise OverShareError(1)
        held: list[asyncio.Semaphore] = []

        def give_way(cpu_seconds: float = 0) -> None:
            account.used += cpu_seconds
            while held:
                held.pop().release()

        def timed() -> T:
            charged_to = time.thread_time()

            def charge() -> None:
                nonlocal charged_to
                since, charged_to = charged_to, time.thread_time()
                loop.call_soon_threadsafe(give_way, charged_to - since)

            engine_pool.before_waiting.set(charge)
            try:
                return work()
            finally:
                charge()

        account.requests += 1
        try:
            await account.turns.acquire()
            held.append(account.turns)
            while (wait := account.seconds_to_wait(self._share())) > 0:
                if wait > LONGEST_WAIT_SECONDS and not patient:
                    raise OverShareError(wait)
                await asyncio.sleep(min(wait, CROWD_SECONDS))
            await self._places.acquire()
            held.append(self._places)
            if browser:
                self._crowd[browser] = time.monotonic()
                self._crowd.move_to_end(browser)
            return await loop.run_in_executor(self._threads, timed)
        finally:
            account.requests -= 1
            give_way()

    def _share(self) -> float:
        since = time.monotonic() - CROWD_SECONDS
        while self._crowd and next(iter(self._crowd.values())) < since:
            self._crowd.popitem(last=False)
        return max(1 / max(len(self._crowd), 1), float(settings.LEAST_CPU_SHARE))

    def _account(self, browser: str) -> _Account:
        accounts, since = self._accounts, time.monotonic() - FORGOTTEN_AFTER_SECONDS
        while accounts and next(iter(accounts.values())).counted_at < since:
            accounts.popitem(last=False)
        if browser not in accounts:
            accounts[browser] = _Account()
        accounts.move_to_end(browser)
        return accounts[browser]
