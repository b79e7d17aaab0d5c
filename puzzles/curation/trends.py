"""Each day's players and games, counted by a worker so that the overview reads only the totals."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median

from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from puzzles.catalog.clock import day_end, today
from puzzles.catalog.models import Daily, Slot
from puzzles.catalog.series import Series
from puzzles.curation.charts import Chart, Line
from puzzles.curation.models import DayTotal, SeriesTotal
from puzzles.curation.statistics import timed
from puzzles.genres import all_genres
from puzzles.play.models import Attempt
from puzzles.play.results import format_duration

DAYS_SHOWN = 30
# A giant that was begun on a Monday may still be solved on the Sunday.
SETTLING = timedelta(days=7)
RECOUNT_AFTER = timedelta(hours=1)


@dataclass(frozen=True)
class Trend:
    """Charts of one subject over the same days."""

    title: str
    charts: list[Chart]

    @property
    def lines(self) -> list[Line]:
        return [line for chart in self.charts for line in chart.lines]

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        """The figures of each day, newest first."""
        days = enumerate(self.charts[0].days)
        return [
            (f"{day.day} {day:%b}", [line.figures[n] for line in self.lines]) for n, day in days
        ][::-1]


@dataclass(frozen=True)
class Trends:
    counted_at: datetime | None
    site: list[Trend]
    genres: list[list[Trend]]


def days_shown() -> list[date]:
    last = today()
    return [last - timedelta(days=n) for n in reversed(range(DAYS_SHOWN))]


def days_to_count() -> list[date]:
    """Today, and the days whose totals are missing or out of date, newest first."""
    days = days_shown()
    fresh = {each.date for each in DayTotal.objects.filter(date__gte=days[0]) if _is_fresh(each)}
    return [day for day in reversed(days) if day not in fresh]


def _is_fresh(total: DayTotal) -> bool:
    ended, counted = day_end(total.date), total.counted_at
    return counted >= ended + SETTLING or counted >= max(ended, timezone.now() - RECOUNT_AFTER)


def count_day(day: date) -> None:
    """Count the games that were begun on a day. Those of the archive count for no series."""
    start = day_end(day - timedelta(days=1))
    counted = Attempt.objects.filter(counted=True)
    games = counted.filter(started_at__gte=start, started_at__lt=day_end(day))
    earlier = counted.filter(player=OuterRef("player"), started_at__lt=start)
    players = games.values("player").distinct()
    figures = {"players": players.count(), "returning": players.filter(Exists(earlier)).count()}
    series_totals = []
    for daily in Daily.objects.filter(date__in={series.first_day(day) for series in Series}):
        if day <= daily.last_day:
            own = games.filter(daily=daily)
            times = [ms or 0 for ms in timed(own).values_list("solve_ms", flat=True)]
            total = SeriesTotal(
                day_id=day,
                genre=daily.genre,
                series=daily.series,
                median_ms=round(median(times)) if times else None,
                **own.aggregate(starts=Count("*"), completions=Count("solved_at")),
            )
            series_totals.append(total)
    with transaction.atomic():
        # Two workers that count the same day queue on its row.
        DayTotal.objects.update_or_create(date=day, defaults=figures)
        SeriesTotal.objects.filter(day=day).delete()
        SeriesTotal.objects.bulk_create(series_totals)


def read_trends() -> Trends:
    days = days_shown()
    site = DayTotal.objects.filter(date__gte=days[0]).in_bulk()
    totals = {
        (each.genre, each.series, each.day_id): each
        for each in SeriesTotal.objects.filter(day__gte=days[0])
    }
    running = set(Slot.objects.values_list("genre", "series"))

    def column(
        rows: list[DayTotal | None] | list[SeriesTotal | None], name: str
    ) -> list[int | None]:
        return [getattr(row, name, None) for row in rows]

    def of_site(title: str, name: str) -> Trend:
        line = Line(title, column([site.get(day) for day in days], name))
        return Trend(title, [Chart(days, [line])])

    def of_series(genre: str, title: str, series: Series) -> Trend:
        rows = [totals.get((genre, series, day)) for day in days]
        games = [Line(name.capitalize(), column(rows, name)) for name in ("starts", "completions")]
        times = Line("Median time", column(rows, "median_ms"), format_duration)
        return Trend(f"{title} {series}", [Chart(days, games), Chart(days, [times])])

    return Trends(
        max((each.counted_at for each in site.values()), default=None),
        [of_site("Players", "players"), of_site("Returning players", "returning")],
        [
            [of_series(genre.name, genre.title, s) for s in Series if (genre.name, s) in running]
            for genre in all_genres()
        ],
    )
