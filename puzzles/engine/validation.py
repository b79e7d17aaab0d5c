"""The gate for grids and marks from outside. What passes it cannot crash a genre."""

from collections.abc import Sequence

from puzzles.engine.board import (
    BLANK,
    DOT,
    MAX_SIDE,
    MIN_SIDE,
    OPEN,
    Change,
    Grid,
    Marks,
    Size,
    cell_name,
)
from puzzles.engine.errors import GridError, MarksError
from puzzles.engine.genre import Genre
from puzzles.engine.words import counted


def validate_size(size: Size) -> Size:
    if max(size) > MAX_SIDE:
        raise GridError(f"a {size} board is over the size limit of {MAX_SIDE} cells a side")
    if min(size) < MIN_SIDE:
        raise GridError(f"a {size} board is under the size limit of {MIN_SIDE} cells a side")
    return size


def validate_grid(genre: Genre, rows: Sequence[Sequence[str]]) -> Grid:
    """Return the grid with its clues in the standard notation."""
    if not rows:
        raise GridError("the grid has no rows")
    width = len(rows[0])
    for number, tokens in enumerate(rows, start=1):
        if len(tokens) != width:
            fault = "short" if len(tokens) < width else "long"
            cells = counted(len(tokens), "cell")
            raise GridError(f"row {number} is {fault}: it has {cells}, not {width}")
    validate_size(Size.of(rows))
    return tuple(
        tuple(_validate_token(genre, token, row, col) for col, token in enumerate(tokens))
        for row, tokens in enumerate(rows)
    )


def _validate_token(genre: Genre, token: str, row: int, col: int) -> str:
    try:
        return token if token == OPEN else genre.read_clue(token)
    except GridError as error:
        raise GridError(f"{cell_name((row, col))}: {error}") from None


def blank_marks(genre: Genre, grid: Grid) -> Marks:
    return tuple(
        "".join(BLANK if token == OPEN else genre.clue_mark for token in tokens) for tokens in grid
    )


def validate_change(genre: Genre, grid: Sequence[Sequence[str]], change: Change) -> None:
    row, col, mark = change
    size = Size.of(grid)
    if not (0 <= row < size.rows and 0 <= col < size.cols):
        raise MarksError(f"cell [{row}, {col}] is outside the {size} board")
    if grid[row][col] != OPEN:
        if mark != genre.clue_mark:
            raise MarksError(f"cell [{row}, {col}] is a clue, so it holds {genre.clue_mark!r}")
    elif mark not in (BLANK, DOT) and mark not in genre.mark_names:
        choices = " ".join((BLANK, DOT, *genre.mark_names))
        raise MarksError(f"cell [{row}, {col}] cannot hold {mark!r}: the marks are {choices}")


def validate_marks(genre: Genre, grid: Grid, rows: Sequence[str]) -> Marks:
    size = Size.of(grid)
    if len(rows) != size.rows:
        given = counted(len(rows), "row")
        raise MarksError(f"the marks have {given}, and the board has {size.rows}")
    for row, marks in enumerate(rows):
        if len(marks) != size.cols:
            given = counted(len(marks), "mark")
            raise MarksError(f"row {row} has {given}, and the board is {size.cols} wide")
        for col, mark in enumerate(marks):
            validate_change(genre, grid, (row, col, mark))
    return tuple(rows)
