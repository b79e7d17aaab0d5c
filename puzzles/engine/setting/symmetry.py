"""The symmetries that a setter can keep. They bind where the clues are, not what they say."""

from enum import StrEnum

from puzzles.engine.board import Cell, Size


class Symmetry(StrEnum):
    NONE = "none"
    HALF_TURN = "half-turn"
    QUARTER_TURN = "quarter-turn"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    DIAGONAL = "diagonal"

    def fits(self, size: Size) -> bool:
        return size.rows == size.cols or self not in (Symmetry.QUARTER_TURN, Symmetry.DIAGONAL)

    def orbit(self, cell: Cell, size: Size) -> tuple[Cell, ...]:
        """A cell and its images, in reading order."""
        row, col = cell
        other_row, other_col = size.rows - 1 - row, size.cols - 1 - col
        images = {
            Symmetry.NONE: [],
            Symmetry.HALF_TURN: [(other_row, other_col)],
            Symmetry.QUARTER_TURN: [(col, other_row), (other_row, other_col), (other_col, row)],
            Symmetry.LEFT_RIGHT: [(row, other_col)],
            Symmetry.TOP_BOTTOM: [(other_row, col)],
            Symmetry.DIAGONAL: [(col, row)],
        }
        return tuple(sorted({cell, *images[self]}))
