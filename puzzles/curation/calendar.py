"""Every series' days side by side, with the gaps among them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.conf import settings
from django.utils import timezone

from puzzles.catalog.clock import today
from puzzles.catalog.dailies import DAYS_AHEAD
from puzzles.catalog.models import Daily, DailyQuerySet, Pool, PuzzleStatus, Slot
from puzzles.catalog.series import Series
from puzzles.curation.daily_schedule import with_starts
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Style
from shakaserver.lib.heartbeat import worker_is_alive

WEEKS_SHOWN = 4
WEEK = timedelta(weeks=1)
RECENT_FAILURE = timedelta(hours=1)


@dataclass(frozen=True)
class Booking:
    """One turn of a series: what its pattern asks for, and any puzzle that it has."""

    slot: Slot
    date: date
    daily: Daily | None
    is_being_made: bool = False

    @property
    def series(self) -> Series:
        return Series(self.slot.series)

    @property
    def is_over(self) -> bool:
        return self.series.last_day(self.date) < today()

    @property
    def is_running(self) -> bool:
        return self.date <= today() and not self.is_over

    @property
    def is_gap(self) -> bool:
        """Whether the workers should have given it a puzzle by now, and it has none to serve."""
        if self.daily:
            return not self.is_over and self.daily.puzzle.status != PuzzleStatus.LIVE
        return not self.is_over and self.date <= today() + timedelta(days=DAYS_AHEAD)


@dataclass(frozen=True)
class Week:
    monday: date
    all_week: list[Booking]
    days: dict[date, list[Booking]]


def bookings(
    genre: Genre, first: date, last: date, dailies: DailyQuerySet | None = None
) -> list[Booking]:
    """Those that run at any time from `first` to `last`, by date."""
    slots = {(slot.series, slot.weekday): slot for slot in Slot.objects.filter(genre=genre.name)}
    near = (Daily.objects.select_related("puzzle") if dailies is None else dailies).filter(
        genre=genre.name, date__range=(first - WEEK, last)
    )
    drawn = {(daily.series, daily.date): daily for daily in near}
    days = [first + timedelta(days=n) for n in range(-WEEK.days, (last - first).days + 1)]
    found = [
        Booking(slot, day, drawn.get((series, day)))
        for day in days
        for series in Series
        if (slot := slots.get((series, day.weekday()))) and series.last_day(day) >= first
    ]
    if not (any(each.is_gap for each in found) and worker_is_alive()):
        return found
    pools = {pool.kind: pool for pool in Pool.objects.filter(genre=genre.name)}
    return [
        replace(each, is_being_made=each.is_gap and _will_fill(each, pools.get(each.slot.kind)))
        for each in found
    ]


def _will_fill(gap: Booking, pool: Pool | None) -> bool:
    """Whether a worker will fill a gap with no help from a curator."""
    if gap.series == Series.DAILY:
        return pool is None or pool.can_grow
    if settings.POOL_STYLE != Style.COMPOSED:
        return False
    if pool is None:
        return True
    has_failed = pool.last_failure_at and timezone.now() - pool.last_failure_at < RECENT_FAILURE
    return not (pool.paused or pool.retired or pool.needs_approval or has_failed)


def coming_gaps(genre: Genre) -> list[Booking]:
    first = today()
    return [
        each for each in bookings(genre, first, first + timedelta(days=DAYS_AHEAD)) if each.is_gap
    ]


def weeks_from(genre: Genre, monday: date) -> list[Week]:
    weeks = [Week(monday + n * WEEK, [], {}) for n in range(WEEKS_SHOWN)]
    last = monday + WEEKS_SHOWN * WEEK - timedelta(days=1)
    for booking in bookings(genre, monday, last, with_starts()):
        week = weeks[(booking.date - monday) // WEEK]
        if booking.series.span == WEEK:
            week.all_week.append(booking)
        else:
            week.days.setdefault(booking.date, []).append(booking)
    return weeks
