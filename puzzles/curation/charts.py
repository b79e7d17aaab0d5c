"""Small bar charts with one bar a day."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

HEIGHT = 100
LOWEST_BAR = 3


@dataclass(frozen=True)
class Line:
    """One measure, day by day. A day without a value is None."""

    name: str
    values: list[int | None]
    write: Callable[[int], str] = "{:,}".format

    @cached_property
    def figures(self) -> list[str]:
        return ["–" if value is None else self.write(value) for value in self.values]

    @property
    def highest(self) -> int:
        return max(value or 0 for value in self.values)

    @property
    def summary(self) -> str:
        if not self.highest:
            return f"{self.name}: none."
        latest = "none" if self.values[-1] is None else self.figures[-1]
        return f"{self.name}: {latest} today, and {self.write(self.highest)} at most."


@dataclass(frozen=True)
class Chart:
    """Lines on one scale, each drawn over the one before."""

    days: list[date]
    lines: list[Line]

    @property
    def top(self) -> str:
        tallest = max(self.lines, key=lambda line: line.highest)
        return tallest.write(tallest.highest) if tallest.highest else ""

    @property
    def paths(self) -> list[str]:
        """An SVG path for each line, in a box one unit wide for each day and `HEIGHT` high."""
        scale = max(line.highest for line in self.lines)
        return [
            "".join(
                f"M{n}.5 {HEIGHT}v-{max(HEIGHT * value // scale, LOWEST_BAR)}"
                for n, value in enumerate(line.values)
                if value
            )
            for line in self.lines
        ]
