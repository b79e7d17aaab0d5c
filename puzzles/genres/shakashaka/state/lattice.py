"""Cells as indexes into one flat list, with a frame of black cells round the board."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from puzzles.engine.board import BLANK, Cell, Marks, Size
from puzzles.genres.shakashaka.state.options import ANYTHING, BLACK, MARK_OF, OPTIONS_OF, WHITE

Quad = tuple[int, int, int, int]
"""The four cells round a point, clockwise from the top left, or a number's four neighbours."""

Watch = tuple[int, int, Quad]
"""A quad that holds some cell: its index, where the cell's options lie in its key, its cells."""

SHIFTS = (0, 6, 12, 18)


def pack(around: Sequence[int]) -> int:
    """The options of a quad's four cells as one key."""
    a, b, c, d = around
    return a | b << 6 | c << 12 | d << 18


def unpack(key: int) -> Sequence[int]:
    return key & ANYTHING, key >> 6 & ANYTHING, key >> 12 & ANYTHING, key >> 18 & ANYTHING


class Lattice:
    def __init__(self, size: Size) -> None:
        self.size = size
        # One column of frame serves as both the right of a row and the left of the next.
        self.stride = stride = size.cols + 1
        self.length = (size.rows + 2) * stride + 1
        self.rows = [range(self.index(r, 0), self.index(r, size.cols)) for r in range(size.rows)]
        self.cells = [cell for row in self.rows for cell in row]
        self.points: list[Quad] = [
            (cell, cell + 1, cell + stride + 1, cell + stride)
            for cell in range((size.rows + 1) * stride)
        ]
        self.watches: list[tuple[Watch, ...]] = [()] * self.length
        for index, quad in enumerate(self.points):
            watch(self.watches, index, quad)

    def index(self, row: int, col: int) -> int:
        return (row + 1) * self.stride + col + 1

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.stride)
        return row - 1, col - 1

    def contains(self, index: int) -> bool:
        row, col = self.cell(index)
        return 0 <= row < self.size.rows and col >= 0

    def on_board(self, indexes: Iterable[int]) -> tuple[Cell, ...]:
        """Those that are not in the frame, once each and in reading order."""
        return tuple(self.cell(index) for index in sorted(set(indexes)) if self.contains(index))

    def beside(self, index: int) -> Quad:
        return index - self.stride, index - 1, index + 1, index + self.stride

    def distance(self, first: int, second: int) -> int:
        """The moves that a chess king would need between two cells."""
        (row, col), (other_row, other_col) = self.cell(first), self.cell(second)
        return max(abs(row - other_row), abs(col - other_col))

    def window(self, index: int, reach: int) -> list[int]:
        """The board's cells within a distance of one cell, in reading order."""
        row, col = self.cell(index)
        rows = self.rows[max(row - reach, 0) : row + reach + 1]
        return [cell for cells in rows for cell in cells[max(col - reach, 0) : col + reach + 1]]

    def twin(self, index: int) -> int:
        """The cell that takes this one's place after a half turn."""
        return self.length - 1 - index

    def filled(self, options: int) -> list[int]:
        return self.framed([[options] * self.size.cols] * self.size.rows)

    def framed(self, rows: Sequence[Sequence[int]]) -> list[int]:
        options = [BLACK] * self.length
        for cells, row in zip(self.rows, rows, strict=True):
            options[cells.start : cells.stop] = row
        return options

    def read(self, marks: Marks) -> list[int]:
        return self.framed([[OPTIONS_OF[mark] for mark in row] for row in marks])

    def solution(self, picture: Sequence[int]) -> Marks:
        marks = MARK_OF | {WHITE: BLANK}
        return tuple("".join([marks[picture[cell]] for cell in row]) for row in self.rows)


def watch(watches: list[tuple[Watch, ...]], index: int, quad: Quad) -> None:
    for cell, shift in zip(quad, SHIFTS, strict=True):
        watches[cell] += ((index, shift, quad),)


lattice_of = lru_cache(maxsize=16)(Lattice)
