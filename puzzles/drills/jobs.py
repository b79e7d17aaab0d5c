"""The engine's work for drills, for `engine_pool.run`. It imports no models."""

from collections.abc import Iterator
from contextlib import suppress

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import Grid, Marks, apply_changes, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import HINT_BUDGET, patterns_of
from puzzles.engine.reasoning import Hint
from puzzles.engine.symmetry import orientations
from puzzles.engine.validation import blank_marks
from puzzles.genres import get_genre
from puzzles.play.jobs import Problem, find_hint


def clearest_positions(problem: Problem, units: int) -> dict[str, tuple[Marks, Hint]]:
    """For each pattern on a puzzle's path, the position where its walkthrough is shortest."""
    names = {pattern.name for pattern in patterns_of(problem.rules)}
    clearest: dict[str, tuple[Marks, Hint]] = {}
    path = _path(problem, Budget(units))
    for marks, hint in sorted(path, key=lambda step: len(step[1].walkthrough)):
        if hint.pattern in names:
            clearest.setdefault(hint.pattern, (marks, hint))
    return clearest


def _path(problem: Problem, budget: Budget) -> Iterator[tuple[Marks, Hint]]:
    """The solve path as far as the budget goes."""
    marks, last = blank_marks(problem.rules, problem.grid), None
    while budget.left > 0 and (hint := find_hint(problem, marks, last, budget)):
        yield marks, hint
        marks, last = apply_changes(marks, [(*hint.cell, hint.mark)]), hint.cell


def illustration_of(genre: Genre, pattern: str) -> Illustration:
    """An older genre's patterns are its techniques."""
    picture: Illustration = getattr(genre, "illustrate_pattern", genre.illustrate)(pattern)
    return picture


def turned_illustrations(
    genre_name: str, pattern: str
) -> list[tuple[int, Illustration, Marks | None]]:
    genre = get_genre(genre_name)
    original = illustration_of(genre, pattern)
    found = [(0, original, _only_solution(genre, original.grid))]
    if not hasattr(genre, "illustrate_pattern"):
        return found
    grids = orientations(original.grid, {}, {})
    boards = orientations(as_grid(original.marks), genre.turned_marks, genre.mirrored_marks)
    for orientation, (grid, rows) in enumerate(zip(grids, boards, strict=True)):
        marks = tuple(map("".join, rows))
        if any((grid, marks) == (seen.grid, seen.marks) for _, seen, _ in found):
            continue
        # A turned board may have another hint first.
        hint = genre.deduce(grid, marks, Budget(HINT_BUDGET))
        if hint and hint.pattern == pattern:
            picture = Illustration(grid, marks, hint)
            found.append((orientation, picture, _only_solution(genre, grid)))
    return found


def _only_solution(genre: Genre, grid: Grid) -> Marks | None:
    with suppress(BudgetError, ValueError):
        [solution] = genre.solutions(grid, 2, Budget(ANALYSIS_BUDGET))
        return solution
    return None
