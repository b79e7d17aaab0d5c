"""Whether a board flows: a clear way in, short hints, and hard reasoning that is spread out."""

from puzzles.engine.board import Cell, Difficulty, open_cells
from puzzles.engine.budget import Budget
from puzzles.engine.genre import Genre
from puzzles.engine.hints import solve_path
from puzzles.engine.reasoning import GradedPuzzle

OPENING_HINTS = 3
LONGEST_WALKTHROUGH = 4
# Hard hints that lie closer together than this, in rows and columns, are one place.
PLACES_APART = 3
UNITS_PER_HINT = 100


def flows(genre: Genre, puzzle: GradedPuzzle, budget: Budget) -> bool:
    """Judge the hints that a player would get, from a blank board."""
    grades = {technique.name: technique.grade for technique in genre.techniques}
    is_hard = puzzle.grading.difficulty == Difficulty.HARD
    halfway = len(list(open_cells(puzzle.grid))) // 2
    hard_cells: list[Cell] = []
    path = solve_path(genre, puzzle.grid, puzzle.solution, puzzle.grading.difficulty)
    for number, hint in enumerate(path):
        budget.spend(UNITS_PER_HINT)
        grade, steps = grades.get(hint.technique), len(hint.walkthrough)
        if grade is None or steps > LONGEST_WALKTHROUGH:
            return False
        if number < OPENING_HINTS and (steps > 1 or grade == Difficulty.HARD):
            return False
        if is_hard and number >= halfway and not hard_cells:
            return False
        if grade == Difficulty.HARD:
            hard_cells.append(hint.cell)
    return not is_hard or are_spread(hard_cells)


def are_spread(cells: list[Cell]) -> bool:
    """Whether these cells lie in at least two separate places."""
    return any(max(line) - min(line) >= PLACES_APART for line in zip(*cells, strict=True))
