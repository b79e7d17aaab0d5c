"""Keeping results off a leaderboard when they were not won on equal terms."""

from collections.abc import Iterable

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.play.models import Attempt, AttemptQuerySet, Exclusion, SolutionSighting

# Copying a known solution by keyboard takes about this long for each mark.
FASTEST_MS_PER_MARK = 150

REVERSIBLE = (Exclusion.STRUCK, Exclusion.TOO_FAST)


def note_solutions_seen(viewer: User, puzzles: Iterable[Puzzle]) -> None:
    """Call before showing solutions to staff. Solves that they already have stay ranked."""
    sightings = [SolutionSighting(viewer=viewer, puzzle=puzzle) for puzzle in puzzles]
    SolutionSighting.objects.bulk_create(sightings, ignore_conflicts=True)
    seen = [sighting.puzzle_id for sighting in sightings]
    under_way = viewer.attempts.filter(puzzle__in=seen, solved_at=None, exclusion="")
    under_way.update(exclusion=Exclusion.SAW_SOLUTION)


def exclusion_at_start(player: User, puzzle: Puzzle) -> str:
    if player.is_guest:
        return ""
    saw = SolutionSighting.objects.filter(viewer=player, puzzle=puzzle).exists()
    return Exclusion.SAW_SOLUTION if saw else ""


def flag_if_too_fast(attempt: Attempt, puzzle: Puzzle) -> None:
    """Set the exclusion of a solved daily that no person could have played. It is not saved."""
    if attempt.daily_id is None or attempt.exclusion:
        return
    marks = sum(mark in puzzle.rules.mark_names for row in puzzle.solution for mark in row)
    if attempt.elapsed_ms < marks * FASTEST_MS_PER_MARK:
        attempt.exclusion = Exclusion.TOO_FAST


def strike(attempts: AttemptQuerySet) -> int:
    return attempts.filter(exclusion__in=["", *REVERSIBLE]).update(exclusion=Exclusion.STRUCK)


def reinstate(attempts: AttemptQuerySet) -> int:
    return attempts.filter(exclusion__in=REVERSIBLE).update(exclusion="")
