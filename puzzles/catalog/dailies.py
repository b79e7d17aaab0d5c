"""One puzzle for each genre and date, drawn from those that nobody has seen."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import transaction

from puzzles.catalog.clock import today
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Daily, Pool, PuzzleStatus
from puzzles.catalog.stock import reserve
from puzzles.engine.genre import Genre
from puzzles.genres import all_genres

DAYS_AHEAD = 7


def assign_daily(genre: Genre, day: date) -> Daily:
    """Return the daily of today or a later day, giving it a puzzle if it has no live one."""
    live = Daily.objects.select_related("puzzle").filter(
        genre=genre.name, date=day, puzzle__status=PuzzleStatus.LIVE
    )
    if daily := live.first():
        return daily
    with transaction.atomic():
        # Simultaneous first requests queue on the pool's row, and all but one then find a daily.
        pool = Pool.objects.select_for_update(no_key=True).of_kind(genre, genre.lineup.daily).get()
        if daily := live.first():
            return daily
        daily, _ = Daily.objects.update_or_create(
            genre=genre.name, date=day, defaults={"puzzle": reserve(pool), "pinned": False}
        )
        return daily


def past_daily(genre: Genre, day: date) -> Daily | None:
    past = Daily.objects.select_related("puzzle").filter(genre=genre.name, date__lt=today())
    return past.filter(date=day).first()


def schedule_ahead() -> None:
    first = today()
    for genre in all_genres():
        # An empty pool is being filled, and the next run carries on from here.
        with suppress(PoolEmptyError):
            for days in range(DAYS_AHEAD + 1):
                assign_daily(genre, first + timedelta(days=days))
