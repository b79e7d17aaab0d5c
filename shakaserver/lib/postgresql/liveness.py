"""Finds out whether Postgres is answering, so that nobody waits on one that is not."""

import time
from typing import Any

import psycopg
from psycopg.errors import ConnectionTimeout, _WaitTimeout

PAUSE_SECONDS = 0.5
SILENCE_SECONDS = 3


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

    A slow statement, such as a migration's, may take as long as it needs while the server still
    answers new connections.
    """

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        while True:
            try:
                return super().wait(gen, interval, SILENCE_SECONDS)
            except _WaitTimeout:
                self._close_if_frozen()

    def _close_if_frozen(self) -> None:
        try:
            psycopg.connect(self.info.dsn, password=self.info.password).close()
        except ConnectionTimeout as error:
            server.note_failure(error)
            self.close()
            raise
        except psycopg.OperationalError:
            pass  # A refusal, as from a full server, is an answer too.
