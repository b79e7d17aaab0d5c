"""Runs CPU-bound work in a child process of low priority.

In a web process such work would hold the interpreter lock and slow every page. A process that
has not enabled the pool, such as a Celery worker, runs the work itself.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10
POLL_SECONDS = 0.2

_must_stop: ContextVar[Callable[[], bool]] = ContextVar("must_stop", default=lambda: False)
_depth: ContextVar[int] = ContextVar("depth", default=0)


class CutShortError(RuntimeError):
    """A job was stopped through no fault of its own."""


class ShuttingDownError(CutShortError):
    pass


class Child:
    """One process. It starts on first use, and again after it dies.

    The lifeline brings it the numbers of jobs to stop, and it exits when the lifeline closes.
    """

    def __init__(self, niceness: int = NICENESS) -> None:
        if not os.access(".", os.X_OK):
            os.chdir("/")  # A child enters its parent's folder, which `sudo -u` may have closed.
        context = multiprocessing.get_context("spawn")
        childs_end, self._lifeline = context.Pipe(duplex=False)
        start = _start_child, (childs_end, niceness)
        self._new_executor = partial(ProcessPoolExecutor, 1, context, *start)
        self._executor = self._new_executor()
        self._lock = threading.Lock()
        self._numbers = count(1)
        self._spare: Child | None = None

    def run(self, job: Callable[[], T], must_stop: Callable[[], bool], poll_seconds: float) -> T:
        number = next(self._numbers)
        future = self.submit(partial(_run_in_child, number, job))
        try:
            while futures.wait([future], poll_seconds).not_done and not must_stop():
                pass
        finally:
            with self._lock:
                if not (future.done() or self._lifeline.closed):
                    self._lifeline.send(number)
        try:
            return future.result()
        except BrokenProcessPool as error:
            if self._lifeline.closed:
                raise ShuttingDownError from None
            raise ChildProcessError("the process that ran the job died") from error

    def stop(self) -> None:
        with self._lock:
            self._lifeline.close()
        if self._spare:
            self._spare.stop()
        self._executor.shutdown()

    def spare(self) -> "Child":
        """Another child, for work that cannot wait for this one's job. It stops with this one."""
        with self._lock:
            if self._lifeline.closed:
                raise ShuttingDownError
            self._spare = self._spare or Child()
            return self._spare

    def submit(self, job: Callable[[], T]) -> Future[T]:
        if os.name == "posix" and threading.current_thread() is not threading.main_thread():
            # A child inherits this thread's mask, which spares it a Ctrl-C while it starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with self._lock:
            if self._lifeline.closed:
                raise ShuttingDownError
            try:
                return self._executor.submit(job)
            except BrokenProcessPool:
                self._executor = self._new_executor()
                return self._executor.submit(job)


_pool: Child | None = None


def enable() -> None:
    global _pool
    _pool = Child()


def shutdown() -> None:
    if _pool is not None:
        _pool.stop()


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function whose module imports no models, and raise whatever it raises."""
    job = partial(function, *args, **kwargs)
    if (child := _pool) is None:
        return job()
    for _ in range(_depth.get()):
        child = child.spare()
    return child.run(job, _must_stop.get(), POLL_SECONDS)


@contextmanager
def stopping_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Test a condition in this process a few times a second, while the block's jobs run.

    Once it holds, a job raises CutShortError from its next `checkpoint`.
    """
    due = time.monotonic() + POLL_SECONDS

    def poll() -> bool:
        nonlocal due
        if (now := time.monotonic()) < due:
            return False
        due = now + POLL_SECONDS
        return condition()

    token = _must_stop.set(poll)
    try:
        yield
    finally:
        _must_stop.reset(token)


@contextmanager
def interleaving(work: Callable[[], None]) -> Iterator[None]:
    """Do other work a few times a second while the block's jobs run, and lose none of theirs.

    Jobs that it starts get a child of their own. With no child, the block's job waits for them.
    """

    def take_turn() -> bool:
        token = _depth.set(_depth.get() + 1)
        try:
            with stopping_when(lambda: False):
                work()
        finally:
            _depth.reset(token)
        return False

    with stopping_when(take_turn):
        yield


def checkpoint() -> None:
    """A long job calls this often, wherever it can be stopped."""
    if _must_stop.get()():
        raise CutShortError


_stopped_job = 0


def _run_in_child(number: int, job: Callable[[], T]) -> T:
    _must_stop.set(lambda: _stopped_job == number)
    return job()


def _start_child(lifeline: Connection, niceness: int) -> None:
    def follow_parent() -> None:
        global _stopped_job
        try:
            while True:
                _stopped_job = lifeline.recv()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(niceness)
        os.setpgrp()  # A signal to the parent's group must not pass for a crash of the job.
    threading.Thread(target=follow_parent, daemon=True).start()
