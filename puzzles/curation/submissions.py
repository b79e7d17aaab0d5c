"""Solving a grid from outside, for imports and for players' own puzzles."""

import logging
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from puzzles.catalog import jobs
from puzzles.catalog.models import Puzzle
from puzzles.curation.jobs import explain_no_solution
from puzzles.curation.models import Outcome, Submission
from puzzles.engine.analysis import Analysis
from puzzles.engine.errors import BudgetError
from puzzles.engine.symmetry import grid_fingerprint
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


def stored_copy(submission: Submission) -> Puzzle | None:
    """The catalog's puzzle with these clues, in any orientation."""
    fingerprint = grid_fingerprint(submission.rules, submission.clues)
    return Puzzle.objects.filter(fingerprint=fingerprint).first()


def examine(submission: Submission) -> Analysis:
    """Solve a submission. If it has no solution, its unsaved `detail` gets any known cause."""
    analysis = run_job(jobs.analyse_grid, submission.genre, submission.clues)
    if not analysis.solutions:
        submission.detail = run_job(explain_no_solution, submission.genre, submission.clues)
    return analysis


def flaw_of(analysis: Analysis) -> Outcome:
    """Why an analysis has no puzzle."""
    return Outcome.NOT_UNIQUE if analysis.solutions else Outcome.UNSOLVABLE
