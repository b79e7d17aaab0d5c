"""Solving a grid from outside, for imports and for players' own puzzles."""

import logging
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from puzzles.catalog import jobs
from puzzles.catalog.models import Puzzle
from puzzles.engine.analysis import Analysis
from puzzles.engine.errors import BudgetError
from puzzles.engine.symmetry import grid_fingerprint
from puzzles.studio.jobs import explain_no_solution
from puzzles.studio.models import Outcome, OutsideGrid
from shakaserver.lib import process_pool

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class UndecidedError(Exception):
    """The solver gave no answer. The message says why."""


def run_job(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a job. Even a crash is an answer, or one grid would block its queue for ever."""
    try:
        return process_pool.run(job, *args, **kwargs)
    except process_pool.ShuttingDownError:
        raise
    except BudgetError:
        raise UndecidedError("the solver could not settle it within its work budget") from None
    except Exception as error:
        logger.exception("The job %s failed", job.__name__)
        raise UndecidedError("it caused an error, which is in the server's log") from error


def stored_copy(outside: OutsideGrid) -> Puzzle | None:
    """The catalog's puzzle with these clues, in any orientation."""
    fingerprint = grid_fingerprint(outside.rules, outside.clues)
    return Puzzle.objects.filter(fingerprint=fingerprint).first()


def examine(outside: OutsideGrid) -> Analysis:
    """Solve a grid. If it has no solution, its unsaved `detail` gets any known cause."""
    analysis = run_job(jobs.analyse_grid, outside.genre, outside.clues)
    if not analysis.solutions:
        outside.detail = run_job(explain_no_solution, outside.genre, outside.clues)
    return analysis


def flaw_of(analysis: Analysis) -> Outcome:
    """Why an analysis has no puzzle."""
    return Outcome.NOT_UNIQUE if analysis.solutions else Outcome.UNSOLVABLE
