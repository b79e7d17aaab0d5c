"""Keeps the pools stocked: what each lacks, which is filled first, and when one rests."""

import logging
import secrets
from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from puzzles.catalog import jobs
from puzzles.catalog.jobs import Shown
from puzzles.catalog.models import Pool, PuzzleSource
from puzzles.catalog.patterns import shown_by
from puzzles.catalog.stock import store_puzzle
from puzzles.engine.errors import PuzzleError
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from shakaserver.lib import process_pool

logger = logging.getLogger(__name__)

LEVEL_STOCK = 3
FIRST_LEVELS = 2
CLAIM_TIME = timedelta(seconds=30)
MISSES_WHEN_DRY = 25
# A failure has spent a whole work budget, so three are enough.
MISSES_PER_FAILURE = 10
FIRST_REST = timedelta(seconds=30)
LONGEST_REST = timedelta(days=1)
DRY = "the puzzles that it makes are all in the catalog already"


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


def claim(pool: Pool) -> bool:
    """Keep other workers from spending their time on a pool.

    A claim lapses, so a lost task or a killed worker only delays its pool. Correctness needs
    none, because `_keep` counts the stock again under a lock.
    """
    now = timezone.now()
    unclaimed = Pool.objects.filter(pk=pool.pk).exclude(claimed_until__gt=now)
    return unclaimed.update(claimed_until=now + CLAIM_TIME) == 1


def release_claim(pool_id: int) -> None:
    Pool.objects.filter(pk=pool_id).update(claimed_until=None)


def release_all_claims() -> None:
    Pool.objects.update(claimed_until=None)


def count_claimed() -> int:
    return Pool.objects.filter(claimed_until__gt=timezone.now()).count()


def fill_one(pool_id: int) -> bool:
    """Make one try at a puzzle for a pool. Return False if it is full, paused or resting."""
    pool = Pool.objects.fillable().with_stock().filter(pk=pool_id).first()
    if pool is None or (recipe := next_recipe(pool)) is None:
        return False
    seed = secrets.token_hex(16)
    try:
        graded, seconds = process_pool.run(jobs.generate_timed, pool.genre, recipe, seed)
        shown = shown_by(pool.rules, graded)
    except process_pool.ShuttingDownError:
        return False
    except Exception as error:
        if not isinstance(error, PuzzleError):
            logger.exception("Generating for the pool %s failed", pool)
        _note_failure(pool, str(error) or type(error).__name__)
    else:
        _keep(pool_id, recipe, seed, graded, shown, seconds)
    return True


def wake(pool: Pool) -> None:
    """End a pool's rest, so that it gets another run at new puzzles."""
    Pool.objects.filter(pk=pool.pk).update(resting_until=None, misses_in_a_row=0)


@transaction.atomic
def _keep(
    pool_id: int, recipe: Recipe, seed: str, graded: GradedPuzzle, shown: Shown, seconds: float
) -> None:
    pool = Pool.objects.select_for_update(no_key=True).get(pk=pool_id)
    # Stock is counted after the lock is held, so that it includes what the last holder stored.
    pool.stock = pool.puzzles.in_stock().count()
    if next_recipe(pool) is None:
        return
    # The solver may need a technique where the hints find a cheaper way round.
    is_suitable = recipe.technique in (None, *shown.techniques)
    is_new = (
        is_suitable
        and store_puzzle(
            pool.rules,
            graded,
            source=PuzzleSource.GENERATED,
            pool=pool,
            shown=shown,
            seed=seed,
            seed_technique=recipe.technique or "",
            style=recipe.style.value,
            generator_version=1,
        )[1]
    )
    pool.generated += 1
    pool.generation_seconds += seconds
    if is_new:
        pool.misses_in_a_row = pool.rests_in_a_row = 0
        if pool.wanted_technique in ("", *shown.techniques):
            pool.wanted_at, pool.wanted_technique = None, ""
    else:
        pool.misses_in_a_row += 1
    pool.save()
    if pool.misses_in_a_row >= MISSES_WHEN_DRY:
        _rest(pool, DRY if is_suitable else f"its puzzles’ hints never show {recipe.technique}")


def _note_failure(pool: Pool, reason: str) -> None:
    misses = pool.misses_in_a_row + MISSES_PER_FAILURE
    Pool.objects.filter(pk=pool.pk).update(
        misses_in_a_row=misses, last_failure=reason, last_failure_at=timezone.now()
    )
    if misses >= MISSES_WHEN_DRY:
        _rest(pool, reason)


def _rest(pool: Pool, reason: str) -> None:
    """A dry or broken pool is always the emptiest, and would starve all the others."""
    now = timezone.now()
    rest = min(FIRST_REST * 2 ** min(pool.rests_in_a_row, 20), LONGEST_REST)
    Pool.objects.filter(pk=pool.pk).update(
        resting_until=now + rest,
        rests_in_a_row=pool.rests_in_a_row + 1,
        misses_in_a_row=0,
        wanted_at=None,
        wanted_technique="",
        last_failure=reason,
        last_failure_at=now,
    )
    logger.warning("The pool %s rests for %s: %s", pool, rest, reason)
