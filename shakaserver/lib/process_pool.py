"""Runs CPU-bound work in a low-priority child process.

The embedded worker is a thread of the web process, where generating would hold the interpreter
lock and slow every page. Elsewhere the child is never enabled, and work runs in the caller.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10


class ShuttingDownError(RuntimeError):
    pass


class _Child:
    """Starts on first use, and again if it dies. It exits by itself when its parent does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def call(self, job: Any) -> Any:
        with self._lock:
            if self._stopped:
                raise ShuttingDownError
            if self._process is None or self._process.poll() is not None:
                self._reap()
                self._process = _spawn()
            try:
                _send(cast(IO[bytes], self._process.stdin), job)
                result, error = pickle.load(cast(IO[bytes], self._process.stdout))
            except (EOFError, OSError, pickle.UnpicklingError) as broken:
                self._reap()
                if self._stopped:
                    raise ShuttingDownError from None
                raise ChildProcessError("the process that makes puzzles died") from broken
        if error is not None:
            raise error
        return result

    def stop(self) -> None:
        self._stopped = True
        if process := self._process:
            process.kill()
        with self._lock:
            self._reap()

    def _reap(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process.wait()
            self._process = None


_child: _Child | None = None


def enable() -> None:
    global _child
    _child = _Child()


def shutdown() -> None:
    if _child is not None:
        _child.stop()


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function from `jobs`, and raise whatever it raises."""
    if _child is None:
        return function(*args, **kwargs)
    return cast(T, _child.call((function, args, kwargs)))


def _spawn() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Out of reach of the terminal's Ctrl-C: the parent ends it.
        process_group=0 if os.name == "posix" else None,
    )


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                result = function(*args, **kwargs)
            except Exception as error:
                _send(sys.stdout.buffer, (None, error))
            else:
                _send(sys.stdout.buffer, (result, None))


if __name__ == "__main__":
    _serve()
