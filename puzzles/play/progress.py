"""The figures on a player's progress page."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from statistics import median
from uuid import UUID

from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.series import Series
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind, Pattern, Technique
from puzzles.genres import all_genres, get_genre
from puzzles.play.levels import find_pattern, find_technique
from puzzles.play.models import Attempt, AttemptQuerySet, Exclusion, Mode, Stall
from puzzles.play.streaks import Streak, streak_of

RECENT_SOLVES = 60
UNFINISHED_SHOWN = 12
TECHNIQUES_SHOWN = 5
CALENDAR_SPAN = timedelta(weeks=53)


@dataclass(frozen=True)
class Solve:
    attempt: UUID
    genre: Genre
    kind: Kind
    mode: Mode
    solved_at: datetime
    solve_ms: int
    hints_used: int
    shared_board: bool
    nudged: bool = False
    spoiled: bool = False
    series: str | None = None
    on_the_day: bool = False
    shared_clock: bool = False


@dataclass(frozen=True)
class Record:
    """One kind of board. Co-op, contest and spoiled games add to the count, but give no time."""

    genre: Genre
    kind: Kind
    count: int
    best_ms: int | None
    median_ms: int | None


@dataclass(frozen=True)
class SeriesRecord:
    """One genre's solves of a series, and how many of them were begun in their own time."""

    genre: Genre
    series: Series
    count: int
    on_time: int


@dataclass(frozen=True)
class CostlyTechnique:
    """The stalls on one pattern, or those on a technique that showed none."""

    genre: Genre
    technique: Technique
    stalls: int
    total_ms: int
    pattern: Pattern | None = None

    @property
    def title(self) -> str:
        return (self.pattern or self.technique).title


@dataclass(frozen=True)
class Progress:
    streak: Streak
    solved: int
    solves_by_day: dict[date, int]
    records: list[Record]
    recent: list[Solve]
    unfinished: list[Attempt]
    costly_techniques: list[CostlyTechnique]
    series: list[SeriesRecord]


def progress_of(player: User | None) -> Progress:
    solves = _solves(player)
    return Progress(
        streak=streak_of(player),
        solved=len(solves),
        solves_by_day=_by_day(solves),
        records=_records(solves),
        recent=solves[-RECENT_SOLVES:],
        unfinished=unfinished_games(player),
        costly_techniques=costly_techniques(Attempt.objects.of(player)),
        series=_series_records(solves),
    )


def unfinished_games(player: User | None, limit: int = UNFINISHED_SHOWN) -> list[Attempt]:
    """The most recently played first."""
    return list(player.attempts.unfinished().in_full()[:limit]) if player else []


def _solves(player: User | None) -> list[Solve]:
    attempts = Attempt.objects.of(player).solved().filter(counted=True).order_by("solved_at")
    kind = ("puzzle__genre", "puzzle__rows", "puzzle__cols", "puzzle__difficulty")
    outcome = ("solved_at", "solve_ms", "hints_used", "shared_board")
    flagged = attempts.annotate(
        was_nudged=Q(nudged_at__isnull=False),
        was_spoiled=Q(exclusion=Exclusion.GAVE_UP),
        shared_clock=Q(reopens_at__isnull=False),
    )
    extras = ("was_nudged", "was_spoiled", "daily__series", "on_the_day", "shared_clock")
    rows = flagged.values_list("pk", *kind, "mode", *outcome, *extras)
    return [
        Solve(pk, get_genre(genre), Kind(Size(height, width), Difficulty(grade)), Mode(mode), *rest)
        for pk, genre, height, width, grade, mode, *rest in rows
    ]


def _by_day(solves: list[Solve]) -> dict[date, int]:
    zone, first = timezone.get_default_timezone(), today() - CALENDAR_SPAN
    days = (solve.solved_at.astimezone(zone).date() for solve in solves)
    return dict(Counter(day for day in days if day > first))


def _records(solves: list[Solve]) -> list[Record]:
    groups: dict[tuple[str, Size, int], list[Solve]] = defaultdict(list)
    for solve in solves:
        groups[solve.genre.name, solve.kind.size, solve.kind.difficulty.rank].append(solve)
    return [_record(groups[key]) for key in sorted(groups)]


def _record(solves: list[Solve]) -> Record:
    alone = [solve for solve in solves if not (solve.shared_board or solve.shared_clock)]
    times = [solve.solve_ms for solve in alone if not solve.spoiled]
    best, middle = (min(times), round(median(times))) if times else (None, None)
    return Record(solves[0].genre, solves[0].kind, len(solves), best, middle)


def _series_records(solves: list[Solve]) -> list[SeriesRecord]:
    counts = Counter((solve.genre.name, solve.series) for solve in solves)
    on_time = Counter((s.genre.name, s.series) for s in solves if s.on_the_day and not s.spoiled)
    return [
        SeriesRecord(genre, series, counts[genre.name, series], on_time[genre.name, series])
        for genre in all_genres()
        for series in Series
        if counts[genre.name, series]
    ]


def costly_techniques(attempts: AttemptQuerySet) -> list[CostlyTechnique]:
    """Most time first, and then most stalls. A pattern goes with its costliest technique."""
    stalls = Stall.objects.filter(attempt__in=attempts)
    totals = stalls.values_list("attempt__puzzle__genre", "technique", "pattern").annotate(
        count=Count("pk"), total=Sum("duration_ms")
    )
    costs: dict[tuple[str, str], CostlyTechnique] = {}
    for genre_name, name, pattern_name, count, total in totals.order_by("-total", "technique"):
        genre = get_genre(genre_name)
        if technique := find_technique(genre, name):
            # Stalls from before patterns have none, but a basic technique is its own pattern.
            pattern = find_pattern(genre, pattern_name or name)
            key = genre_name, (pattern or technique).name
            cost = costs.get(key, CostlyTechnique(genre, technique, 0, 0, pattern))
            costs[key] = replace(cost, stalls=cost.stalls + count, total_ms=cost.total_ms + total)
    order = sorted(costs, key=lambda key: (-costs[key].total_ms, -costs[key].stalls, key))
    return [costs[key] for key in order[:TECHNIQUES_SHOWN]]
