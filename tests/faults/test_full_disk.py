"""A database that still answers, but can store nothing more."""

import resource
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from time_machine import travel

from shakaserver.lib import full_disk, heartbeat
from tests.support.players import Player, solving_moves
from tests.support.servers import embedded


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_with_no_room_on_disk_saves_and_readiness_both_say_so(tmp_path):
    with embedded(tmp_path) as site:
        player = Player(site.url)
        attempt = player.start()
        move = solving_moves(attempt)[0]
        server = psutil.Process(site.pid)
        unlimited = server.rlimit(resource.RLIMIT_FSIZE)

        # The kernel then refuses every write past a file's first 4 KiB.
        server.rlimit(resource.RLIMIT_FSIZE, (4096, unlimited[1]))
        assert site.readiness()["database"] == "down"
        refusal = player.send_moves(attempt, move)
        assert (refusal.status_code, refusal.json()["code"]) == (503, "database_unavailable")
        assert "cannot store" in refusal.json()["detail"]
        assert "Is its disk full?" in site.output
        assert site.answers()

        server.rlimit(resource.RLIMIT_FSIZE, unlimited)
        player.send_moves(attempt, move).raise_for_status()
        assert [stored["id"] for stored in player.log_of(attempt)["moves"]] == [move["id"]]


@pytest.mark.parametrize(
    ("pragma", "table", "refused"),
    [("max_page_count=1", "games", True), ("query_only=1", "games", True), ("encoding", "", False)],
)
def test_a_full_or_read_only_sqlite_is_told_from_other_errors(pragma, table, refused):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"PRAGMA {pragma}")
        with pytest.raises(sqlite3.OperationalError) as raised:
            database.execute(f"CREATE TABLE {table} (id)")
    error = OperationalError()
    error.__cause__ = raised.value

    assert full_disk.is_refused_write(error) is refused


def test_readiness_remembers_a_refused_write_though_its_own_fits(client, transactional_db):
    with travel(0, tick=False) as clock:
        heartbeat.beat()
        full_disk.note_refused_write()
        assert client.get("/readyz").status_code == 503

        clock.shift(full_disk.REMEMBERED_SECONDS)

        assert client.get("/readyz").status_code == 200
        assert not Session.objects.exists()
