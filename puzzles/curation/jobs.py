"""CPU-bound work for `process_pool.run`. It imports no models, which the child cannot load."""

from collections.abc import Iterable
from typing import Any

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.genre import violation_text
from puzzles.formats.dialects import no_solution_note
from puzzles.formats.entries import ReadError, Result
from puzzles.formats.reader import read_puzzles
from puzzles.genres import get_genre

Reading = dict[str, Any]
"""An entry as the fields of its import item. One that could not be read has no grid."""


def read_text(text: bytes, genre: str) -> list[Reading]:
    return as_readings(read_puzzles(text, get_genre(genre) if genre else None))


def as_readings(results: Iterable[Result]) -> list[Reading]:
    return [
        {"line": result.line, "detail": result.cause}
        if isinstance(result, ReadError)
        else {
            "line": result.line,
            "genre": result.genre.name,
            "grid": result.grid,
            "title": result.title,
            "credit": result.credit,
        }
        for result in results
    ]


def explain_no_solution(genre: str, grid: Grid) -> str:
    return no_solution_note(get_genre(genre), grid)


def find_fault(genre_name: str, grid: Grid, solution: Marks) -> str | None:
    """Judge a stored puzzle by the checker and by search, without trusting the techniques."""
    genre = get_genre(genre_name)
    if violations := genre.check(grid, solution):
        return f"Its stored solution breaks a rule. {violation_text(genre, violations[0])}"
    found = genre.solutions(grid, 2, Budget(ANALYSIS_BUDGET))
    if len(found) > 1:
        return "It has more than one solution."
    return None if found == [solution] else "The solver does not find its stored solution."


def regrade(genre: str, grid: Grid) -> Difficulty:
    grading, _ = get_genre(genre).grade(grid, Budget(ANALYSIS_BUDGET))
    return grading.difficulty
