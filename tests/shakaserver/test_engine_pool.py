import os
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import psutil
import pytest
from django.db import connection

from puzzles.play import jobs
from shakaserver.lib import engine_pool
from shakaserver.lib.engine_pool import (
    EngineBusyError,
    EngineFailedError,
    Priority,
    SupersededError,
)
from tests.factories import make_attempt, make_puzzle, play_through

ENDLESS_JOB = """
import time
from shakaserver.lib.process_pool import checkpoint
while True:
    checkpoint()
    time.sleep(0.01)
"""

pytestmark = pytest.mark.django_db


@pytest.fixture
def queue():
    """A function that starts a job in another thread, and returns once the pool has admitted it."""
    engine_pool.start(2)
    waiting = Queue()

    def run(*args, **options):
        engine_pool.before_waiting.set(lambda: waiting.put(connection.connection))
        connection.ensure_connection()
        return engine_pool.run(*args, **options)

    def queue(*args, **options):
        future = threads.submit(run, *args, **options)
        assert waiting.get(timeout=30) is None, "a waiting job holds a database connection"
        return future

    with ThreadPoolExecutor(8) as threads:
        yield queue
        engine_pool.stop()


def test_a_heavy_player_gets_one_process_and_a_short_line_while_others_are_served(queue):
    endless = queue("heavy", exec, ENDLESS_JOB, supersedes="draft")
    behind = [queue("heavy", abs, -n) for n in range(1, engine_pool.MOST_JOBS_EACH)]

    with pytest.raises(EngineBusyError):
        engine_pool.run("heavy", abs, 0)
    child = psutil.Process(engine_pool.run("light", os.getpid))
    assert child.pid != os.getpid()
    assert child.nice() >= engine_pool.NICENESS
    assert not any(job.done() for job in (endless, *behind))

    assert engine_pool.run("heavy", abs, -7, supersedes="draft") == 7
    assert isinstance(endless.exception(), SupersededError)
    assert [job.result() for job in behind] == [1, 2]

    with pytest.raises(EngineFailedError):
        engine_pool.run("heavy", os._exit, 1)


def test_a_full_pool_refuses_at_once_and_a_long_wait_is_given_up(queue, monkeypatch):
    queue("ann", exec, ENDLESS_JOB)
    stale = queue("ann", abs, 0, supersedes="draft")
    queue("ann", abs, 0, supersedes="draft")
    assert isinstance(stale.exception(), SupersededError)

    monkeypatch.setattr(engine_pool, "LONGEST_WAIT_SECONDS", 0)
    with pytest.raises(EngineBusyError):
        engine_pool.run("ann", abs, 0)
    monkeypatch.setattr(engine_pool, "MOST_JOBS", 2)
    with pytest.raises(EngineBusyError):
        engine_pool.run("bob", abs, 0)


def test_a_busy_engine_is_a_429_that_spends_nothing_and_a_page_that_reloads(
    player, api, monkeypatch
):
    def busy(*args):
        raise EngineBusyError

    puzzle = make_puzzle("tapa", "6x6", "easy")
    game, solved = make_attempt(player, puzzle), play_through(make_attempt(player, puzzle), {2: 30})
    monkeypatch.setattr(jobs, "next_hint", busy)

    hint, page = api.post(f"/api/v1/attempts/{game.pk}/hint/"), api.get(f"/review/{solved.pk}/")

    game.refresh_from_db()
    assert (hint.status_code, hint["Retry-After"], hint.json()["code"]) == (429, "1", "engine_busy")
    assert game.hints_used == 0
    assert (page.status_code, page["Refresh"]) == (429, "1")
    assert "The solver is busy." in page.text


def test_slow_jobs_leave_a_process_and_places_in_line_to_players(queue, monkeypatch):
    monkeypatch.setattr(engine_pool, "MOST_JOBS", engine_pool.PLACES_KEPT_FOR_PLAY + 2)
    slow = {"supersedes": "draft", "priority": Priority.SLOW}
    first = queue("setter", exec, ENDLESS_JOB, **slow)
    second = queue("another setter", abs, -2, **slow)

    with pytest.raises(EngineBusyError):
        engine_pool.run("a third setter", abs, 0, **slow)
    assert engine_pool.run("player", abs, -1) == 1
    assert not second.done()

    assert engine_pool.run("setter", abs, -3, supersedes="draft", priority=Priority.QUICK) == 3
    assert isinstance(first.exception(), SupersededError)
    assert second.result() == 2


def test_a_hint_never_waits_for_a_setter(queue):
    for setter in ("ann", "bob"):
        queue(setter, exec, ENDLESS_JOB, priority=Priority.QUICK)

    assert engine_pool.run("player", abs, -1) == 1


def test_a_setter_who_edits_faster_than_the_solver_is_never_turned_away(queue):
    slow = {"supersedes": "draft", "priority": Priority.SLOW}
    edits = [queue("setter", exec, ENDLESS_JOB, **slow) for _ in range(2 * engine_pool.MOST_JOBS)]

    assert engine_pool.run("setter", abs, -1, **slow) == 1
    assert {type(edit.exception()) for edit in edits} == {SupersededError}
