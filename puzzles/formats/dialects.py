"""Where puzz.link's rules differ from Shaka's."""

from puzzles.engine.board import Grid, Size
from puzzles.engine.budget import Budget
from puzzles.engine.genre import Genre

NOTE_BUDGET = 100_000


def no_solution_note(genre: Genre, grid: Grid) -> str:
    """Sentences to follow "no solution" if the grid has one on puzz.link, or else nothing.

    It runs the solver, so it belongs in a command or a worker and not in a request.
    """
    budget = Budget(NOTE_BUDGET)

    def is_solvable(reading: Grid) -> bool:
        # A reading that fails at once still costs its setup, and there may be very many.
        budget.spend(Size.of(reading).area)
        return bool(genre.solutions(reading, 1, budget))

    return genre.codec.explain_no_solution(grid, is_solvable)
