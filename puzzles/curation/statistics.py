"""How players fare. Staff's trial runs are left out of everything here."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from django.db import transaction
from django.db.models import Avg, Count, Q, QuerySet

from accounts.models import User
from puzzles.catalog.models import Puzzle, PuzzleStatus
from puzzles.curation.models import Outlier
from puzzles.play.models import Attempt, AttemptQuerySet, Mode

FAR = 2.0
MIN_SOLVES = 5
MIN_PEERS = 3


@dataclass(frozen=True)
class PuzzleStatistics:
    starts: int
    solves: int
    median_ms: int | None
    mean_hints: float | None
    likes: int
    dislikes: int

    @property
    def solve_rate(self) -> int | None:
        return round(100 * self.solves / self.starts) if self.starts else None


def statistics_of(puzzle: Puzzle, setter: User | None = None) -> PuzzleStatistics:
    """A setter's own games and vote are left out."""
    games = puzzle.attempts.filter(counted=True).exclude(player=setter)
    times = [ms or 0 for ms in timed(games).values_list("solve_ms", flat=True)]
    return PuzzleStatistics(
        median_ms=round(median(times)) if times else None,
        **games.aggregate(
            starts=Count("*"), solves=Count("solved_at"), mean_hints=Avg("hints_used")
        ),
        **puzzle.votes.exclude(player=setter).aggregate(
            likes=Count("pk", filter=Q(liked=True)), dislikes=Count("pk", filter=Q(liked=False))
        ),
    )


def find_outliers(pool_id: int) -> None:
    """List the puzzles of a pool whose median time is far from the median of such medians.

    Each puzzle counts once, so a much played daily does not set the standard for its pool.
    """
    times = defaultdict(list)
    games = timed(Attempt.objects.filter(puzzle__pool=pool_id, counted=True))
    for puzzle_id, ms in games.values_list("puzzle", "solve_ms").iterator(chunk_size=5000):
        times[puzzle_id].append(ms or 1)
    medians = {puzzle_id: median(solves) for puzzle_id, solves in times.items()}
    usual = median(medians.values()) if len(medians) >= MIN_PEERS else None
    outliers = [
        Outlier(puzzle_id=pk, solves=len(times[pk]), median_ms=ms, usual_ms=usual, factor=factor)
        for pk, ms in medians.items()
        if usual and len(times[pk]) >= MIN_SOLVES and (factor := max(ms / usual, usual / ms)) >= FAR
    ]
    with transaction.atomic():
        Outlier.objects.filter(puzzle__pool=pool_id).delete()
        Outlier.objects.bulk_create(outliers, ignore_conflicts=True)


def live_outliers() -> QuerySet[Outlier]:
    return Outlier.objects.filter(puzzle__status=PuzzleStatus.LIVE)


def timed(games: AttemptQuerySet) -> AttemptQuerySet:
    """Solves whose time says something of the puzzle: one player's own work."""
    own_work = games.solved().unhelped().filter(exclusion="")
    # A contest's clock also runs while its other puzzles are played.
    return own_work.exclude(mode__in=[Mode.COOP, Mode.CONTEST])
