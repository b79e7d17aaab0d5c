"""The web process, shared so that one browser's heavy requests cannot slow everyone else's.

Python runs one thread at a time, so what is shared out is CPU time. A browser that has used more
than its part waits on the event loop, where waiting costs nothing. Alone, it never waits.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from django.conf import settings

from shakaserver.lib import engine_pool

T = TypeVar("T")

THREADS_EACH = 2
MOST_WAITING_EACH = 30
# A browser that goes on after this many refusals in a row waits for each further one.
QUICK_REFUSALS = 30
SLOW_REFUSAL_SECONDS = 1
FREE_CPU_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 10
LONGEST_WAIT_FOR_A_GAP_SECONDS = 1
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
    refusals: int = 0
    used: float = 0.0
    counted_at: float = field(default_factory=time.monotonic)

    def seconds_to_wait(self, share: float) -> float:
        now = time.monotonic()
        self.used, self.counted_at = max(self.used - (now - self.counted_at) * share, 0), now
        return (self.used - FREE_CPU_SECONDS) / share


class Shares:
    """Every browser's account. A browser is known by its session's key."""

    def __init__(self) -> None:
        self._accounts: OrderedDict[str, _Account] = OrderedDict()
        self._crowd: OrderedDict[str, float] = OrderedDict()

    def account(self, browser: str | None) -> _Account:
        if not browser:
            return _Account()
        accounts, since = self._accounts, time.monotonic() - FORGOTTEN_AFTER_SECONDS
        while accounts and next(iter(accounts.values())).counted_at < since:
            accounts.popitem(last=False)
        if browser not in accounts:
            accounts[browser] = _Account()
        accounts.move_to_end(browser)
        return accounts[browser]

    async def wait_for_credit(self, account: _Account, *, patient: bool) -> None:
        while (wait := account.seconds_to_wait(self._share())) > 0:
            if wait > LONGEST_WAIT_SECONDS and not patient:
                raise OverShareError(wait)
            await asyncio.sleep(min(wait, CROWD_SECONDS))

    async def take_turn(self, account: _Account, *, patient: bool) -> None:
        """No turn is held while waiting for credit, or a download would hold up a refusal."""
        while True:
            await self.wait_for_credit(account, patient=patient)
            await account.turns.acquire()
            if account.seconds_to_wait(self._share()) <= 0:
                return
            account.turns.release()

    def note_served(self, browser: str | None) -> None:
        if browser:
            self._crowd[browser] = time.monotonic()
            self._crowd.move_to_end(browser)

    async def spend(self, browser: str | None, cpu_seconds: float) -> None:
        """Wait for the browser's turn, and charge it in advance."""
        account = self.account(browser)
        await self.wait_for_credit(account, patient=True)
        account.used += cpu_seconds
        self.note_served(browser)

    def _share(self) -> float:
        since = time.monotonic() - CROWD_SECONDS
        while self._crowd and next(iter(self._crowd.values())) < since:
            self._crowd.popitem(last=False)
        return max(1 / max(len(self._crowd), 1), float(settings.LEAST_CPU_SHARE))


class SharedThreads:
    """Work with no browser only waits for a thread."""

    def __init__(self, threads: int, shares: Shares | None = None) -> None:
        self._places = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads + engine_pool.MOST_JOBS, "web")
        self._shares = shares or Shares()
        self._background_place = asyncio.Semaphore(1)
        self._at_work = 0
        self._gap = asyncio.Event()
        self._gap.set()

    async def run(
        self,
        browser: str | None,
        work: Callable[[], T],
        *,
        patient: bool = False,
        background: bool = False,
        prepare: Callable[[], Awaitable[None]] | None = None,
    ) -> T:
        """Raise OverShareError once the wait is known to be long, unless the work is `patient`.

        Work in the `background` starts one at a time, in the gaps between other work.
        `prepare` is awaited in the browser's turn, before the work takes a thread.
        """
        account = self._shares.account(browser)
        releases: list[Callable[[], None]] = []

        def give_way(cpu_seconds: float = 0) -> None:
            account.used += cpu_seconds
            while releases:
                releases.pop()()

        account.requests += 1
        try:
            if account.requests > MOST_WAITING_EACH and not patient:
                raise OverShareError(1)
            await self._shares.take_turn(account, patient=patient)
            releases.append(account.turns.release)
            account.refusals = 0
            if prepare:
                await prepare()
            if background:
                deadline = asyncio.get_running_loop().time() + LONGEST_WAIT_FOR_A_GAP_SECONDS
                await self._background_place.acquire()
                releases.append(self._background_place.release)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await self._gap.wait()
            await self._take_place()
            releases.append(self._leave_place)
            self._shares.note_served(browser)
            return await self._in_thread(work, give_way)
        except OverShareError as error:
            seconds = error.seconds
        finally:
            account.requests -= 1
            give_way()
        account.refusals += 1
        if account.refusals > QUICK_REFUSALS:
            await asyncio.sleep(SLOW_REFUSAL_SECONDS)
        raise OverShareError(seconds)

    async def _take_place(self) -> None:
        await self._places.acquire()
        self._at_work += 1
        self._gap.clear()

    def _leave_place(self) -> None:
        self._places.release()
        self._at_work -= 1
        if not self._at_work:
            self._gap.set()

    async def _in_thread(self, work: Callable[[], T], give_way: Callable[[float], None]) -> T:
        """`give_way` hears of the CPU time used, when the work ends or waits for the engine."""
        loop = asyncio.get_running_loop()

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

        return await loop.run_in_executor(self._threads, timed)
