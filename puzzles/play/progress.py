"""The figures on a player's progress page."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median
from uuid import UUID

from django.db.models import Count, Sum
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind, Technique
from puzzles.genres import get_genre
from puzzles.play.levels import find_technique
from puzzles.play.models import Attempt, Mode, Stall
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


@dataclass(frozen=True)
class Record:
    """One kind of board. Co-op games add to the count, but not to the times."""

    genre: Genre
    kind: Kind
    count: int
    best_ms: int | None
    median_ms: int | None


@dataclass(frozen=True)
class CostlyTechnique:
    genre: Genre
    technique: Technique
    stalls: int
    total_ms: int


@dataclass(frozen=True)
class Progress:
    streak: Streak
    solved: int
    solves_by_day: dict[date, int]
    records: list[Record]
    recent: list[Solve]
    unfinished: list[Attempt]
    costly_techniques: list[CostlyTechnique]


def progress_of(player: User | None) -> Progress:
    solves = _solves(player)
    return Progress(
        streak=streak_of(player),
        solved=len(solves),
        solves_by_day=_by_day(solves),
        records=_records(solves),
        recent=solves[-RECENT_SOLVES:],
        unfinished=unfinished_games(player),
        costly_techniques=_costly_techniques(player),
    )


def unfinished_games(player: User | None, limit: int = UNFINISHED_SHOWN) -> list[Attempt]:
    """The most recently played first."""
    return list(player.attempts.unfinished().in_full()[:limit]) if player else []


def _solves(player: User | None) -> list[Solve]:
    attempts = Attempt.objects.of(player).solved().filter(counted=True).order_by("solved_at")
    kind = ("puzzle__genre", "puzzle__rows", "puzzle__cols", "puzzle__difficulty")
    outcome = ("solved_at", "solve_ms", "hints_used", "shared_board")
    rows = attempts.values_list("pk", *kind, "mode", *outcome)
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
    times = [solve.solve_ms for solve in solves if not solve.shared_board]
    best, middle = (min(times), round(median(times))) if times else (None, None)
    return Record(solves[0].genre, solves[0].kind, len(solves), best, middle)


def _costly_techniques(player: User | None) -> list[CostlyTechnique]:
    stalls = Stall.objects.filter(attempt__in=Attempt.objects.of(player))
    totals = stalls.values_list("attempt__puzzle__genre", "technique").annotate(
        count=Count("pk"), total=Sum("duration_ms")
    )
    return [
        CostlyTechnique(get_genre(genre), technique, count, total)
        for genre, name, count, total in totals.order_by("-total")[:TECHNIQUES_SHOWN]
        if (technique := find_technique(get_genre(genre), name))
    ]
