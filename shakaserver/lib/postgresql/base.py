"""Django's Postgres backend, made quick to notice that the server has gone or come back.

By itself psycopg's pool makes every request wait out a timeout while Postgres is down, and after
a restart it sleeps between one dead connection and the next.

It also leaves nothing on a connection between transactions, where a pooler such as PgBouncer may
hand that connection to someone else.
"""

import selectors
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg.pq import TransactionStatus
from psycopg_pool import ConnectionPool, PoolTimeout

from shakaserver.lib.postgresql.liveness import WatchfulConnection, server


def _has_input(connection: psycopg.Connection) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(timeout=0))


class PreparingConnection(WatchfulConnection):
    """Prepares the statements of `shakaserver.lib.prepared_sql`, unless it leads to a pooler."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        if connection.prepare_threshold is None:
            # A pooler greets its clients with a process id that it has made up.
            backend = connection.execute("SELECT pg_backend_pid()").fetchone()
            if backend == (connection.info.backend_pid,):
                connection.prepare_threshold = 1
        return connection


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pool_options := self.settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = PreparingConnection

    def chunked_cursor(self) -> CursorWrapper:
        """`iterator()` gets a cursor on the server only inside a transaction."""
        self.ensure_connection()
        if self.connection.info.transaction_status == TransactionStatus.IDLE:
            return self.cursor()
        return super().chunked_cursor()

    def prepared_cursor(self) -> CursorWrapper:
        """Django's own cursors put the values into the SQL, so no two statements are alike."""
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = psycopg.Cursor(self.connection)
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        connection = self._borrow(conn_params)
        try:
            # An idle connection has nothing to read, unless the server has said goodbye.
            if _has_input(connection):
                ConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            server.in_doubt = True
            self.pool.putconn(connection)
            self.pool.drain()
            return self._borrow(conn_params)
        return connection

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
        if server.in_doubt:
            server.require_answer(conn_params)
        try:
            connection = super().get_new_connection(conn_params)
        except PoolTimeout:
            server.in_doubt = True
            raise
        connection.busy_seconds = 0  # Many quick requests in a row are not one long wait.
        return connection
