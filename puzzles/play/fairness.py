"""Keeping results off a leaderboard when they were not won on equal terms."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.models import Daily, Puzzle
from puzzles.catalog.series import Series
from puzzles.play.models import Attempt, AttemptQuerySet, Exclusion, SolutionSighting

# Copying a known solution by keyboard takes about this long for each mark.
FASTEST_MS_PER_MARK = 150

REVERSIBLE = (Exclusion.STRUCK, Exclusion.TOO_FAST)


def note_solutions_seen(viewer: User, puzzles: Iterable[Puzzle]) -> None:
    """Call for a setter, and before staff look. Solves that they already have stay ranked."""
    sightings = [SolutionSighting(viewer=viewer, puzzle=puzzle) for puzzle in puzzles]
    SolutionSighting.objects.bulk_create(sightings, ignore_conflicts=True)
    seen = [sighting.puzzle_id for sighting in sightings]
    under_way = viewer.attempts.filter(puzzle__in=seen, solved_at=None, exclusion="")
    under_way.update(exclusion=Exclusion.SAW_SOLUTION)


def exclude_after_giving_up(*players: int) -> None:
    """Exclude each board of a solution that was unsolved when one of these players gave it up."""
    attempts = Attempt.objects.filter(player__in=players)
    given_up = attempts.filter(
        given_up_at__isnull=False,
        puzzle__solution_fingerprint=OuterRef("puzzle__solution_fingerprint"),
    )
    unsolved = Q(Exists(given_up), solved_at=None)
    solved_later = Exists(given_up.filter(given_up_at__lt=OuterRef("solved_at")))
    spoiled = attempts.unspoiled().filter(unsolved | solved_later, given_up_at=None)
    spoiled.update(exclusion=Exclusion.GAVE_UP)


def is_secret(puzzle: Puzzle) -> bool:
    return Puzzle.objects.filter(pk=puzzle.pk).secret().exists()


def seal_of(puzzle: Puzzle) -> datetime | None:
    """The end of the last challenge or giant with this puzzle's solution, if it is still ahead."""
    dailies = Daily.objects.not_over().exclude(series=Series.DAILY)
    sealing = dailies.filter(puzzle__solution_fingerprint=puzzle.solution_fingerprint)
    return max((daily.ends_at for daily in sealing), default=None)


def is_casual(attempt: Attempt) -> bool:
    """A solo game whose puzzle is not secret."""
    solo = not attempt.shared_board and (attempt.reopened or not attempt.contested)
    # `shareable` settles today's daily without a query.
    return solo and attempt.shareable and not is_secret(attempt.puzzle)


def competes_elsewhere(attempt: Attempt) -> bool:
    """Whether this board could serve as the crib for its player's race, contest or daily."""
    others = _boards_of(attempt.player_id, attempt.puzzle).exclude(pk=attempt.pk).still_open()
    contested = Q(contested=True) & ~Q(reopens_at__lte=timezone.now())
    return others.filter(contested | Q(on_the_day=True, exclusion="")).exists()


def exclusion_at_start(player: User, puzzle: Puzzle) -> str:
    if _boards_of(player.pk, puzzle).filter(given_up_at__isnull=False).exists():
        return Exclusion.GAVE_UP
    # A guest is never staff, and is not the setter of a puzzle that a worker made.
    if player.is_guest and puzzle.pool_id:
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


def _boards_of(player_id: int, puzzle: Puzzle) -> AttemptQuerySet:
    """A player's attempts at any puzzle with this one's solution."""
    return Attempt.objects.filter(
        player=player_id, puzzle__solution_fingerprint=puzzle.solution_fingerprint
    )
