"""Django's Postgres backend, made quick to notice that the server has gone or come back.

By itself psycopg's pool makes every request wait out a timeout while Postgres is down, and after
a restart it sleeps between one dead connection and the next.
"""

import selectors
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg_pool import ConnectionPool, PoolTimeout

from shakaserver.postgresql.liveness import WatchfulConnection, server


def _has_input(connection: psycopg.Connection) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(timeout=0))


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pool_options := self.settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = WatchfulConnection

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
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            server.in_doubt = True
            raise
