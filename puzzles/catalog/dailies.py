"""One puzzle for each genre and date, drawn from those that nobody has seen."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from puzzles.catalog.clock import day_end, today
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Daily, Pool, Puzzle, PuzzleStatus, Slot
from puzzles.catalog.series import Series
from puzzles.catalog.stock import reserve
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Style
from puzzles.genres import all_genres

DAYS_AHEAD = 7
# A daily that begins this soon keeps its puzzle, so that no player can start the old one.
NOTICE = timedelta(minutes=1)


def assign_daily(genre: Genre, day: date, series: Series = Series.DAILY) -> Daily:
    """Return the daily of today or a later day, giving it a puzzle if it has no live one."""
    day = series.first_day(day)
    live = Daily.objects.running_on(genre, day, series).select_related("puzzle")
    live = live.filter(puzzle__status=PuzzleStatus.LIVE)
    if daily := live.first():
        return daily
    with transaction.atomic():
        # Simultaneous first requests queue on the pool's row, and all but one then find a daily.
        pool = lock_pool(genre, day, series)
        if daily := live.first():
            return daily
        daily, _ = Daily.objects.update_or_create(
            genre=genre.name,
            series=series,
            date=day,
            defaults={"puzzle": reserve(pool), "pinned": False},
        )
        return daily


def past_daily(genre: Genre, day: date) -> Daily | None:
    past = Daily.objects.select_related("puzzle").of_series(genre).filter(date__lt=today())
    return past.filter(date=day).first()


def schedule_ahead() -> None:
    first = today()
    for genre in all_genres():
        # An empty pool is being filled, and the next run carries on from here.
        with suppress(PoolEmptyError):
            for days in range(DAYS_AHEAD + 1):
                assign_daily(genre, first + timedelta(days=days))
            while _replace_stand_in(genre):
                pass


@transaction.atomic
def _replace_stand_in(genre: Genre) -> bool:
    """Give a composed board to the next coming daily that has a plain one and no pin."""
    pool, first = lock_pool(genre, today()), today()
    if day_end(first) - timezone.now() < NOTICE:
        first += timedelta(days=1)
    coming = Daily.objects.of_series(genre).filter(date__gt=first, pinned=False, attempts=None)
    daily = coming.filter(puzzle__in=Puzzle.objects.stand_ins()).order_by("date").first()
    if daily is None or pool.chosen_style != Style.COMPOSED:
        return False
    daily.puzzle = reserve(pool, among=pool.puzzles.without_stand_ins())
    daily.save(update_fields=["puzzle"])
    return True


def lock_pool(genre: Genre, day: date, series: Series = Series.DAILY) -> Pool:
    """The pool that a day draws on. Whatever changes the day queues on its row."""
    kind = Slot.objects.running_on(genre, day, series).get().kind
    return Pool.objects.select_for_update(no_key=True).of_kind(genre, kind).get()
