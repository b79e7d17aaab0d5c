"""The watchdog tells a frozen Postgres from a slow or a full one."""

import threading

import psycopg
import pytest

from shakaserver.lib.postgresql import liveness
from tests.support.processes import frozen
from tests.support.services import Postgres
from tests.support.waiting import wait_until

SLOW = "SELECT 'done' FROM pg_sleep(0.3)"


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        server.query("CREATE ROLE lone LOGIN CONNECTION LIMIT 1")
        yield server


@pytest.fixture(autouse=True)
def _short_silence(monkeypatch):
    monkeypatch.setattr(liveness, "SILENCE_SECONDS", 0.05)
    monkeypatch.setattr(liveness, "WATCH_SECONDS", 0.02)
    monkeypatch.setattr(liveness, "server", liveness.Server())


def test_a_slow_statement_is_left_to_finish(postgres):
    with liveness.WatchfulConnection.connect(postgres.url()) as connection:
        assert connection.execute(SLOW).fetchall() == [("done",)]


def test_a_slow_statement_finishes_on_a_server_that_refuses_more_connections(postgres):
    with liveness.WatchfulConnection.connect(postgres.url(), user="lone") as connection:
        with pytest.raises(psycopg.OperationalError, match="too many connections"):
            psycopg.connect(postgres.url(), user="lone")

        assert connection.execute(SLOW).fetchall() == [("done",)]


def test_a_statement_fails_on_a_frozen_server_and_an_idle_connection_is_spared(postgres):
    url = f"{postgres.url()}?connect_timeout=2"
    waiting, idle = (liveness.WatchfulConnection.connect(url, autocommit=True) for _ in range(2))

    with waiting, idle:
        with frozen(postgres.family()), pytest.raises(psycopg.OperationalError):
            waiting.execute("SELECT 1")

        assert waiting.broken
        assert idle.execute("SELECT 1").fetchall() == [(1,)]


def test_a_watchdog_ends_with_its_connection(postgres):
    before = set(threading.enumerate())
    with liveness.WatchfulConnection.connect(postgres.url()):
        [watchdog] = [t for t in set(threading.enumerate()) - before if t.name == "watchdog"]

    wait_until(lambda: not watchdog.is_alive())
