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

DUPLICATES_WHEN_DRY = 25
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
        # Resting keeps one broken pool, always the emptiest, from starving all the others.
        if not isinstance(error, PuzzleError):
            logger.exception("Generating for the pool %s failed", pool)
        _rest(pool, str(error) or type(error).__name__)
    else:
        _keep(pool_id, recipe, seed, graded, seconds)
    return True


def wake(pool: Pool) -> None:
    """End a pool's rest, so that it gets another run at new puzzles."""
    Pool.objects.filter(pk=pool.pk).update(resting_until=None, duplicates_in_a_row=0)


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
        pool.duplicates_in_a_row = pool.rests_in_a_row = 0
        if pool.wanted_technique in ("", *graded.grading.techniques):
            pool.wanted_at, pool.wanted_technique = None, ""
    else:
        pool.duplicates_in_a_row += 1
    pool.save()
    if pool.duplicates_in_a_row >= DUPLICATES_WHEN_DRY:
        _rest(pool, f"the last {DUPLICATES_WHEN_DRY} puzzles were all in the catalog already")


def _rest(pool: Pool, reason: str) -> None:
    now = timezone.now()
    rest = min(FIRST_REST * 2 ** min(pool.rests_in_a_row, 20), LONGEST_REST)
    Pool.objects.filter(pk=pool.pk).update(
        resting_until=now + rest,
        rests_in_a_row=pool.rests_in_a_row + 1,
        duplicates_in_a_row=0,
        wanted_at=None,
        wanted_technique="",
        last_failure=reason,
        last_failure_at=now,
    )
    logger.warning("The pool %s rests for %s: %s", pool, rest, reason)
