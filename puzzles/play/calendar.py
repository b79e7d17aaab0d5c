"""A month of one genre's dailies of one series, as one player has played them."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from uuid import UUID

from django.db.models import Min

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily, PuzzleStatus
from puzzles.catalog.series import Series
from puzzles.engine.genre import Genre
from puzzles.play.models import Attempt


class DayState(StrEnum):
    UNAVAILABLE = "unavailable"
    OPEN = "open"
    STARTED = "started"
    SOLVED = "solved"
    SOLVED_LATER = "solved_later"


@dataclass(frozen=True)
class Day:
    date: date
    state: DayState
    attempt: UUID | None = None
    solve_ms: int | None = None
    given_up: bool = False


def month_of_dailies(
    player: User | None, genre: Genre, month: date, series: Series = Series.DAILY
) -> list[Day]:
    """The date of each puzzle that runs in the month of `month`. Those to come look the same."""
    length = monthrange(month.year, month.month)[1]
    days = sorted({series.first_day(month.replace(day=n + 1)) for n in range(length)})
    current = series.first_day(today())
    dailies = Daily.objects.of_series(genre, series)
    dailies = dailies.filter(date__range=(days[0], min(days[-1], current)))
    live = dailies.filter(puzzle__status=PuzzleStatus.LIVE).values_list("date", flat=True)
    playable = {current, *live}
    attempts = Attempt.objects.of(player).filter(daily__in=dailies).select_related("daily")
    played = {a.daily.date: _played_day(a.daily.date, a) for a in attempts if a.daily}
    return [
        played.get(day) or Day(day, DayState.OPEN if day in playable else DayState.UNAVAILABLE)
        for day in days
    ]


def first_daily_date(series: Series = Series.DAILY) -> date:
    """How far back a series' calendars and leaderboards go. Every genre's go equally far."""
    first: date | None = Daily.objects.filter(series=series).aggregate(d=Min("date"))["d"]
    return min(first or date.max, series.first_day(today()))


def _played_day(day: date, attempt: Attempt) -> Day:
    solved = DayState.SOLVED if attempt.counts_for_streak else DayState.SOLVED_LATER
    state = solved if attempt.solved else DayState.STARTED
    return Day(day, state, attempt.pk, attempt.solve_ms, attempt.given_up)
