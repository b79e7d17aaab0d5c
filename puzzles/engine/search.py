"""Depth-first search over any genre's positions."""

from collections.abc import Iterator
from typing import Protocol, Self

from puzzles.engine.board import Marks
from puzzles.engine.budget import Budget


class Position(Protocol):
    """A partly decided board, in a genre's own representation."""

    def settle(self, budget: Budget) -> bool:
        """Draw the cheap conclusions in place, and return False on a contradiction."""

    def cases(self) -> list[Self]:
        """Split a settled position into disjoint cases that cover it. A solved one has none."""

    def marks(self) -> Marks:
        """The solution that a solved position stands for."""


def search(start: Position, budget: Budget) -> Iterator[Marks]:
    """Yield every solution once, trying each position's first case first."""
    # An explicit stack, because a 50×50 board is deeper than Python's recursion limit.
    stack = [start]
    while stack:
        position = stack.pop()
        budget.spend()
        if not position.settle(budget):
            continue
        if cases := position.cases():
            stack.extend(reversed(cases))
        else:
            yield position.marks()
