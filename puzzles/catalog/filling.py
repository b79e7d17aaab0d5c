"""Making puzzles into a pool, and resting it when its supply runs dry."""

import logging
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from puzzles.catalog import jobs, offload
from puzzles.catalog.models import Pool, PuzzleSource
from puzzles.catalog.shortfall import next_recipe
from puzzles.catalog.storing import store_puzzle
from puzzles.engine.errors import PuzzleError
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe

logger = logging.getLogger(__name__)

MISSES_WHEN_DRY = 25
# A failure has spent a whole work budget, so three are enough.
MISSES_PER_FAILURE = 10
FIRST_REST = timedelta(seconds=30)
LONGEST_REST = timedelta(days=1)


def fill_one(pool_id: int) -> bool:
    """Make one try at a puzzle for a pool. Return False if it is full, paused or resting."""
    pool = Pool.objects.fillable().with_stock().filter(pk=pool_id).first()
    if pool is None or (recipe := next_recipe(pool)) is None:
        return False
    seed = secrets.token_hex(16)
    try:
        graded, seconds = offload.run(jobs.generate_timed, pool.genre, recipe, seed)
    except offload.ShuttingDownError:
        return False
    except Exception as error:
        if not isinstance(error, PuzzleError):
            logger.exception("Generating for the pool %s failed", pool)
        _note_failure(pool, str(error) or type(error).__name__)
    else:
        _keep(pool_id, recipe, seed, graded, seconds)
    return True


def wake(pool: Pool) -> None:
    """End a pool's rest, so that it gets another run at new puzzles."""
    Pool.objects.filter(pk=pool.pk).update(resting_until=None, misses_in_a_row=0)


@transaction.atomic
def _keep(pool_id: int, recipe: Recipe, seed: str, graded: GradedPuzzle, seconds: float) -> None:
    pool = Pool.objects.select_for_update(no_key=True).get(pk=pool_id)
    # Counted after the lock is held, so that it includes what the last holder stored.
    pool.stock = pool.puzzles.in_stock().count()
    if next_recipe(pool) is None:
        return
    _, is_new = store_puzzle(
        pool.rules,
        graded,
        source=PuzzleSource.GENERATED,
        pool=pool,
        seed=seed,
        seed_technique=recipe.technique or "",
    )
    pool.generated += 1
    pool.generation_seconds += seconds
    if is_new:
        pool.misses_in_a_row = pool.rests_in_a_row = 0
        if pool.wanted_technique in ("", *graded.grading.techniques):
            pool.wanted_at, pool.wanted_technique = None, ""
    else:
        pool.misses_in_a_row += 1
    pool.save()
    if pool.misses_in_a_row >= MISSES_WHEN_DRY:
        _rest(pool, "the puzzles that it makes are all in the catalog already")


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
