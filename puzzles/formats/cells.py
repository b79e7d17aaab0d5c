"""From rows of cells as people write them to a validated grid."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from puzzles.engine.board import MAX_SIDE, OPEN, Grid, Size
from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _
from puzzles.engine.validation import validate_grid
from puzzles.formats.entries import ReadError
from puzzles.genres import get_genre

Rows = Sequence[Sequence[str]]

EMPTY_SIGNS = frozenset(".-_·・–\N{EM DASH}\N{MINUS SIGN}")
MAX_CELL = 20

_WHOLE_DECIMAL = re.compile(r"([0-9]+)\.0+")


def genre_named(name: str) -> Genre:
    return get_genre(normalize("NFKC", name).strip().lower())


def check_extent(rows: int, cols: int) -> None:
    """Refuse a board that is too large before any work is spent on its cells."""
    if rows > MAX_SIDE:
        raise GridError(
            _(
                "the grid has %(rows)s rows, over the size limit of %(limit)s cells a side",
                rows=rows,
                limit=MAX_SIDE,
            )
        )
    if cols > MAX_SIDE:
        raise GridError(
            _(
                "the grid has a row of %(columns)s cells, "
                "over the size limit of %(limit)s cells a side",
                columns=cols,
                limit=MAX_SIDE,
            )
        )


def check_stated_size(grid: Grid, one_side: int, other_side: int) -> None:
    """Files differ on which side comes first, so either order will do."""
    size = Size.of(grid)
    if sorted(size) != sorted((one_side, other_side)):
        raise GridError(
            _(
                "the size is given as %(given)s, but the grid is %(size)s",
                given=str(Size(one_side, other_side)),
                size=str(size),
            )
        )


def read_typed_grid(genre: Genre, rows: Rows, lines: Sequence[int]) -> Grid:
    check_extent(len(rows), max(map(len, rows), default=0))
    tokens = {cell: _read_typed(genre, cell) for row in rows for cell in set(row)}
    return read_grid(genre, [[tokens[cell] for cell in row] for row in rows], lines)


def read_grid(genre: Genre, rows: Rows, lines: Sequence[int]) -> Grid:
    """Validate rows in the standard notation. `lines` has the line that each came from."""
    try:
        return validate_grid(genre, rows)
    except GridError as error:
        if not rows:
            raise
        raise ReadError(error.sentence, lines[_faulty_row(genre, rows)]) from None


def _read_typed(genre: Genre, cell: str) -> str:
    token = cell.strip()
    if len(token) > MAX_CELL:
        return f"{token[:MAX_CELL]}..."
    token = normalize("NFKC", token).lower()
    if not token or token in EMPTY_SIGNS:
        return OPEN
    # Data tools write 2 as 2.0 in a column that has gaps.
    if whole := _WHOLE_DECIMAL.fullmatch(token):
        token = whole[1]
    return genre.codec.read_typed(token)


def _faulty_row(genre: Genre, rows: Rows) -> int:
    """The index of the row that `validate_grid` objects to: it judges shape before clues."""
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            return index
    for index, row in enumerate(rows):
        try:
            validate_grid(genre, (row, row))
        except GridError:
            return index
    return 0
