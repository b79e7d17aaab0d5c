"""tests/faults freezes a real Postgres. These are the cases that must not be taken for that."""

import psycopg
import pytest

from shakaserver.lib.postgresql import liveness
from tests.support.services import Postgres

SLOW = "SELECT 'done' FROM pg_sleep(0.3)"


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        server.query("CREATE ROLE lone LOGIN CONNECTION LIMIT 1")
        yield server


@pytest.fixture(autouse=True)
def _short_silence(monkeypatch):
    monkeypatch.setattr(liveness, "SILENCE_SECONDS", 0.05)


def test_a_slow_statement_is_left_to_finish(postgres):
    with liveness.WatchfulConnection.connect(postgres.url()) as connection:
        assert connection.execute(SLOW).fetchall() == [("done",)]


def test_so_is_one_on_a_server_that_refuses_more_connections(postgres):
    with liveness.WatchfulConnection.connect(postgres.url(), user="lone") as connection:
        with pytest.raises(psycopg.OperationalError, match="too many connections"):
            psycopg.connect(postgres.url(), user="lone")

        assert connection.execute(SLOW).fetchall() == [("done",)]
