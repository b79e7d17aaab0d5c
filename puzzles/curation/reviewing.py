"""A curator's decisions on puzzles. None of them touches an attempt."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet

from puzzles.catalog.clock import today
from puzzles.catalog.dailies import assign_daily
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Daily, Puzzle, PuzzleStatus
from puzzles.curation.errors import UnconfirmedError
from puzzles.curation.feedback import close_reports, open_reports
from puzzles.curation.models import Report, Soundness, Verification
from puzzles.curation.scheduling import harm_of_replacing
from puzzles.genres import get_genre

IN_USE = [PuzzleStatus.PENDING, PuzzleStatus.LIVE]


@dataclass(frozen=True)
class Decision:
    """A change of status, the puzzles that it applies to, and why it passes over the others."""

    status: PuzzleStatus
    past: str
    applies_to: Q
    limit: str


APPROVE = Decision(
    PuzzleStatus.LIVE,
    "Approved",
    ~Q(verification__state=Soundness.BROKEN),
    "A puzzle that failed verification cannot be approved.",
)
REJECT = Decision(
    PuzzleStatus.REJECTED,
    "Rejected",
    Q(status__in=IN_USE, drawn_at=None),
    "Only a puzzle still in stock can be rejected: retire one that has been given out.",
)
RETIRE = Decision(
    PuzzleStatus.RETIRED,
    "Retired",
    Q(status__in=IN_USE),
    "A puzzle that is already withdrawn cannot be retired.",
)


def review_queue() -> QuerySet[Puzzle]:
    """Puzzles that await approval, have an open report, or are in use though found broken."""
    pending = Puzzle.objects.filter(drawn_at=None, status=PuzzleStatus.PENDING)
    broken = Verification.objects.filter(state=Soundness.BROKEN, puzzle__status__in=IN_USE)
    wanted = pending.values("pk").union(open_reports().values("puzzle"), broken.values("puzzle"))
    return Puzzle.objects.filter(pk__in=wanted).order_by("pk")


@transaction.atomic
def decide(decision: Decision, puzzles: QuerySet[Puzzle], confirmed: bool = False) -> list[Puzzle]:
    """Apply a decision where it fits, close those puzzles' reports, and return the puzzles."""
    # A puzzle that is already withdrawn may still have been reported since.
    fitting = decision.applies_to | Q(status=decision.status) & ~Q(status=PuzzleStatus.LIVE)
    chosen = Puzzle.objects.filter(fitting, pk__in=puzzles.values("pk"))
    losing_puzzle = Daily.objects.filter(puzzle__in=chosen, date__gte=today())
    dailies = [] if decision.status == PuzzleStatus.LIVE else list(losing_puzzle)
    if not confirmed and (harms := [harm for d in dailies if (harm := harm_of_replacing(d))]):
        raise UnconfirmedError(" ".join(harms))
    decided = list(chosen.defer("grid", "solution"))
    reports = Report.objects.filter(puzzle__in=chosen, closed_at=None).values_list("pk", flat=True)
    answered = Report.objects.filter(pk__in=list(reports))
    chosen.update(status=decision.status)
    close_reports(answered)
    for daily in dailies:
        # With an empty pool, the scheduler replaces it as soon as there is stock.
        with suppress(PoolEmptyError):
            assign_daily(get_genre(daily.genre), daily.date)
    return decided
