"""Runs CPU-bound work in child processes of low priority.

In a web process such work would hold the interpreter lock and slow every page. A process that
has not enabled the pool, such as a Celery worker, runs the work itself.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10


class ShuttingDownError(RuntimeError):
    pass


class _Pool:
    """Children start on first use, and again after one dies. They exit when the lifeline closes."""

    def __init__(self, processes: int) -> None:
        context = multiprocessing.get_context("spawn")
        childs_end, self._lifeline = context.Pipe(duplex=False)
        self._new_executor = partial(
            ProcessPoolExecutor, processes, context, _start_child, (childs_end,)
        )
        self._executor = self._new_executor()
        self._lock = threading.Lock()

    def run(self, job: Callable[[], T]) -> T:
        try:
            return self._submit(job).result()
        except BrokenProcessPool as error:
            if self._lifeline.closed:
                raise ShuttingDownError from None
            raise ChildProcessError("the process that makes puzzles died") from error

    def stop(self) -> None:
        with self._lock:
            self._lifeline.close()
        self._executor.shutdown()

    def _submit(self, job: Callable[[], T]) -> Future[T]:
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


_pool: _Pool | None = None


def enable(processes: int = 1) -> None:
    global _pool
    if not os.access(".", os.X_OK):
        os.chdir("/")  # A child enters its parent's folder, which `sudo -u` may have closed.
    _pool = _Pool(processes)


def shutdown() -> None:
    if _pool is not None:
        _pool.stop()


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function whose module imports no models, and raise whatever it raises."""
    job = partial(function, *args, **kwargs)
    return _pool.run(job) if _pool else job()


def _start_child(lifeline: Connection) -> None:
    def exit_with_parent() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(NICENESS)
        os.setpgrp()  # A signal to the parent's group must not pass for a crash of the job.
    threading.Thread(target=exit_with_parent, daemon=True).start()
