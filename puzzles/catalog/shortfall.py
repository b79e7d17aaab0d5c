"""What the pools lack, read from the database alone, and which to fill first."""

from collections.abc import Iterator

from puzzles.catalog.models import Pool
from puzzles.engine.recipe import Recipe

LEVEL_STOCK = 3
FIRST_LEVELS = 2


def next_recipe(pool: Pool) -> Recipe | None:
    """The puzzle that a pool, fetched `with_stock`, needs next. A full one needs none."""
    size, difficulty = pool.kind
    if pool.target == 0:
        return None
    if (wanted := pool.wanted_technique) and not _stock_using(pool, wanted, up_to=1):
        return Recipe(size, difficulty, wanted)
    for_levels = [
        technique
        for technique in _level_techniques(pool)
        for _ in range(_stock_using(pool, technique, LEVEL_STOCK), min(LEVEL_STOCK, pool.target))
    ]
    # Any puzzle may happen to suit a level, so only the last places are made to order.
    if pool.target - pool.stock > len(for_levels):
        return Recipe(size, difficulty)
    return Recipe(size, difficulty, for_levels[0]) if for_levels else None


def neediest_first() -> Iterator[Pool]:
    """The pools that lack something: awaited ones, dailies', first levels', then the emptiest."""
    for pool in sorted(Pool.objects.fillable().with_stock(), key=_urgency):
        if next_recipe(pool) is not None:
            yield pool


def _urgency(pool: Pool) -> tuple[int, float]:
    if pool.wanted_at is not None:
        return 0, pool.wanted_at.timestamp()
    lineup = pool.rules.lineup
    fullness = pool.stock / max(pool.target, 1)
    if pool.kind == lineup.daily:
        return 1, fullness
    if any(level.kind == pool.kind for level in lineup.levels[:FIRST_LEVELS]):
        return 2, fullness
    return 3, fullness


def _level_techniques(pool: Pool) -> list[str]:
    levels = pool.rules.lineup.levels
    return sorted({lv.technique for lv in levels if lv.kind == pool.kind and lv.technique})


def _stock_using(pool: Pool, technique: str, up_to: int) -> int:
    return pool.puzzles.in_stock().using_technique(technique)[:up_to].count()
