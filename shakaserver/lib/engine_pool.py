"""Runs the engine's work for requests in a few child processes, shared fairly between players.

    hint = engine_pool.run(player.pk, jobs.find_hint, position, marks)
    report = engine_pool.run(player.pk, jobs.analyse, genre, grid, supersedes="draft")

A job's module imports no models, and the job limits its own work with a `Budget`. Call `run`
outside any transaction. A process that has not started the pool does the work itself.
"""

import os
import threading
import time
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import TypeVar, TypeVarTuple

from django.db import connection
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import APIException

from shakaserver.lib.process_pool import Child, CutShortError, ShuttingDownError

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# Between the web process, at 0, and the generator.
NICENESS = 5
SETTERS_NICENESS = 10
MOST_JOBS = 32
MOST_JOBS_EACH = 3
PLACES_KEPT_FOR_PLAY = 8
LONGEST_WAIT_SECONDS = 10.0
LONGEST_SLOW_WAIT_SECONDS = 25.0
POLL_SECONDS = 0.02

before_waiting: ContextVar[Callable[[], object]] = ContextVar("before_waiting", default=lambda: 0)
"""The web server's hook, by which a request that waits here gives up its place to another."""


class EngineBusyError(APIException):
    status_code = 429
    default_detail = _("The solver is busy. Try again in a moment.")
    default_code = "engine_busy"
    wait = 1


class EngineFailedError(APIException):
    status_code = 503
    default_detail = _("The solver failed on this board. Your game is safe.")
    default_code = "engine_failed"


class SupersededError(APIException):
    status_code = 409
    default_detail = _("A newer request has replaced this one.")
    default_code = "superseded"


class Priority(IntEnum):
    """The order in which waiting jobs start."""

    PLAY = 0
    """Someone in a game is waiting."""
    QUICK = 1
    """From here on, jobs run in processes of their own, so a hint never waits for one."""
    SLOW = 2
    """It may take seconds, so such jobs leave one process to the quick ones."""


@dataclass(eq=False)
class _Job:
    owner: Hashable
    topic: str | None
    priority: Priority
    child: Child | None = None
    is_superseded: bool = False


class _Pool:
    """An owner has one job running at most, and their next waits behind everyone else's."""

    def __init__(self, processes: int) -> None:
        self.for_players = [Child(NICENESS) for _number in range(processes)]
        self.for_setters = [Child(SETTERS_NICENESS) for _number in range(processes)]
        self._jobs: list[_Job] = []
        self._changed = threading.Condition()

    def run(self, job: _Job, work: Callable[[], T]) -> T:
        self._admit(job)
        try:
            if not connection.in_atomic_block:
                connection.close()
            before_waiting.get()()
            return self._wait_for_child(job).run(work, lambda: job.is_superseded, POLL_SECONDS)
        except ShuttingDownError:
            raise EngineBusyError from None
        except CutShortError:
            raise SupersededError from None
        except ChildProcessError as error:
            raise EngineFailedError from error
        finally:
            with self._changed:
                self._jobs.remove(job)
                self._jobs.sort(key=lambda other: other.owner == job.owner)
                self._changed.notify_all()

    def _admit(self, job: _Job) -> None:
        with self._changed:
            own = [other for other in self._jobs if other.owner == job.owner]
            older = [other for other in own if job.topic and other.topic == job.topic]
            if len(own) - len(older) >= MOST_JOBS_EACH or len(self._jobs) >= MOST_JOBS:
                raise EngineBusyError
            optional = sum(other.priority > Priority.PLAY for other in self._jobs) - len(older)
            if job.priority > Priority.PLAY and optional >= MOST_JOBS - PLACES_KEPT_FOR_PLAY:
                raise EngineBusyError
            for other in older:
                other.is_superseded = True
            self._jobs.append(job)
            self._changed.notify_all()

    def _wait_for_child(self, job: _Job) -> Child:
        children, is_slow = self._children_for(job), job.priority is Priority.SLOW
        deadline = time.monotonic() + (
            LONGEST_SLOW_WAIT_SECONDS if is_slow else LONGEST_WAIT_SECONDS
        )
        with self._changed:
            while not job.is_superseded:
                taken = {other.child for other in self._jobs}
                free = [child for child in children if child not in taken]
                if free and self._next_in_line(children) is job:
                    job.child = free[0]
                    self._changed.notify_all()
                    return job.child
                if not self._changed.wait(deadline - time.monotonic()):
                    raise EngineBusyError
        raise SupersededError

    def _children_for(self, job: _Job) -> list[Child]:
        return self.for_players if job.priority is Priority.PLAY else self.for_setters

    def _next_in_line(self, children: list[Child]) -> _Job | None:
        running = [job for job in self._jobs if job.child]
        owners = {job.owner for job in running}
        line = [job for job in self._jobs if job.owner not in owners]
        line = [job for job in line if self._children_for(job) is children]
        if sum(job.priority is Priority.SLOW for job in running) >= max(len(children) - 1, 1):
            line = [job for job in line if job.priority is not Priority.SLOW]
        return min(line, key=lambda job: job.priority, default=None)


_pool: _Pool | None = None


def run(
    owner: Hashable,
    function: Callable[[*Ts], T],
    *args: *Ts,
    supersedes: str | None = None,
    priority: Priority = Priority.PLAY,
) -> T:
    """Return what `function(*args)` returns, or raise what it raises.

    `owner` is a player's id, or a visitor's `address_key`. Past their share, or when the pool is
    full, this raises EngineBusyError. An earlier job of theirs with the same `supersedes` raises
    SupersededError: at once if it is waiting, and otherwise from its next `checkpoint`.
    """
    work: Callable[[], T] = partial(function, *args)
    return _pool.run(_Job(owner, supersedes, priority), work) if _pool else work()


def start(processes: int, warm_up: Callable[[], object] = os.getpid) -> None:
    """Start the players' processes. As many again start when setters first need them."""
    global _pool
    _pool = _Pool(processes) if processes else None
    for child in _pool.for_players if _pool else ():
        child.submit(warm_up)


def stop() -> None:
    global _pool
    for child in (*_pool.for_players, *_pool.for_setters) if _pool else ():
        child.stop()
    _pool = None
