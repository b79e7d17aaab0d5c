"""Child processes that leave nothing behind."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.waiting import wait_until

SETTING_PREFIXES = (
    "ALLOWED_HOSTS",
    "CELERY_",
    "DATABASE_URL",
    "DJANGO_",
    "EMAIL_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "SHAKA_",
    "TIME_ZONE",
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**settings):
    """This installation's programs on PATH, and no setting of Shaka's but those given.

    Pools are plain unless a style is given, since a composed board takes a second.
    """
    env = {name: text for name, text in os.environ.items() if not name.startswith(SETTING_PREFIXES)}
    path = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    given = {name: str(value) for name, value in settings.items()}
    return env | {"PATH": path, "SHAKA_ENV_FILE": os.devnull, "SHAKA_POOL_STYLE": "plain"} | given


def run(*command, env, check=True, text=True, **options):
    result = subprocess.run(command, env=env, capture_output=True, text=text, **options)
    assert not (check and result.returncode), f"{command} failed:\n{result.stdout}{result.stderr}"
    return result


@contextmanager
def frozen(processes):
    """Their connections stay open, and the kernel still acknowledges what is sent on them."""
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


class Process:
    """A program in a process group of its own. It can be stopped and started again."""

    def __init__(self, *command, stop_signal=signal.SIGTERM, **options):
        self.command = [str(word) for word in command]
        self._stop_signal = stop_signal
        self._options = options
        self._log = tempfile.NamedTemporaryFile("ab", prefix="shaka-log-")  # noqa: SIM115
        self._child = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    @property
    def pid(self):
        return self._child.pid

    @property
    def output(self):
        return Path(self._log.name).read_text(encoding="utf-8", errors="replace")

    def is_running(self):
        return self._child is not None and self._child.poll() is None

    def family(self):
        """The process and all its descendants, as psutil sees them."""
        head = psutil.Process(self.pid)
        return [head, *head.children(recursive=True)]

    def start(self):
        streams = {"stdin": subprocess.DEVNULL, "stdout": self._log, "stderr": self._log}
        self._child = subprocess.Popen(self.command, process_group=0, **streams, **self._options)
        return self

    def wait_until(self, condition, timeout=90):
        """Fails at once, and with the program's output, if the program ends first."""

        def holds():
            assert self.is_running(), f"{self.command} ended:\n{self.output}"
            return condition()

        return wait_until(holds, timeout, explain=lambda: self.output)

    def stop(self):
        """Asks the program to end, and returns its exit status."""
        self._child.send_signal(self._stop_signal)
        return self._child.wait(60)

    def press_ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)
        return self._child.wait(60)

    def kill(self):
        """`kill -9` of the whole group."""
        if self.is_running():
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self._child.wait()
