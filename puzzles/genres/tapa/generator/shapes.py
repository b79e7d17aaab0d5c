"""The symmetries of a layout, and the shapes that its clues can draw."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import accumulate, product
from math import sqrt
from random import Random
from typing import NamedTuple

from puzzles.engine.board import Cell, Size
from puzzles.engine.messages import _


class Symmetry(Enum):
    NONE = auto()
    HALF_TURN = auto()
    QUARTER_TURN = auto()
    MIRROR = auto()
    TWO_MIRRORS = auto()

    def completed(self, cells: Iterable[Cell], size: Size) -> list[Cell]:
        """The cells and their twins. A quarter turn needs a square board."""
        return [image for cell in cells for image in self._images(cell, size)]

    def _images(self, cell: Cell, size: Size) -> tuple[Cell, ...]:
        row, col = cell
        far_row, far_col = size.rows - 1 - row, size.cols - 1 - col
        match self:
            case Symmetry.NONE:
                return (cell,)
            case Symmetry.HALF_TURN:
                return cell, (far_row, far_col)
            case Symmetry.QUARTER_TURN:
                return cell, (col, far_row), (far_row, far_col), (far_col, row)
            case Symmetry.MIRROR:
                return cell, (row, far_col)
            case Symmetry.TWO_MIRRORS:
                return cell, (row, far_col), (far_row, far_col), (far_row, col)


class Shape(NamedTuple):
    """A figure of clues. `part` draws as much of it as `symmetry` needs to complete it."""

    name: str
    part: Callable[[Size, Random], Iterator[Cell]]
    symmetry: Symmetry = Symmetry.TWO_MIRRORS
    least_side: int = 8

    def cells(self, size: Size, rng: Random) -> list[Cell]:
        return self.symmetry.completed(self.part(size, rng), size)


def crossings(size: Size, rng: Random) -> Iterator[Cell]:
    """The cells where some rows, two or three apart, meet as many columns."""
    steps = [rng.choice((0, 1, 1)), *rng.choices((2, 2, 3), k=max(size))]
    rows, cols = (
        [
            line
            for at in accumulate(steps)
            if 2 * at < side - 2 or 2 * at == side - 1
            for line in (at, side - 1 - at)
        ]
        for side in size
    )
    return product(rows, cols)


def _dashed(line: list[Cell], rng: Random) -> Iterator[Cell]:
    """A line with gaps, since the wall cannot cross clues that touch."""
    dash = rng.choice((3, 4))
    return (cell for index, cell in enumerate(line) if index % (dash + 1) < dash)


def _inset(size: Size, rng: Random) -> int:
    return rng.randint(1, max(min(size) // 5, 1))


def _ring(size: Size, rng: Random) -> Iterator[Cell]:
    """A circle in the middle of the board, open at the top, the bottom and both sides."""
    radius = (min(size) - 1) / 2 - _inset(size, rng) + 0.2
    middle_row, middle_col = (size.rows - 1) / 2, (size.cols - 1) / 2
    for row in range((size.rows - 1) // 2):
        for col in range((size.cols - 1) // 2):
            down, across = middle_row - row, middle_col - col
            near, far = sorted((down, across))
            if near < radius and abs(sqrt(radius * radius - near * near) - far) <= 0.5:
                yield row, col


def _diamond(size: Size, rng: Random) -> Iterator[Cell]:
    last_row, last_col = (size.rows - 3) // 2, (size.cols - 3) // 2
    reach = min(last_row, last_col) - rng.randint(0, min(size) // 10)
    return ((last_row - step, last_col - reach + step) for step in range(reach + 1))


def _frame(size: Size, rng: Random) -> Iterator[Cell]:
    """The four corners of a rectangle."""
    inset = _inset(size, rng)
    arm = max((min(size) - 1) // 2 - inset - rng.randint(0, 1), 2)
    for step in range(arm):
        yield from ((inset, inset + step), (inset + step, inset))


def _slant(size: Size, rng: Random) -> Iterator[Cell]:
    """Half of the diagonal of the largest square in the middle of the board."""
    side = min(size)
    top, left = (size.rows - side) // 2, (size.cols - side) // 2
    steps = range(side // 2 - rng.randint(1, 1 + (side >= 10)), 0, -1)
    return ((top + step, left + step) for step in steps)


def _saltire(size: Size, rng: Random) -> Iterator[Cell]:
    last_row, last_col = (size.rows - 3) // 2, (size.cols - 3) // 2
    steps = range(min(last_row, last_col) + (min(size) < 10))
    return ((last_row - step, last_col - step) for step in steps)


def _cross(size: Size, rng: Random) -> Iterator[Cell]:
    """Half a turn completes these two arms, which lie beside the middle of an even side."""
    row, col = (size.rows - 1) // 2, size.cols // 2
    yield from _dashed([(up, col) for up in range(size.rows // 2 - 2, 0, -1)], rng)
    yield from _dashed([(row, left) for left in range(size.cols // 2 - 2, 0, -1)], rng)


def _clusters(size: Size, rng: Random) -> Iterator[Cell]:
    row, col = (rng.randint(side // 5, side // 3 - 1 or 1) for side in size)
    return ((row + down, col + right) for down in (0, 1) for right in (0, 1))


SHAPES = (
    Shape(_("A ring of clues"), _ring, least_side=9),
    Shape(_("A diamond of clues"), _diamond, least_side=7),
    Shape(_("A frame of clues"), _frame),
    Shape(_("A diagonal of clues"), _slant, Symmetry.HALF_TURN),
    Shape(_("An X of clues"), _saltire),
    Shape(_("A cross of clues"), _cross, Symmetry.HALF_TURN),
    Shape(_("Four clusters of clues"), _clusters, least_side=10),
)
