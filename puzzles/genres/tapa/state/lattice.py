"""Sets of cells as the bits of one integer, so that a shift moves them all at once."""

from collections.abc import Iterator
from functools import lru_cache

from puzzles.engine.board import Cell, Size
from puzzles.engine.budget import Budget

CHEAP_BITS = 3000
"""Up to this length, an operation on an integer costs little more than on a short one."""


def bits(cells: int) -> Iterator[int]:
    """Each cell of a set by itself, in reading order."""
    while cells:
        bit = cells & -cells
        yield bit
        cells ^= bit


def first(cells: int) -> int:
    """The first cell of a set in reading order."""
    return cells & -cells


class Lattice:
    """The geometry of one size of board.

    A margin of spare bits lies above and below the board and between its rows, so no shift
    wraps round an edge and every cell has a whole 3×3 window.
    """

    def __init__(self, size: Size) -> None:
        self.size = size
        self.stride = size.cols + 1
        row = (1 << size.cols) - 1
        self.everything = sum(row * self.bit((number, 0)) for number in range(size.rows))
        self.extent = self.bit((size.rows + 1, 0)) - 1
        self.margin = self.extent ^ self.everything
        # How many boards of this size are worth stacking in one integer.
        self.copies = max(CHEAP_BITS // self.extent.bit_length(), 1)
        self.lower_half = self.everything & -self.bit((size.rows // 2 - 1, size.cols // 2))
        # How many passes over a set of this size make one unit of budget.
        self.pace = 20_000 // (1500 + size.area)
        self.ring = 0b111 | 0b101 << self.stride | 0b111 << 2 * self.stride

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, bit: int) -> Cell:
        return divmod(self.corner(bit), self.stride)

    def cells(self, cells: int) -> tuple[Cell, ...]:
        return tuple(map(self.cell, bits(cells)))

    def corner(self, bit: int) -> int:
        """The shift that brings the 3×3 window around a cell down to bit 0."""
        return bit.bit_length() - self.stride - 2

    def central(self, cells: int) -> int:
        """A cell of the set near the middle row, from where a flood has least far to go."""
        return first(cells & self.lower_half or cells)

    def beside(self, cells: int) -> int:
        """The cells that share a side with one of `cells`."""
        stride = self.stride
        return (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & self.everything

    def around(self, cells: int) -> int:
        """`cells` and all that touch them, even at a corner."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def flood(self, reached: int, within: int, budget: Budget) -> int:
        """The cells of `within` that join `reached`, a part of it, side by side."""
        stride = self.stride
        before = passes = 0
        while reached != before:
            before = reached
            passes += 1
            # The carry of the addition runs rightwards along a whole row in one step.
            reached |= ((within + reached) ^ within | reached >> 1) & within
            reached |= (reached << stride | reached >> stride) & within
        budget.spend(passes // self.pace)
        return reached

    def flood_diagonally(self, reached: int, within: int, budget: Budget) -> int:
        """The cells of `within` that join `reached`, a part of it, by sides or corners."""
        stride = self.stride
        before = passes = 0
        while reached != before:
            before = reached
            passes += 1
            wide = reached | reached << 1 | reached >> 1
            reached = (wide | wide << stride | wide >> stride) & within
        budget.spend(passes // self.pace)
        return reached

    def euler_number(self, cells: int) -> int:
        """The regions of a set less the holes in them, by Euler's formula."""
        across, down = cells & cells >> 1, cells & cells >> self.stride
        blocks = across & across >> self.stride
        return cells.bit_count() - across.bit_count() - down.bit_count() + blocks.bit_count()

    def fourth_cells(self, cells: int) -> int:
        """The cells that make a 2×2 block with three of `cells`."""
        under, over = cells << self.stride, cells >> self.stride
        feet, heads = under & cells, over & cells
        return (feet << 1 | feet >> 1) & under | (heads << 1 | heads >> 1) & over

    def narrows(self, fence: int) -> int:
        """Of the cells off a fence, those whose open sides do not all join within their ring."""
        stride = self.stride
        wide = fence | fence >> 1
        north_east = wide | wide << stride
        south_east = north_east >> stride
        # Going clockwise, each group of joined sides ends where the next 2×2 block holds fence.
        north_ends = north_east ^ fence << stride
        east_ends = south_east ^ fence >> 1
        south_ends = south_east << 1 ^ fence >> stride
        west_ends = (north_east ^ fence) << 1
        one_of_each = (north_ends | east_ends) & (south_ends | west_ends)
        return one_of_each | north_ends & east_ends | south_ends & west_ends


lattice_of = lru_cache(maxsize=64)(Lattice)
