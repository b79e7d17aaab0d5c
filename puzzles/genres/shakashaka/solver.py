"""Exhaustive search, for counting solutions and for boards that the techniques cannot finish."""

from dataclasses import dataclass
from itertools import islice

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.search import search
from puzzles.genres.shakashaka.learning import Learner
from puzzles.genres.shakashaka.options import IS_OPEN, SPLIT
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, holds

CELLS_PER_UNIT = 60
GLANCE_UNITS = 120


@dataclass(slots=True)
class Branch:
    """A position with a guess yet to be made. Its siblings share the position until then."""

    position: Position
    guess: list[Fact]
    undecided: list[int]

    def settle(self, budget: Budget) -> bool:
        budget.spend(len(self.undecided) // CELLS_PER_UNIT)
        self.position = self.position.copy()
        return self.position.ban(self.guess, MEDIUM, budget)

    def cases(self) -> list["Branch"]:
        options = self.position.options
        undecided = [cell for cell in self.undecided if IS_OPEN[options[cell]]]
        if not undecided:
            return []
        cell = min(undecided, key=lambda cell: options[cell].bit_count())
        return [Branch(self.position, [holds(cell, o)], undecided) for o in SPLIT[options[cell]]]

    def marks(self) -> Marks:
        return self.position.solution()


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    position = Position.of(grid)
    if not position.settle(MEDIUM, budget):
        return []
    if (found := glance(position, limit, budget)) is not None:
        return found
    return list(islice(Learner(position, budget).solutions(), limit))


def glance(position: Position, limit: int, budget: Budget) -> list[Marks] | None:
    """Give plain search a moment on a settled position, which is mostly enough, or return None."""
    allowance = Budget(GLANCE_UNITS)
    try:
        return list(islice(search(Branch(position, [], position.open_cells()), allowance), limit))
    except BudgetError:
        return None
    finally:
        budget.spend(GLANCE_UNITS - allowance.left)
