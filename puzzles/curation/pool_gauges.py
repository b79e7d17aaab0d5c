"""The state of the pools, as a curator sees it."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from django.db.models import Count, Q
from django.utils import timezone

from puzzles.catalog import pools, tasks
from puzzles.catalog.models import STAND_INS, Pool, PoolQuerySet, Puzzle, PuzzleStatus
from puzzles.catalog.pools import next_recipe
from puzzles.engine.board import GRADES, Size
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Style
from puzzles.play.models import Attempt

RECENT = timedelta(days=7)
LOW = 0.25


class PoolState(StrEnum):
    FULL = "full"
    FILLING = "filling"
    UNSTOCKED = "not stocked"
    LOW = "low"
    EMPTY = "empty"
    AWAITING = "awaiting approval"
    PAUSED = "paused"
    RESTING = "resting"
    RETIRED = "retired"


@dataclass(frozen=True)
class Gauge:
    """A pool, and how much of its stock is pending or plain."""

    pool: Pool
    pending: int
    plain: int
    recent_starts: int | None = None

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
        if pool.retired:
            return PoolState.RETIRED
        if pool.paused:
            return PoolState.PAUSED
        if pool.is_resting:
            return PoolState.RESTING
        if self.is_short and self.pending:
            return PoolState.AWAITING
        if self.is_short:
            return PoolState.LOW if self.ready else PoolState.EMPTY
        if not (pool.target or pool.stock):
            return PoolState.UNSTOCKED
        return PoolState.FULL if pool.stock >= pool.target else PoolState.FILLING

    @property
    def awaits_approval(self) -> bool:
        return self.state == PoolState.AWAITING

    @property
    def is_growing(self) -> bool:
        stopped = self.state in (PoolState.RETIRED, PoolState.PAUSED, PoolState.RESTING)
        return self.pool.stock - self.stand_ins < self.pool.target and not stopped


@dataclass(frozen=True)
class GaugeTable:
    """A genre's gauges, with a row for each size and a column for each difficulty."""

    genre: Genre
    rows: dict[Size, list[Gauge | None]]
    grades = GRADES


def read_gauges(chosen: PoolQuerySet | None = None) -> list[Gauge]:
    """By default, those of the pools that are not retired."""
    stock = Puzzle.objects.in_stock().values_list("pool")
    counts = stock.annotate(
        pending=Count("pk", filter=Q(status=PuzzleStatus.PENDING)),
        plain=Count("pk", filter=STAND_INS),
    )
    pending = {pool: number for pool, number, _ in counts}
    plain = {pool: number for pool, _, number in counts}
    return [
        Gauge(pool, pending.get(pool.pk, 0), plain.get(pool.pk, 0))
        for pool in (Pool.objects.in_use() if chosen is None else chosen).with_stock()
    ]


def with_recent_starts(gauges: list[Gauge]) -> list[Gauge]:
    """Add how many games each pool served lately, which reads a week of attempts."""
    recent = Attempt.objects.filter(started_at__gte=timezone.now() - RECENT, counted=True)
    starts = dict(recent.values_list("puzzle__pool").annotate(n=Count("*")))
    return [replace(gauge, recent_starts=starts.get(gauge.pool.pk, 0)) for gauge in gauges]


def gauge_tables(gauges: list[Gauge]) -> list[GaugeTable]:
    tables: dict[str, GaugeTable] = {}
    for gauge in sorted(gauges, key=lambda gauge: (gauge.pool.genre, gauge.pool.size.area)):
        size, difficulty = gauge.pool.kind
        table = tables.setdefault(gauge.pool.genre, GaugeTable(gauge.pool.rules, {}))
        table.rows.setdefault(size, [None] * len(GRADES))[GRADES.index(difficulty)] = gauge
    return list(tables.values())


def fill_now(pool: Pool) -> bool:
    """Put a pool first in line. Return False if it is paused or full."""
    if pool.paused or pool.retired or next_recipe(pool) is None:
        return False
    pools.wake(pool)
    tasks.hurry(pool)
    return True
