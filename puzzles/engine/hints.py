"""Hints from a player's own board: a mistake first, then the next deduction."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from puzzles.engine.board import (
    BLANK,
    DOT,
    Cell,
    Grid,
    Marks,
    apply_changes,
    cell_name,
    open_cells,
)
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Illustration
from puzzles.engine.reasoning import Hint
from puzzles.engine.validation import blank_marks

MISTAKE = "mistake"
REVEAL = "reveal"

HINT_BUDGET = 100_000


def next_hint(
    genre: Genre, grid: Grid, solution: Marks, marks: Marks, budget: Budget | None = None
) -> Hint | None:
    """Return None only when every open cell holds its right mark."""
    blanks = []
    for row, col in open_cells(grid):
        if marks[row][col] == BLANK:
            blanks.append((row, col))
        elif marks[row][col] != _right_mark(solution, (row, col)):
            return _mistake(genre, grid, solution, marks, (row, col))
    if not blanks:
        return None
    with suppress(BudgetError):
        if hint := genre.deduce(grid, marks, budget or Budget(HINT_BUDGET)):
            return hint
    return _reveal(genre, solution, blanks)


def solve_path(genre: Genre, grid: Grid, solution: Marks) -> Iterator[Hint]:
    """Yield the hints that fill a blank board, in order."""
    marks = blank_marks(genre, grid)
    while hint := next_hint(genre, grid, solution, marks):
        yield hint
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])


@lru_cache(maxsize=256)
def illustration(genre: Genre, grid: Grid, marks: Marks) -> Illustration:
    """A position from a genre's guide, with the hint that the genre really gives on it."""
    hint = genre.deduce(grid, marks, Budget(HINT_BUDGET))
    assert hint is not None
    return Illustration(grid, marks, hint)


def techniques_shown(genre: Genre, hints: Iterable[Hint]) -> tuple[str, ...]:
    """Every technique that a player meets who follows these hints."""
    shown = set()
    for hint in hints:
        steps = [*hint.steps, *(step for chain in hint.chains for step in chain.steps)]
        shown |= {hint.technique, *(step.technique for step in steps)}
    return tuple(technique.name for technique in genre.techniques if technique.name in shown)


def hint_title(genre: Genre, hint: Hint) -> str:
    titles = {technique.name: technique.title for technique in genre.techniques}
    return {MISTAKE: "A mistake", REVEAL: "A revealed cell", **titles}[hint.technique]


def _right_mark(solution: Marks, cell: Cell) -> str:
    mark = solution[cell[0]][cell[1]]
    return DOT if mark == BLANK else mark


def _describe(genre: Genre, mark: str) -> str:
    return "a dot" if mark == DOT else genre.mark_names[mark]


def _mistake(genre: Genre, grid: Grid, solution: Marks, marks: Marks, cell: Cell) -> Hint:
    wrong, right = marks[cell[0]][cell[1]], _right_mark(solution, cell)
    text = (
        f"The mark at {cell_name(cell)} is wrong: "
        f"it should be {_describe(genre, right)}, not {_describe(genre, wrong)}."
    )
    clash = next((clash for clash in genre.clashes(grid, marks) if cell in clash.cells), None)
    because = tuple(other for other in clash.cells if other != cell) if clash else ()
    return Hint(MISTAKE, text, cell, right, because)


def _reveal(genre: Genre, solution: Marks, blanks: list[Cell]) -> Hint:
    # The revealed cell is not a dot if that can be helped, since a dot opens up less of the board.
    cell = next((cell for cell in blanks if _right_mark(solution, cell) != DOT), blanks[0])
    mark = _right_mark(solution, cell)
    text = (
        "No short reason settles any cell from here, so this one comes from the solution: "
        f"{cell_name(cell)} is {_describe(genre, mark)}."
    )
    return Hint(REVEAL, text, cell, mark)
