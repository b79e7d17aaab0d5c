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
)
from puzzles.engine.errors import GridError, MarksError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _, ngettext, place
from puzzles.engine.words import counted


def validate_size(size: Size) -> Size:
    if max(size) > MAX_SIDE:
        raise GridError(
            _(
                "a %(size)s board is over the size limit of %(limit)s cells a side",
                size=str(size),
                limit=MAX_SIDE,
            )
        )
    if min(size) < MIN_SIDE:
        raise GridError(
            _(
                "a %(size)s board is under the size limit of %(limit)s cells a side",
                size=str(size),
                limit=MIN_SIDE,
            )
        )
    return size


def validate_grid(genre: Genre, rows: Sequence[Sequence[str]]) -> Grid:
    """Return the grid with its clues in the standard notation."""
    if not rows:
        raise GridError(_("the grid has no rows"))
    width = len(rows[0])
    for number, tokens in enumerate(rows, start=1):
        if len(tokens) != width:
            raise GridError(_uneven_row(number, len(tokens), width))
    validate_size(Size.of(rows))
    return tuple(
        tuple(_validate_token(genre, token, row, col) for col, token in enumerate(tokens))
        for row, tokens in enumerate(rows)
    )


def _uneven_row(row: int, cells: int, width: int) -> str:
    if cells > width:
        return _(
            "row %(row)s is long: it has %(cells)s cells, not %(width)s",
            row=row,
            cells=cells,
            width=width,
        )
    return ngettext(
        "row %(row)s is short: it has %(count)s cell, not %(width)s",
        "row %(row)s is short: it has %(count)s cells, not %(width)s",
        cells,
        row=row,
        width=width,
    )


def _validate_token(genre: Genre, token: str, row: int, col: int) -> str:
    try:
        return token if token == OPEN else genre.read_clue(token)
    except GridError as error:
        raise GridError(
            _("%(cell)s: %(cause)s", cell=place((row, col)), cause=error.sentence)
        ) from None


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
