"""The geometry of the charts. Templates draw them as SVG.

Places are percentages of the chart, so that it stretches to any width and its text does not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import log

from puzzles.play.leaderboards import Bar
from puzzles.play.progress import Solve

TICKS_MS = [1000 * seconds for seconds in (5, 15, 30, 60, 120, 300, 600, 1800, 3600)]
QUILT_WEEKS = 53


@dataclass(frozen=True)
class Column:
    bar: Bar
    left: float
    middle: float
    width: float
    top: float
    height: float


@dataclass(frozen=True)
class Point:
    solve: Solve
    x: float
    y: float


@dataclass(frozen=True)
class TimeChart:
    points: list[Point]
    ticks: list[tuple[int, float]]
    """Each a time and its distance from the top."""


@dataclass(frozen=True)
class Patch:
    date: date
    solves: int
    week: int
    weekday: int


def histogram_columns(bars: Sequence[Bar]) -> list[Column]:
    tallest = max((bar.count for bar in bars), default=0)
    columns = []
    for place, bar in enumerate(bars):
        width, height = 100 / len(bars), 100 * bar.count / tallest
        left = place * width
        columns.append(Column(bar, left, left + width / 2, width, 100 - height, height))
    return columns


def time_chart(solves: Sequence[Solve]) -> TimeChart | None:
    """Solo times in order, on a log scale, since a hard board takes many times an easy one's."""
    solves = [solve for solve in solves if not (solve.shared_board or solve.spoiled)]
    if len(solves) < 2:
        return None
    ticks = _ticks_around([solve.solve_ms for solve in solves])
    low, high = ticks[0], ticks[-1]

    def depth(ms: int) -> float:
        return 100 * log(high / min(max(ms, low), high)) / log(high / low)

    points = [
        Point(solve, 100 * (place + 0.5) / len(solves), depth(solve.solve_ms))
        for place, solve in enumerate(solves)
    ]
    return TimeChart(points, [(ms, depth(ms)) for ms in ticks])


def quilt(solves_by_day: Mapping[date, int], last: date) -> list[Patch]:
    """A year of days up to `last`, in a column for each week."""
    first = last - timedelta(weeks=QUILT_WEEKS - 1, days=last.weekday())
    days = [first + timedelta(days=count) for count in range((last - first).days + 1)]
    return [Patch(day, solves_by_day.get(day, 0), *divmod(n, 7)) for n, day in enumerate(days)]


def _ticks_around(times: Sequence[int]) -> list[int]:
    """At least two round times that enclose these, as far as the scale goes."""
    first = max((n for n, tick in enumerate(TICKS_MS[:-1]) if tick <= min(times)), default=0)
    last = next((n for n, tick in enumerate(TICKS_MS) if tick >= max(times)), len(TICKS_MS) - 1)
    return TICKS_MS[first : max(last, first + 1) + 1]
