"""The ways in which a board's black cells can be symmetric."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from puzzles.engine.board import Cell
from puzzles.engine.messages import Message, _
from puzzles.genres.shakashaka.state.lattice import Lattice


@dataclass(frozen=True, slots=True)
class Symmetry:
    name: Message
    move: Callable[[int, int, int, int], Cell]
    """Where a row and a column go, given the last row and the last column."""
    needs_square: bool = False


HALF_TURN = Symmetry(
    _("Black cells that match after a half turn"),
    lambda row, col, bottom, right: (bottom - row, right - col),
)
QUARTER_TURN = Symmetry(
    _("Black cells that match after a quarter turn"),
    lambda row, col, bottom, right: (col, bottom - row),
    needs_square=True,
)
MIRROR = Symmetry(
    _("Black cells that mirror left and right"),
    lambda row, col, bottom, right: (row, right - col),
)
DIAGONAL = Symmetry(
    _("Black cells that mirror across a diagonal"),
    lambda row, col, bottom, right: (col, row),
    needs_square=True,
)


@lru_cache(maxsize=16)
def images(symmetry: Symmetry, lattice: Lattice) -> dict[int, int]:
    """The cell that each one moves to."""
    bottom, right = lattice.size.rows - 1, lattice.size.cols - 1
    return {
        cell: lattice.index(*symmetry.move(*lattice.cell(cell), bottom, right))
        for cell in lattice.cells
    }
