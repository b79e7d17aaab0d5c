"""Timing by CPU seconds, which other processes disturb far less than they do the clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from time import process_time
from typing import TypeVar

from rich.console import Console
from rich.table import Table

T = TypeVar("T")


def timed(work: Callable[..., T], *args: object) -> tuple[float, T]:
    """Return the CPU seconds that one call took, and its result."""
    start = process_time()
    result = work(*args)
    return process_time() - start, result


def best_of(runs: int, work: Callable[..., object], *args: object) -> float:
    return min(timed(work, *args)[0] for _ in range(runs))


def percentile(values: Sequence[float], percent: float) -> float:
    """The smallest value that at least `percent` of the values do not exceed."""
    return sorted(values)[max(ceil(len(values) * percent / 100) - 1, 0)]


@dataclass(frozen=True, slots=True)
class Figure:
    """A measurement, and the bounds that it should keep.

    `ratio_at_most` and `ratio_at_least` bound it as a multiple of a baseline revision's figure,
    and are judged only in a run beside one.
    """

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    ratio_at_least: float | None = None
    ratio_at_most: float | None = None
    baseline: float | None = None

    @property
    def amount(self) -> str:
        return f"{float(f'{self.value:.3g}'):g}{self.unit}"

    @property
    def ratio(self) -> float | None:
        return self.value / self.baseline if self.baseline else None

    @property
    def target(self) -> str:
        bounds = [(">=", self.at_least, self.unit), ("<=", self.at_most, self.unit)]
        if self.ratio is not None:
            bounds += [("ratio >=", self.ratio_at_least, ""), ("ratio <=", self.ratio_at_most, "")]
        return ", ".join(f"{sign} {at:g}{unit}" for sign, at, unit in bounds if at is not None)

    @property
    def met(self) -> bool:
        return _within(self.value, self.at_least, self.at_most) and (
            self.ratio is None or _within(self.ratio, self.ratio_at_least, self.ratio_at_most)
        )

    @property
    def verdict(self) -> str:
        return self.target and ("met" if self.met else "[bold red]missed")


def _within(value: float, low: float | None, high: float | None) -> bool:
    return (low is None or value >= low) and (high is None or value <= high)


def report(title: str, figures: Sequence[Figure]) -> bool:
    """Print the figures beside their targets, and say whether all were met."""
    table = Table("Figure", "Measured", "Target", "", title=title)
    for figure in figures:
        table.add_row(figure.name, figure.amount, figure.target, figure.verdict)
    Console().print(table)
    return all(figure.met for figure in figures)
