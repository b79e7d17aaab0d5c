import os
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from puzzles.catalog import jobs
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.errors import RecipeError
from puzzles.engine.recipe import Recipe
from shakaserver.lib import process_pool
from tests.support.processes import run
from tests.support.waiting import wait_until


@pytest.fixture
def child(monkeypatch):
    monkeypatch.setattr(process_pool, "_pool", None)
    process_pool.enable()
    yield psutil.Process(process_pool.run(os.getpid))
    process_pool.shutdown()


def test_work_runs_in_the_caller_unless_the_child_is_enabled():
    assert process_pool.run(os.getpid) == os.getpid()


def test_the_child_has_low_priority_and_gives_the_same_results_and_errors(child):
    recipe = Recipe(Size(6, 6), Difficulty.EASY)

    puzzle, _ = process_pool.run(jobs.generate_timed, "tapa", recipe, "seed")

    assert puzzle == jobs.generate_timed("tapa", recipe, "seed")[0]
    assert child.nice() >= process_pool.NICENESS
    with pytest.raises(RecipeError, match="out of range"):
        process_pool.run(jobs.generate_timed, "tapa", Recipe(Size(1, 1), Difficulty.EASY), "seed")


def test_work_that_is_interleaved_with_a_job_gets_a_child_of_its_own(child, tmp_path):
    gate, spares = tmp_path / "gate", []

    def open_gate():
        spares.append(psutil.Process(process_pool.run(os.getpid)))
        gate.touch()

    with process_pool.interleaving(open_gate):
        process_pool.run(wait_until, gate.exists)
    process_pool.shutdown()

    assert spares[0].pid not in (child.pid, os.getpid())
    assert not spares[0].is_running()


def test_a_child_that_dies_is_reported_and_replaced(child):
    with pytest.raises(ChildProcessError):
        process_pool.run(os._exit, 1)

    assert process_pool.run(os.getpid) not in (child.pid, os.getpid())


def test_shutting_down_ends_the_child_for_good(child):
    process_pool.shutdown()

    assert not child.is_running()
    with pytest.raises(process_pool.ShuttingDownError):
        process_pool.run(os.getpid)


def test_a_child_killed_while_idle_costs_no_job(child):
    child.kill()
    wait_until(lambda: not child.is_running())

    assert process_pool.run(abs, -1) == 1


def test_shutting_down_cuts_a_running_job_short(child, tmp_path):
    started = tmp_path / "started"
    job = f"import time; open({str(started)!r}, 'w'); time.sleep(600)"
    with ThreadPoolExecutor() as threads:
        result = threads.submit(process_pool.run, exec, job)
        wait_until(started.exists)

        process_pool.shutdown()

        assert isinstance(result.exception(), process_pool.ShuttingDownError)


KILLED_PARENT = """
import os
from shakaserver.lib import process_pool
process_pool.enable()
print(process_pool.run(os.getpid), flush=True)
os.kill(os.getpid(), 9)
"""


def test_the_child_ends_when_its_parent_is_killed():
    # The child shares the output's pipe, so `run` returns only once it has ended too.
    parent = run(sys.executable, "-c", KILLED_PARENT, env=None, check=False)

    assert (parent.returncode, parent.stdout.strip().isdecimal()) == (-9, True)


ENDLESS_JOB = "from shakaserver.lib.process_pool import checkpoint\nwhile True: checkpoint()"


def test_a_job_in_the_caller_stops_at_a_checkpoint_once_its_condition_holds():
    answers = iter([False, True])

    with pytest.raises(process_pool.CutShortError), process_pool.stopping_when(answers.__next__):
        process_pool.run(exec, ENDLESS_JOB)

    assert list(answers) == []


def test_a_job_in_the_child_is_stopped_and_the_same_child_does_the_next(child):
    with pytest.raises(process_pool.CutShortError), process_pool.stopping_when(lambda: True):
        process_pool.run(exec, ENDLESS_JOB)

    process_pool.run(process_pool.checkpoint)
    assert process_pool.run(os.getpid) == child.pid
