"""One puzzle for each genre, series and date, drawn from those that nobody has seen."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from puzzles.catalog.clock import day_end, today
from puzzles.catalog.errors import PoolEmptyError, SeriesNotReadyError
from puzzles.catalog.models import Daily, Pool, Puzzle, PuzzleQuerySet, PuzzleStatus, Slot
from puzzles.catalog.series import Series
from puzzles.catalog.stock import reserve
from puzzles.engine.board import OPEN, Grid, as_grid
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Style
from puzzles.engine.symmetry import orientations
from puzzles.genres import all_genres
from shakaserver.lib.sentences import sentence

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
    # A new pool has to outlive the rollback, or nothing could fill it.
    pool = _pool_of(genre, day, series)
    with transaction.atomic():
        # Simultaneous first requests queue on the pool's row, and all but one then find a daily.
        pool = _lock(pool)
        if daily := live.first():
            return daily
        terms = {"puzzle": reserve_for(pool, day, series), "pinned": False}
        Slot.objects.running_on(genre, day, series).exclude(wanted_at=None).update(wanted_at=None)
        return Daily.objects.update_or_create(terms, genre=genre.name, series=series, date=day)[0]


def reserve_for(pool: Pool, day: date, series: Series) -> Puzzle:
    """Take a day's puzzle from stock. A challenge or a giant never takes a stand-in."""
    if series == Series.DAILY:
        return reserve(pool)
    try:
        return reserve(pool, among=pool.puzzles.filter(pk__in=fit_for_series(pool.puzzles.all())))
    except PoolEmptyError:
        raise SeriesNotReadyError(pool, slot_of(pool.rules, day, series)) from None


def fit_for_series(puzzles: PuzzleQuerySet) -> list[int]:
    """The ids of the unseen composed boards whose clue cells are symmetric."""
    composed = puzzles.filter(drawn_at=None, style=Style.COMPOSED.value)
    return [pk for pk, grid in composed.values_list("pk", "grid") if _is_symmetric(grid)]


def slot_of(genre: Genre, day: date, series: Series) -> Slot:
    if slot := Slot.objects.running_on(genre, day, series).first():
        return slot
    raise NotFound(_("%(genre)s has only the daily.") % {"genre": sentence(genre.title)})


def past_daily(genre: Genre, day: date, series: Series = Series.DAILY) -> Daily | None:
    daily = Daily.objects.running_on(genre, day, series).select_related("puzzle").first()
    return daily if daily and daily.is_over else None


def coming_days(series: Series) -> list[date]:
    """The dates of the running puzzle, and of those that are scheduled ahead."""
    first = today()
    return sorted({series.first_day(first + timedelta(days=n)) for n in range(DAYS_AHEAD + 1)})


def schedule_ahead() -> None:
    for genre in all_genres():
        for series in Series:
            for day in coming_days(series):
                # An empty pool is being filled, and the next run gives its days a puzzle.
                with suppress(PoolEmptyError, NotFound):
                    assign_daily(genre, day, series)
        with suppress(PoolEmptyError):
            while _replace_stand_in(genre):
                pass


@transaction.atomic
def _replace_stand_in(genre: Genre) -> bool:
    """Give a composed board to the next coming daily that has a plain one and no pin."""
    first = today()
    if day_end(first) - timezone.now() < NOTICE:
        first += timedelta(days=1)
    coming = Daily.objects.of_series(genre).filter(date__gt=first, pinned=False, attempts=None)
    plain = coming.filter(puzzle__in=Puzzle.objects.stand_ins())
    if (daily := plain.order_by("date").first()) is None:
        return False
    pool = lock_pool(genre, daily.date)
    # A curator may have changed the day while this waited for the lock.
    if pool.chosen_style != Style.COMPOSED or not plain.filter(pk=daily.pk).exists():
        return False
    daily.puzzle = reserve(pool, among=pool.puzzles.without_stand_ins())
    daily.save(update_fields=["puzzle"])
    return True


def lock_pool(genre: Genre, day: date, series: Series = Series.DAILY) -> Pool:
    """The pool that a day draws on. Whatever changes the day queues on its row."""
    return _lock(_pool_of(genre, day, series))


def _pool_of(genre: Genre, day: date, series: Series) -> Pool:
    # The boards of challenges and giants are made to order, so their pools keep no stock.
    terms = {} if series == Series.DAILY else {"target": 0}
    return Pool.objects.ensure(genre, slot_of(genre, day, series).kind, **terms)


def _lock(pool: Pool) -> Pool:
    return Pool.objects.select_for_update(no_key=True).get(pk=pool.pk)


def _is_symmetric(grid: Grid) -> bool:
    clues = as_grid((OPEN if token == OPEN else "#" for token in row) for row in grid)
    return list(orientations(clues, {}, {})).count(clues) > 1
