"""Exhaustive search, for counting solutions and for boards that the techniques cannot finish."""

from dataclasses import dataclass
from itertools import islice

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.search import find_solutions
from puzzles.genres.shakashaka.solver.clause_learning import ClauseLearner
from puzzles.genres.shakashaka.state.options import IS_OPEN, SPLIT, Fact, holds
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

CELLS_PER_UNIT = 60
QUICK_SEARCH_UNITS = 120


@dataclass(slots=True)
class SearchNode:
    """A position with a decision yet to be made. Its siblings share the position until then."""

    position: Position
    decision: list[Fact]
    undecided: list[int]

    def propagate(self, budget: Budget) -> bool:
        budget.spend(len(self.undecided) // CELLS_PER_UNIT)
        self.position = self.position.copy()
        return self.position.prune(self.decision, MEDIUM, budget)

    def cases(self) -> list["SearchNode"]:
        options = self.position.options
        undecided = [cell for cell in self.undecided if IS_OPEN[options[cell]]]
        if not undecided:
            return []
        cell = min(undecided, key=lambda cell: options[cell].bit_count())
        return [
            SearchNode(self.position, [holds(cell, o)], undecided) for o in SPLIT[options[cell]]
        ]

    def marks(self) -> Marks:
        return self.position.solution()


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    position = Position.of(grid)
    if not position.propagate(MEDIUM, budget):
        return []
    if (found := quick_search(position, limit, budget)) is not None:
        return found
    return list(islice(ClauseLearner(position, budget).solutions(), limit))


def quick_search(position: Position, limit: int, budget: Budget) -> list[Marks] | None:
    """Search a propagated position depth first, or return None if that takes over a moment."""
    allowance = Budget(QUICK_SEARCH_UNITS)
    try:
        return find_solutions(SearchNode(position, [], position.open_cells()), limit, allowance)
    except BudgetError:
        return None
    finally:
        budget.spend(QUICK_SEARCH_UNITS - allowance.left)
