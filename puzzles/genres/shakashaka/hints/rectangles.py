"""Tilted rectangles, as rows of the smallest diamonds, and the room that they need."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from puzzles.engine.drawing import Point
from puzzles.genres.shakashaka.state.lattice import Lattice
from puzzles.genres.shakashaka.state.options import TURNS, WHITE
from puzzles.genres.shakashaka.techniques.points import PLACES


class Rectangle(NamedTuple):
    """`top` is the top-left cell of its top diamond, from which `right` diamonds run down to the
    right and `left` down to the left. A side has the number of its triangle in `TURNS`."""

    stride: int
    top: int
    right: int = 1
    left: int = 1

    @classmethod
    @lru_cache(maxsize=8192)
    def diamond(cls, stride: int, cell: int, triangle: int) -> Self:
        """The smallest diamond that a triangle opens onto."""
        return cls(stride, cell - (0, 1, stride + 1, stride)[TURNS.index(triangle)])

    def side(self, side: int) -> range:
        """The cells that a side cuts in half."""
        stride, top, right, left = self
        first, step, count = (
            (top, stride - 1, left),
            (top + 1, stride + 1, right),
            (top + right * (stride + 1), stride - 1, left),
            (top + left * (stride - 1) + 1, stride + 1, right),
        )[side]
        return range(first, first + step * count, step)

    def border(self) -> tuple[tuple[int, int], ...]:
        """Each cell of the sides, with the triangle that would close the rectangle there."""
        return _border(self)

    def cells(self) -> set[int]:
        stride = self.stride
        return {
            self.top + across * (stride + 1) + back * (stride - 1) + offset
            for across in range(self.right)
            for back in range(self.left)
            for offset in (0, 1, stride, stride + 1)
        }

    def pushed(self, side: int) -> "Rectangle":
        """The rectangle with one side a diamond further out."""
        stride, top, right, left = self
        top -= (stride + 1, stride - 1, 0, 0)[side]
        return Rectangle(stride, top, right + 1 - side % 2, left + side % 2)

    def outline(self, lattice: Lattice) -> tuple[Point, ...]:
        # The frame's one column serves both sides, so the top diamond is found by its right half.
        row, col = lattice.cell(self.top + 1)
        if col < 0:
            row, col = row - 1, lattice.size.cols
        right, left = self.right, self.left
        return (
            (row, col),
            (row + right, col + right),
            (row + right + left, col + right - left),
            (row + left, col - left),
        )


@lru_cache(maxsize=8192)
def _border(rectangle: Rectangle) -> tuple[tuple[int, int], ...]:
    return tuple((cell, TURNS[side]) for side in PLACES for cell in rectangle.side(side))


class Growth(NamedTuple):
    """A rectangle, the dots that pushed it to that size, and a cell that is in its way."""

    rectangle: Rectangle
    dots: tuple[int, ...] = ()
    obstacle: int | None = None


def grow(rectangle: Rectangle, options: Sequence[int]) -> Growth:
    """Push out each side that would cut a dot, until none does or something is in the way."""
    dots: list[int] = []
    while True:
        border = rectangle.border()
        for cell, triangle in border:
            if not options[cell] & (triangle | WHITE):
                return Growth(rectangle, tuple(dots), cell)
        cut = next(((cell, triangle) for cell, triangle in border if options[cell] == WHITE), None)
        if cut is None:
            return Growth(rectangle, tuple(dots))
        dots.append(cut[0])
        side = TURNS.index(cut[1])
        fixed = [cell for cell in rectangle.side(side) if not options[cell] & WHITE]
        rectangle = rectangle.pushed(side)
        if fixed:
            return Growth(rectangle, tuple(dots), fixed[0])
