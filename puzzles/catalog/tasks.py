import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from celery import shared_task
from django.conf import settings
from django.db.models import Value
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from puzzles.catalog import composer, dailies, patterns, pools
from puzzles.catalog.errors import PoolEmptyError, SeriesNotReadyError
from puzzles.catalog.models import Pool
from shakaserver.lib import heartbeat, process_pool
from shakaserver.lib.task_queue import enqueue

# A fill starts no further board after this long, so that other tasks get their turn.
FILL_SECONDS = 1.0
# Beat starts a run of refreshes this often, and each run ends before the next begins.
REFRESH_RUN_SECONDS = 10

pools.give_way_to(composer.any_waiting)


@shared_task
def top_up_pools() -> None:
    """Queue fills for the neediest pools, a few at a time so that the queue stays short."""
    heartbeat.beat()
    spare = max(settings.PARALLEL_FILLS - pools.count_claimed(), 0)
    for pool in islice(filter(pools.claim, pools.neediest_first()), spare):
        enqueue(fill_pool.delay, pool.pk)
    if composer.next_gap():
        enqueue(compose_for_series.delay)


@shared_task
def compose_for_series() -> None:
    """Make the board of one challenge or giant."""
    if gap := composer.next_gap():
        composer.fill(gap, as_worker=True)
        enqueue(top_up_pools.delay)


@shared_task
def fill_pool(pool_id: int) -> None:
    deadline = time.monotonic() + FILL_SECONDS
    try:
        while pools.fill_one(pool_id, as_worker=True) and time.monotonic() < deadline:
            pass
    finally:
        pools.release_claim(pool_id)
    enqueue(top_up_pools.delay)


@shared_task
def refresh_patterns(run_ends_at: float | None = None) -> None:
    """Walk the hints of puzzles that older hints described, taking turns with the fills."""
    run_ends_at = run_ends_at or time.time() + REFRESH_RUN_SECONDS
    deadline = time.monotonic() + FILL_SECONDS
    with suppress(process_pool.CutShortError), process_pool.stopping_when(pools.someone_is_waiting):
        while time.time() < run_ends_at and patterns.refresh_next():
            if time.monotonic() >= deadline:
                enqueue(refresh_patterns.delay, run_ends_at)
                return


@shared_task
def schedule_dailies() -> None:
    dailies.schedule_ahead()


def hurry(pool: Pool, technique: str | None = None, count: int = 1) -> None:
    """Put a pool ahead of all others, because someone is waiting for `count` of its puzzles."""
    waiting = {"wanted_technique": technique} if technique else {}
    Pool.objects.filter(pk=pool.pk).update(
        wanted_at=Coalesce("wanted_at", Value(timezone.now())),
        wanted_count=Greatest("wanted_count", count),
        **waiting,
    )
    if pools.claim(pool):
        enqueue(fill_pool.delay, pool.pk)


@contextmanager
def hurrying_empty_pools() -> Iterator[None]:
    """Wrap this round a transaction that draws a puzzle, so that a rollback spares the request."""
    try:
        yield
    except SeriesNotReadyError as error:
        if error.is_coming and composer.hurry(error.slot):
            enqueue(compose_for_series.delay)
        raise
    except PoolEmptyError as error:
        if error.pool.can_grow:
            hurry(error.pool, error.technique)
        raise


def start_fills() -> None:
    """Start filling at once, without waiting for beat's first tick."""
    if settings.EMBEDDED:
        # The embedded queue ended with the last process, and took the claimed tasks with it.
        pools.release_all_claims()
        composer.release_all_claims()
    enqueue(top_up_pools.delay)
