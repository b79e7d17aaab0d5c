"""Count a puzzle's solutions, and grade it if there is exactly one."""

from dataclasses import dataclass, replace

from puzzles.engine.board import Grid, Marks, Size
from puzzles.engine.budget import Budget
from puzzles.engine.genre import Genre
from puzzles.engine.reasoning import GradedPuzzle

ANALYSIS_BUDGET = 600_000


@dataclass(frozen=True, slots=True)
class Analysis:
    """Up to two solutions, and the graded puzzle when there is only one."""

    solutions: tuple[Marks, ...]
    puzzle: GradedPuzzle | None = None


def analyse(genre: Genre, grid: Grid, units: int = ANALYSIS_BUDGET) -> Analysis:
    """Raise BudgetError when the board is too open to solve within `units` of work."""
    budget = Budget(units)
    grading, solution = genre.grade(grid, budget)
    if solution is None:
        before_search = budget.left
        solutions = tuple(genre.solutions(grid, 2, budget))
        if len(solutions) != 1:
            return Analysis(solutions)
        solution = solutions[0]
        search_per_cell = (before_search - budget.left) / Size.of(grid).area
        grading = replace(grading, effort=round(grading.effort + search_per_cell, 3))
    return Analysis((solution,), GradedPuzzle(grid, solution, grading))
