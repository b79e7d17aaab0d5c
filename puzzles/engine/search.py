"""Depth-first search over any genre's positions."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Protocol, Self, TypeVar

from puzzles.engine.board import Marks
from puzzles.engine.budget import Budget


class Node(Protocol):
    """A partly decided board in the search tree, in a genre's own representation."""

    def propagate(self, budget: Budget) -> bool:
        """Draw the cheap conclusions in place, and return False on a conflict."""

    def cases(self) -> list[Self]:
        """Split a propagated node into disjoint cases that cover it. A solved one has none."""

    def marks(self) -> Marks:
        """The solution that a solved node stands for."""


class Position(Protocol):
    """A `Node` whose `propagate` has its older name. Released genres may implement this."""

    def settle(self, budget: Budget) -> bool: ...
    def cases(self) -> list[Self]: ...
    def marks(self) -> Marks: ...


_N = TypeVar("_N", Node, Position)


def find_solutions(root: Node, limit: int, budget: Budget) -> list[Marks]:
    """Find up to `limit` solutions, trying each node's first case first."""
    return list(islice(_depth_first(root, lambda node: node.propagate(budget), budget), limit))


def search(start: Position, budget: Budget) -> Iterator[Marks]:
    """Yield every solution of a `Position` once. New genres use `find_solutions`."""
    return _depth_first(start, lambda position: position.settle(budget), budget)


def _depth_first(root: _N, propagate: Callable[[_N], bool], budget: Budget) -> Iterator[Marks]:
    # The stack is explicit, because a 50×50 board is deeper than Python's recursion limit.
    stack = [root]
    while stack:
        node = stack.pop()
        budget.spend()
        if not propagate(node):
            continue
        if cases := node.cases():
            stack.extend(reversed(cases))
        else:
            yield node.marks()
