import os

import psutil
import pytest

from puzzles.catalog import jobs, offload
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.errors import RecipeError
from puzzles.engine.recipe import Recipe


@pytest.fixture
def child(monkeypatch):
    monkeypatch.setattr(offload, "_child", None)
    offload.enable()
    yield psutil.Process(offload.run(os.getpid))
    offload.shutdown()


def test_work_runs_in_the_caller_unless_the_child_is_enabled():
    assert offload.run(os.getpid) == os.getpid()


def test_the_child_has_low_priority_and_gives_the_same_results_and_errors(child):
    recipe = Recipe(Size(6, 6), Difficulty.EASY)

    puzzle, _ = offload.run(jobs.generate_timed, "tapa", recipe, "seed")

    assert puzzle == jobs.generate_timed("tapa", recipe, "seed")[0]
    assert child.nice() >= offload.NICENESS
    with pytest.raises(RecipeError, match="out of range"):
        offload.run(jobs.generate_timed, "tapa", Recipe(Size(1, 1), Difficulty.EASY), "seed")


def test_a_child_that_dies_is_reported_and_replaced(child):
    with pytest.raises(ChildProcessError):
        offload.run(os._exit, 1)

    assert offload.run(os.getpid) not in (child.pid, os.getpid())


def test_shutting_down_ends_the_child_for_good(child):
    offload.shutdown()

    assert not child.is_running()
    with pytest.raises(offload.ShuttingDownError):
        offload.run(os.getpid)
