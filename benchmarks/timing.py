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
    """A measurement, and the bound that it should keep if it has one."""

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def target(self) -> str:
        bounds = ((">=", self.at_least), ("<=", self.at_most))
        return ", ".join(f"{sign} {at:g}{self.unit}" for sign, at in bounds if at is not None)

    @property
    def met(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)


def report(title: str, figures: Sequence[Figure]) -> bool:
    """Print the figures beside their targets, and say whether all were met."""
    table = Table("Figure", "Measured", "Target", "", title=title)
    for figure in figures:
        verdict = "met" if figure.met else "[bold red]missed"
        measured = f"{float(f'{figure.value:.3g}'):g}{figure.unit}"
        table.add_row(figure.name, measured, figure.target, verdict if figure.target else "")
    Console().print(table)
    return all(figure.met for figure in figures)
