"""Keeps the pools stocked: what each lacks, which is filled first, and when one rests."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from puzzles.catalog import jobs
from puzzles.catalog.jobs import Shown
from puzzles.catalog.models import Pool, PuzzleQuerySet, PuzzleSource, generator_version
from puzzles.catalog.patterns import shown_by
from puzzles.catalog.stock import release_surplus, store_puzzle
from puzzles.engine.errors import PuzzleError
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe, Style
from shakaserver.lib import process_pool

logger = logging.getLogger(__name__)

LEVEL_STOCK = 3
FIRST_LEVELS = 2
CLAIM_TIME = timedelta(seconds=30)
# A worker drops a board after this long, which leaves time to note that within its claim.
BOARD_SECONDS = 25
MISSES_WHEN_DRY = 25
# A failure has spent a whole work budget, so three are enough.
MISSES_PER_FAILURE = 10
FIRST_REST = timedelta(seconds=30)
LONGEST_REST = timedelta(days=1)
PLAIN_SPELL = timedelta(hours=1)

_urgent_work: dict[Callable[[], bool], Callable[[], object] | None] = {}


def next_recipe(pool: Pool) -> Recipe | None:
    """The puzzle that a pool needs next. A full one needs none."""
    size, difficulty = pool.kind
    if pool.target == 0:
        return None
    if _is_awaited(pool):
        return Recipe(size, difficulty, pool.wanted_technique or None, style=Style.PLAIN)
    stock, style = pool.puzzles.in_stock(), pool.current_style
    if style == Style.COMPOSED:
        stock = stock.without_stand_ins()
    for_levels = [
        technique
        for technique in _level_techniques(pool)
        for _ in range(_count_using(stock, technique), min(LEVEL_STOCK, pool.target))
    ]
    # Any puzzle may happen to suit a level, so only the last places are made to order.
    if pool.target - stock.count() > len(for_levels):
        return Recipe(size, difficulty, style=style)
    return Recipe(size, difficulty, for_levels[0], style=style) if for_levels else None


def neediest_first() -> Iterator[Pool]:
    """The pools that lack something: awaited ones, dailies', first levels', then the emptiest.

    Big boards come last, since newcomers do not ask for them.
    """
    for pool in sorted(Pool.objects.fillable().with_stock(), key=_urgency):
        if next_recipe(pool) is not None:
            yield pool


def _urgency(pool: Pool) -> tuple[int, float]:
    if pool.wanted_at is not None:
        return (0 if _is_awaited(pool) else 1), pool.wanted_at.timestamp()
    lineup = pool.rules.lineup
    fullness = pool.stock / max(pool.target, 1)
    if pool.kind == lineup.daily:
        return 2, fullness
    if any(level.kind == pool.kind for level in lineup.levels[:FIRST_LEVELS]):
        return 3, fullness
    return (5 if pool.is_big else 4), fullness


def _level_techniques(pool: Pool) -> list[str]:
    levels = pool.rules.lineup.levels
    return sorted({lv.technique for lv in levels if lv.kind == pool.kind and lv.technique})


def _count_using(stock: PuzzleQuerySet, technique: str) -> int:
    return stock.using_technique(technique)[:LEVEL_STOCK].count()


def _is_awaited(pool: Pool) -> bool:
    """Whether someone has asked a pool for puzzles that it has no stock for."""
    suitable = pool.puzzles.in_stock().using_technique(pool.wanted_technique)
    return pool.wanted_at is not None and (not suitable.exists() or _has_too_few(pool))


def _has_too_few(pool: Pool) -> bool:
    """Whether someone wants several at once, which may be more than the pool's target."""
    return pool.wanted_count > 1 and pool.puzzles.in_stock().count() < pool.wanted_count


def give_way_to(is_waiting: Callable[[], bool], serve: Callable[[], object] | None = None) -> None:
    """Have slow work give way whenever `is_waiting` says that a player needs a worker.

    Work that is too long to drop calls `serve` instead, which does one piece of theirs.
    """
    _urgent_work[is_waiting] = serve


def someone_is_waiting() -> bool:
    return any(_awaited_pools()) or any(is_waiting() for is_waiting in _urgent_work)


def serve_the_waiting() -> None:
    """Do one piece of each job that a player is waiting for."""
    for pool in _awaited_pools():
        fill_one(pool.pk, as_worker=True)
        release_claim(pool.pk)
    for is_waiting, serve in _urgent_work.items():
        if serve and is_waiting():
            serve()


def _awaited_pools() -> Iterator[Pool]:
    return filter(
        _is_awaited, Pool.objects.fillable().filter(wanted_at__isnull=False, target__gt=0)
    )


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


def fill_one(pool_id: int, *, as_worker: bool = False) -> bool:
    """Make one try at a puzzle for a pool. Return False if it is full, paused or resting.

    A worker renews its claim, and drops a board that would outlast it. It also drops a board
    that nobody is waiting for as soon as someone waits for another, and then returns False.
    """
    pool = Pool.objects.fillable().filter(pk=pool_id).first()
    if pool is None or (recipe := next_recipe(pool)) is None:
        return False
    seed, is_urgent = secrets.token_hex(16), _is_awaited(pool)
    deadline = time.monotonic() + BOARD_SECONDS
    if as_worker:
        Pool.objects.filter(pk=pool_id).update(claimed_until=timezone.now() + CLAIM_TIME)

    def must_stop() -> bool:
        return time.monotonic() >= deadline or (not is_urgent and someone_is_waiting())

    try:
        with process_pool.stopping_when(must_stop) if as_worker else nullcontext():
            graded, seconds = process_pool.run(jobs.generate_timed, pool.genre, recipe, seed)
            shown = shown_by(pool.rules, graded)
    except process_pool.CutShortError:
        if time.monotonic() >= deadline:
            _note_failure(pool, recipe, f"a {recipe.style} board took over {BOARD_SECONDS} seconds")
        return False
    except Exception as error:
        if not isinstance(error, PuzzleError):
            logger.exception("Generating for the pool %s failed", pool)
        _note_failure(pool, recipe, str(error) or type(error).__name__)
    else:
        _keep(pool_id, recipe, seed, graded, shown, seconds)
    return True


def wake(pool: Pool) -> None:
    """End a pool's rest or its spell of plain boards, so that it gets another run."""
    Pool.objects.filter(pk=pool.pk).update(resting_until=None, plain_until=None, misses_in_a_row=0)


@transaction.atomic
def _keep(
    pool_id: int, recipe: Recipe, seed: str, graded: GradedPuzzle, shown: Shown, seconds: float
) -> None:
    pool = Pool.objects.select_for_update(no_key=True).get(pk=pool_id)
    # Stock is counted after the lock is held, so that it includes what the last holder stored.
    if next_recipe(pool) is None:
        return
    pool.generated += 1
    pool.generation_seconds += seconds
    # The solver may need a technique where the hints find a cheaper way round.
    if recipe.technique not in (None, *shown.techniques):
        _note_miss(pool, recipe, f"the hints of the puzzles that it makes lack {recipe.technique}")
        return
    _, is_new = store_puzzle(
        pool.rules,
        graded,
        source=PuzzleSource.GENERATED,
        pool=pool,
        shown=shown,
        seed=seed,
        seed_technique=recipe.technique or "",
        style=recipe.style.value,
        generator_version=generator_version(pool.rules, recipe.style),
    )
    if not is_new:
        _note_miss(pool, recipe, "the puzzles that it makes are all in the catalog already")
        return
    # A plain board for a waiting player does not show that composing works.
    if recipe.style == pool.current_style:
        pool.misses_in_a_row = pool.rests_in_a_row = 0
    if pool.wanted_technique in ("", *shown.techniques):
        pool.wanted_technique = ""
        if not _has_too_few(pool):
            pool.wanted_at, pool.wanted_count = None, 0
    pool.save()
    if recipe.style == Style.COMPOSED:
        release_surplus(pool)


def _note_miss(pool: Pool, recipe: Recipe, reason: str) -> None:
    pool.misses_in_a_row += 1
    pool.save()
    if pool.misses_in_a_row >= MISSES_WHEN_DRY:
        _give_up(pool, recipe, reason)


def _note_failure(pool: Pool, recipe: Recipe, reason: str) -> None:
    misses = pool.misses_in_a_row + MISSES_PER_FAILURE
    Pool.objects.filter(pk=pool.pk).update(
        misses_in_a_row=misses, last_failure=reason, last_failure_at=timezone.now()
    )
    if misses >= MISSES_WHEN_DRY:
        _give_up(pool, recipe, reason)


def _give_up(pool: Pool, recipe: Recipe, reason: str) -> None:
    """Turn from composed boards to plain ones for a while, or from plain ones to a rest.

    A dry or broken pool is always the emptiest, and would starve all the others.
    """
    now, itself = timezone.now(), Pool.objects.filter(pk=pool.pk)
    itself.update(misses_in_a_row=0, last_failure=reason, last_failure_at=now)
    if recipe.style == Style.COMPOSED:
        itself.update(plain_until=now + PLAIN_SPELL)
        logger.warning("The pool %s makes plain boards for %s: %s", pool, PLAIN_SPELL, reason)
        return
    rest = min(FIRST_REST * 2 ** min(pool.rests_in_a_row, 20), LONGEST_REST)
    itself.update(
        resting_until=now + rest,
        rests_in_a_row=pool.rests_in_a_row + 1,
        wanted_at=None,
        wanted_technique="",
        wanted_count=0,
    )
    logger.warning("The pool %s rests for %s: %s", pool, rest, reason)
