"""The patterns and techniques that a puzzle's hints show, which are stored with it.

A grading lists what the solver used. Hints take the step that is cheapest for a person, so
only a walk along them tells what a player will meet.
"""

import logging
from typing import Any

from puzzles.catalog import jobs
from puzzles.catalog.crashes import SetAsideError, counting_crashes
from puzzles.catalog.jobs import Shown
from puzzles.catalog.models import HINTS_VERSION, Puzzle
from puzzles.engine.genre import Genre
from puzzles.engine.reasoning import GradedPuzzle
from shakaserver.lib import process_pool

logger = logging.getLogger(__name__)


def shown_by(genre: Genre, puzzle: GradedPuzzle) -> Shown:
    """Walk a puzzle's hints, which is too slow to do under a lock."""
    grade = puzzle.grading.difficulty
    try:
        return process_pool.run(jobs.walk_hints, genre.name, puzzle.grid, puzzle.solution, grade)
    except process_pool.CutShortError:
        raise
    except Exception:
        # A crash has to be an answer, or one puzzle would block its queue for ever.
        logger.exception("Walking the hints of a %s puzzle failed", genre.title)
        return Shown((), ())


def as_fields(shown: Shown) -> dict[str, Any]:
    return {
        "techniques": list(shown.techniques),
        "patterns": list(shown.patterns),
        "hints_version": HINTS_VERSION,
    }


def refresh(puzzle: Puzzle) -> None:
    Puzzle.objects.filter(pk=puzzle.pk).update(**as_fields(shown_by(puzzle.rules, puzzle.graded)))


def refresh_next() -> bool:
    """Bring one puzzle up to date, those of the pools first. Return False if all are."""
    stale = Puzzle.objects.filter(hints_version__lt=HINTS_VERSION).order_by("hints_version", "pk")
    if puzzle := stale.exclude(pool=None).first() or stale.first():
        try:
            with counting_crashes(f"Listing the patterns of puzzle {puzzle.pk}"):
                refresh(puzzle)
        except SetAsideError:
            stale.filter(pk=puzzle.pk).update(hints_version=HINTS_VERSION)
    return puzzle is not None
