from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from puzzles.engine.errors import BudgetError


class Budget:
    """A stock of work, counted and never timed, so one seed ends the same way on any machine.

    Genres scale their charges so that a unit is about ten microseconds on one current core.
    """

    __slots__ = ("left",)

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise BudgetError("the search ran out of its work budget before it had an answer")

    @contextmanager
    def portion(self, units: int) -> Iterator[Self]:
        """Give a block some of the stock. It ends quietly at that limit, and raises at this one."""
        granted = min(units, self.left)
        part = type(self)(granted)
        with suppress(BudgetError):
            yield part
        self.left -= granted - part.left
        if part.left < 0:
            self.spend(0)
