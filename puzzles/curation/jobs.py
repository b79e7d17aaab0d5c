"""CPU-bound work for `process_pool.run`. It imports no models, which the child cannot load."""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import Difficulty, Grid, Marks, Size
from puzzles.engine.budget import Budget
from puzzles.engine.genre import violation_text
from puzzles.formats.entries import Entry, ReadError, Result
from puzzles.formats.reader import read_puzzles
from puzzles.genres import get_genre

# A link of 150 characters can stand for 2,500 cells, so the size of the text bounds too little.
MAX_CELLS = 25_000_000
# Each page is a transaction of its own, and so holds up SQLite's other writers only briefly.
READINGS_PER_PAGE = 200

Reading = dict[str, Any]
"""An entry as the fields of its import item. One that could not be read has no grid."""


def read_text(text: bytes, genre: str) -> list[bytes]:
    """Packed pages, which together are about the size of the text."""
    results = read_puzzles(text, get_genre(genre) if genre else None)
    return [zlib.compress(json.dumps(page).encode(), 1) for page in as_pages(results)]


def unpack(page: bytes) -> list[Reading]:
    readings: list[Reading] = json.loads(zlib.decompress(page))
    return readings


def as_pages(results: Iterable[Result]) -> Iterator[list[Reading]]:
    readings = map(_as_reading, _within_limit(results))
    while page := list(islice(readings, READINGS_PER_PAGE)):
        yield page


def _within_limit(results: Iterable[Result]) -> Iterator[Result]:
    cells = 0
    for result in results:
        if isinstance(result, Entry) and (cells := cells + Size.of(result.grid).area) > MAX_CELLS:
            cause = f"reading stopped here, at the limit of {MAX_CELLS:,} cells in one import"
            yield ReadError(f"{cause}: import the rest by itself", result.line)
            return
        yield result


def _as_reading(result: Result) -> Reading:
    if isinstance(result, ReadError):
        return {"line": result.line, "detail": result.cause}
    return {
        "line": result.line,
        "genre": result.genre.name,
        "grid": result.grid,
        "title": result.title,
        "credit": result.credit,
        "record": result.record,
    }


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
