"""A curator's changes to the kinds that a series takes through the week."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from puzzles.catalog.dailies import NOTICE
from puzzles.catalog.models import Daily, Pool, Slot
from puzzles.catalog.series import Series, can_compose
from puzzles.curation import pool_range
from puzzles.curation.errors import RefusedError
from puzzles.engine.genre import Genre, composer_of
from puzzles.engine.guide import Kind


def ensure_suits(genre: Genre, series: Series, kind: Kind) -> None:
    pool_range.ensure_can_generate(genre, kind)
    composer = composer_of(genre)
    if composer and series != Series.DAILY and not can_compose(genre, kind.size):
        raise RefusedError(
            f"The {series} is composed, which takes {composer.sides[0]} to {composer.sides[-1]} "
            f"cells a side, so {kind.size} is out of range."
        )


@transaction.atomic
def set_pattern(kinds: Mapping[Slot, Kind]) -> int:
    """Change slots, and clear their coming days that have no pin. Return how many those were.

    The scheduler then draws for them again. Their old puzzles stay in their pools for free play.
    """
    pool_range.lock_pools()
    # A day that is about to begin keeps its puzzle, as a running one does.
    running = timezone.localdate(timezone.now() + NOTICE, timezone.get_default_timezone())
    cleared = 0
    for slot, kind in kinds.items():
        # Only the daily draws on stock. Other series' boards are made to order.
        pool = Pool.objects.ensure(slot.rules, kind, target=0)
        pool_range.put_in_use([pool], needs_stock=slot.series == Series.DAILY)
        (slot.rows, slot.cols), slot.difficulty = kind
        slot.save(update_fields=["rows", "cols", "difficulty"])
        coming = Daily.objects.of_series(slot.rules, Series(slot.series)).filter(
            date__gt=running, date__iso_week_day=slot.weekday + 1
        )
        loose = coming.filter(pinned=False, attempts=None).exclude(puzzle__pool=pool)
        cleared += loose.delete()[0]
    return cleared
