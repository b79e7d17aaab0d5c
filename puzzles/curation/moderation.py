"""A curator's decisions on puzzles. None of them touches an attempt."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.dailies import assign_daily
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Daily, Puzzle, PuzzleStatus
from puzzles.catalog.series import Series
from puzzles.curation.confirmation import Confirmed, Harm, confirm
from puzzles.curation.daily_schedule import harms_of_replacing
from puzzles.curation.feedback import close_reports, open_reports
from puzzles.curation.models import Report, Soundness, Verification
from puzzles.genres import get_genre
from puzzles.play.models import SolutionSighting
from puzzles.studio.models import Publication, Review

IN_USE = [PuzzleStatus.PENDING, PuzzleStatus.LIVE]


@dataclass(frozen=True)
class Decision:
    """A change of status, and the puzzles that it applies to."""

    status: PuzzleStatus
    past: str
    applies_to: Q


@dataclass(frozen=True)
class Effects:
    """All that a decision did. Each daily has its new puzzle, or still the withdrawn one."""

    puzzles: list[Puzzle]
    dailies: list[Daily]
    reports_closed: int
    reports_left: int


APPROVE = Decision(
    PuzzleStatus.LIVE,
    "Approved",
    ~Q(verification__state=Soundness.BROKEN),
)
KEEP = Decision(
    PuzzleStatus.LIVE,
    "Kept",
    Q(status=PuzzleStatus.LIVE) & APPROVE.applies_to,
)
REJECT = Decision(
    PuzzleStatus.REJECTED,
    "Rejected",
    Q(status=PuzzleStatus.PENDING) | Q(status=PuzzleStatus.LIVE, drawn_at=None),
)
RETIRE = Decision(
    PuzzleStatus.RETIRED,
    "Retired",
    Q(status__in=IN_USE),
)


def review_queue() -> QuerySet[Puzzle]:
    """Puzzles that await approval, were submitted or reported, or are in use though broken."""
    pending = Puzzle.objects.filter(status=PuzzleStatus.PENDING)
    broken = Verification.objects.filter(state=Soundness.BROKEN, puzzle__status__in=IN_USE)
    others = (open_reports(), broken, Publication.objects.waiting())
    wanted = pending.values("pk").union(*(rows.values("puzzle") for rows in others))
    return Puzzle.objects.filter(pk__in=wanted).order_by("pk")


def harms_of_seeing(viewer: User, puzzles: QuerySet[Puzzle]) -> list[Harm]:
    """The ranks that a curator would give up by being shown these puzzles' solutions."""
    seen = SolutionSighting.objects.filter(viewer=viewer).values("puzzle")
    solved = viewer.attempts.solved().values("puzzle")
    coming = Daily.objects.not_over().filter(puzzle__in=puzzles.values("pk"))
    at_stake = coming.exclude(Q(puzzle__in=seen) | Q(puzzle__in=solved))
    return [
        Harm(
            f"solution-{daily.puzzle_id}",
            f"Puzzle {daily.puzzle_id} is the {daily}. Going ahead counts as seeing its "
            "solution, which leaves you unranked on that day.",
        )
        for daily in at_stake.order_by("date", "genre")
    ]


@transaction.atomic
def decide(
    decision: Decision,
    puzzles: QuerySet[Puzzle],
    confirmed: Confirmed = False,
    seen_at: datetime | None = None,
) -> Effects:
    """Apply a decision where it fits, and close the reports that were there at `seen_at`."""
    # A puzzle that is already withdrawn may still have been reported since.
    fitting = decision.applies_to | Q(status=decision.status) & ~Q(status=PuzzleStatus.LIVE)
    chosen = Puzzle.objects.filter(fitting, pk__in=puzzles.values("pk"))
    locked = chosen.select_for_update(of=["self"], no_key=True).order_by("pk")
    decided = list(locked.defer("grid", "solution"))
    withdrawn = chosen.none() if decision.status == PuzzleStatus.LIVE else chosen
    in_use = withdrawn.filter(status__in=IN_USE)
    losing = list(Daily.objects.not_over().filter(puzzle__in=in_use).order_by("date"))
    harms = [harm for daily in losing for harm in harms_of_replacing(daily)]
    harms += _harms_of_unsharing(in_use)

    # `chosen` may be selected by status or by open report, so it is not used after this update.
    reports = Report.objects.filter(
        pk__in=list(open_reports().filter(puzzle__in=chosen).values_list("pk", flat=True))
    )
    Publication.objects.waiting().filter(puzzle__in=withdrawn).update(review=Review.DECLINED)
    chosen.update(status=decision.status)
    closed = close_reports(reports.filter(created_at__lte=seen_at or timezone.now()))
    left = reports.filter(closed_at=None).count()
    dailies = [_replace_puzzle(daily) for daily in losing]
    harms += [_harm_of_emptying(d) for d in dailies if d.puzzle.status != PuzzleStatus.LIVE]
    confirm(harms, confirmed)
    return Effects(decided, dailies, closed, left)


def obstacle(decision: Decision, status: str) -> str:
    """Why a decision passed over a puzzle that has this status. It follows the word "it"."""
    if decision is APPROVE or (decision is KEEP and status == PuzzleStatus.LIVE):
        return "has failed verification"
    if status == PuzzleStatus.LIVE:
        return "has been given out, and can only be retired"
    return "awaits approval" if status == PuzzleStatus.PENDING else f"has been {status}"


def _replace_puzzle(daily: Daily) -> Daily:
    # With an empty pool, the scheduler replaces it as soon as there is stock.
    with suppress(PoolEmptyError):
        return assign_daily(get_genre(daily.genre), daily.date, Series(daily.series))
    Daily.objects.filter(pk=daily.pk).update(pinned=False)
    return Daily.objects.get(pk=daily.pk)


def _harm_of_emptying(daily: Daily) -> Harm:
    return Harm(
        f"empty-{daily.pk}",
        f"No approved puzzle is in stock to take the place of puzzle {daily.puzzle_id}, so the "
        f"{daily} would be empty until there is one.",
    )


def _harms_of_unsharing(puzzles: QuerySet[Puzzle]) -> list[Harm]:
    """A puzzle that awaits review looks unused, but an imported one may be in players' hands."""
    shared = puzzles.filter(status=PuzzleStatus.PENDING, keeps_link=True)
    return [
        Harm(f"shared-{pk}", f"Puzzle {pk} was shared before its import. Its links would not open.")
        for pk in shared.values_list("pk", flat=True)
    ]
