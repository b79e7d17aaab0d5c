"""Finds out whether Postgres is answering, so that nobody waits on one that is not."""

import socket
import threading
import time
from contextlib import suppress
from typing import Any, Self

import psycopg
from psycopg.errors import ConnectionTimeout
from psycopg.pq import TransactionStatus

PAUSE_SECONDS = 0.5
SILENCE_SECONDS = 3
WATCH_SECONDS = 1


class Server:
    """What the threads of this process know about Postgres."""

    def __init__(self) -> None:
        self.in_doubt = True
        self._failure = ""
        self._next_try = 0.0

    def require_answer(self, params: dict[str, Any]) -> None:
        """Connects outside the pool, which fails at once and with the true cause."""
        if time.monotonic() < self._next_try:
            raise psycopg.OperationalError(self._failure)
        if self._failure:
            # One thread asks for all, or a frozen server would hold every one of them.
            self._next_try = time.monotonic() + SILENCE_SECONDS
        try:
            psycopg.connect(**params).close()
        except psycopg.OperationalError as error:
            self.note_failure(error)
            raise
        self.in_doubt, self._failure, self._next_try = False, "", 0.0

    def note_failure(self, error: psycopg.OperationalError) -> None:
        self._failure, self._next_try = str(error), time.monotonic() + PAUSE_SECONDS
        self.in_doubt = True


server = Server()


class WatchfulConnection(psycopg.Connection[Any]):
    """Gives up on a frozen server, which no timeout of TCP's or of Postgres's own can do.

    A watchdog thread looks at the connection each second, so a statement pays nothing for it. A
    slow statement may take as long as it needs while the server still answers new connections.
    """

    busy_seconds: float = 0

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        login = (connection.info.dsn, connection.info.password)
        threading.Thread(target=connection._watch, args=login, name="watchdog", daemon=True).start()
        return connection

    def _watch(self, dsn: str, password: str) -> None:
        while not self.closed:
            time.sleep(WATCH_SECONDS)
            self.busy_seconds = self.busy_seconds + WATCH_SECONDS if self._is_busy() else 0
            if self.busy_seconds >= SILENCE_SECONDS:
                self.busy_seconds = 0
                if _is_frozen(dsn, password) and self._is_busy():
                    self._shut_socket()

    def _is_busy(self) -> bool:
        return self.info.transaction_status == TransactionStatus.ACTIVE

    def _shut_socket(self) -> None:
        """The waiting statement then fails, as it would if the server had hung up."""
        with (
            suppress(OSError, psycopg.OperationalError),
            socket.fromfd(self.fileno(), socket.AF_INET, socket.SOCK_STREAM) as duplicate,
        ):
            duplicate.shutdown(socket.SHUT_RDWR)


def _is_frozen(dsn: str, password: str) -> bool:
    try:
        psycopg.connect(dsn, password=password).close()
    except ConnectionTimeout as error:
        server.note_failure(error)
        return True
    except psycopg.OperationalError:
        pass  # A refusal, as from a full server, is an answer too.
    return False
