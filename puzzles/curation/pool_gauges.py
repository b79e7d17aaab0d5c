"""The state of the pools, as a curator sees it."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from itertools import groupby

from django.db.models import Count, Q
from django.utils import timezone

from puzzles.catalog import pools, tasks
from puzzles.catalog.models import STAND_INS, Pool, Puzzle, PuzzleStatus
from puzzles.catalog.pools import next_recipe
from puzzles.engine.board import Difficulty
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Style
from puzzles.play.models import Attempt

RECENT = timedelta(days=7)
LOW = 0.25


class PoolState(StrEnum):
    FULL = "full"
    FILLING = "filling"
    LOW = "low"
    EMPTY = "empty"
    AWAITING = "awaiting approval"
    PAUSED = "paused"
    RESTING = "resting"


@dataclass(frozen=True)
class Gauge:
    """A pool, how much of its stock is pending or plain, and how many games it served lately."""

    pool: Pool
    pending: int
    plain: int
    recent_starts: int

    @property
    def stand_ins(self) -> int:
        return self.plain if self.pool.current_style == Style.COMPOSED else 0

    @property
    def ready(self) -> int:
        return self.pool.stock - self.pending

    @property
    def is_short(self) -> bool:
        return self.ready < LOW * self.pool.target

    @property
    def state(self) -> PoolState:
        pool = self.pool
        if pool.paused:
            return PoolState.PAUSED
        if pool.is_resting:
            return PoolState.RESTING
        if self.is_short and self.pending:
            return PoolState.AWAITING
        if self.is_short:
            return PoolState.LOW if self.ready else PoolState.EMPTY
        return PoolState.FULL if pool.stock >= pool.target else PoolState.FILLING

    @property
    def awaits_approval(self) -> bool:
        return self.state == PoolState.AWAITING

    @property
    def is_growing(self) -> bool:
        stopped = self.state in (PoolState.PAUSED, PoolState.RESTING)
        return self.pool.stock - self.stand_ins < self.pool.target and not stopped


@dataclass(frozen=True)
class GaugeTable:
    """A genre's gauges, with a row for each size and a column for each difficulty."""

    genre: Genre
    rows: list[list[Gauge]]


def read_gauges() -> list[Gauge]:
    stock = Puzzle.objects.in_stock().values_list("pool")
    counts = stock.annotate(
        pending=Count("pk", filter=Q(status=PuzzleStatus.PENDING)),
        plain=Count("pk", filter=STAND_INS),
    )
    pending = {pool: number for pool, number, _ in counts}
    plain = {pool: number for pool, _, number in counts}
    recent = Attempt.objects.filter(started_at__gte=timezone.now() - RECENT, counted=True)
    starts = dict(recent.values_list("puzzle__pool").annotate(n=Count("*")))
    return [
        Gauge(pool, pending.get(pool.pk, 0), plain.get(pool.pk, 0), starts.get(pool.pk, 0))
        for pool in Pool.objects.with_stock()
    ]


def gauge_tables(gauges: list[Gauge]) -> list[GaugeTable]:
    def order(gauge: Gauge) -> tuple[object, ...]:
        return gauge.pool.genre, gauge.pool.size, Difficulty(gauge.pool.difficulty).rank

    return [
        GaugeTable(genre, [list(row) for _, row in groupby(own, lambda gauge: gauge.pool.size)])
        for genre, own in groupby(sorted(gauges, key=order), lambda gauge: gauge.pool.rules)
    ]


def fill_now(pool: Pool) -> bool:
    """Put a pool first in line. Return False if it is paused or full."""
    if pool.paused or next_recipe(pool) is None:
        return False
    pools.wake(pool)
    tasks.hurry(pool)
    return True
