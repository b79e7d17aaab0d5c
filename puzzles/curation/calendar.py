"""Every series' days side by side, with the gaps among them."""

from dataclasses import dataclass
from datetime import date, timedelta

from puzzles.catalog.clock import today
from puzzles.catalog.dailies import DAYS_AHEAD
from puzzles.catalog.models import Daily, DailyQuerySet, PuzzleStatus, Slot
from puzzles.catalog.series import Series
from puzzles.curation.daily_schedule import with_starts
from puzzles.engine.genre import Genre

WEEKS_SHOWN = 4
WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Booking:
    """One turn of a series: what its pattern asks for, and any puzzle that it has."""

    slot: Slot
    date: date
    daily: Daily | None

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
    return [
        Booking(slot, day, drawn.get((series, day)))
        for day in days
        for series in Series
        if (slot := slots.get((series, day.weekday()))) and series.last_day(day) >= first
    ]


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
