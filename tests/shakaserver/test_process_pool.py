import os

import psutil
import pytest

from puzzles.catalog import jobs
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.errors import RecipeError
from puzzles.engine.recipe import Recipe
from shakaserver.lib import process_pool


@pytest.fixture
def child(monkeypatch):
    monkeypatch.setattr(process_pool, "_child", None)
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


def test_a_child_that_dies_is_reported_and_replaced(child):
    with pytest.raises(ChildProcessError):
        process_pool.run(os._exit, 1)

    assert process_pool.run(os.getpid) not in (child.pid, os.getpid())


def test_shutting_down_ends_the_child_for_good(child):
    process_pool.shutdown()

    assert not child.is_running()
    with pytest.raises(process_pool.ShuttingDownError):
        process_pool.run(os.getpid)
