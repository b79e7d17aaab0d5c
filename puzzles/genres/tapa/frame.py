"""Sets of cells as the bits of one integer, so that a shift moves them all at once."""

from collections.abc import Iterator
from functools import lru_cache

from puzzles.engine.board import Cell, Size


def bits(cells: int) -> Iterator[int]:
    """Each cell of a set by itself, in reading order."""
    while cells:
        first = cells & -cells
        yield first
        cells ^= first


class Frame:
    """The geometry of one size of board.

    A spare row lies above the board and a spare column between its rows, so no shift wraps
    round an edge and every cell has a whole 3×3 window.
    """

    __slots__ = ("everything", "ring", "size", "stride")

    def __init__(self, size: Size) -> None:
        self.size = size
        self.stride = size.cols + 1
        row = (1 << size.cols) - 1
        self.everything = sum(row * self.bit((number, 0)) for number in range(size.rows))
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

    def beside(self, cells: int) -> int:
        """The cells that share a side with one of `cells`."""
        stride = self.stride
        return (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & self.everything

    def around(self, cells: int) -> int:
        """`cells` and all that touch them, even at a corner."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def flood(self, reached: int, within: int) -> int:
        """The cells of `within` that join `reached`, a part of it, side by side."""
        stride = self.stride
        while True:
            # The carry of the addition runs rightwards along a whole row in one step.
            grown = within & (
                (within + reached) ^ within
                | reached
                | reached >> 1
                | reached << stride
                | reached >> stride
            )
            if grown == reached:
                return reached
            reached = grown

    def pools(self, cells: int) -> int:
        """The top left cell of each 2×2 block within `cells`."""
        pairs = cells & cells >> 1
        return pairs & pairs >> self.stride

    def fourth_cells(self, cells: int) -> int:
        """The cells that make a 2×2 block with three of `cells`."""
        columns = cells << self.stride, cells >> self.stride
        above, below = columns[0] & cells, columns[1] & cells
        return (above << 1 | above >> 1) & columns[0] | (below << 1 | below >> 1) & columns[1]

    def narrows(self, passable: int) -> int:
        """The cells whose passable sides do not all join within the cell's own ring."""
        stride = self.stride
        north, south = passable << stride, passable >> stride
        west, east = passable << 1, passable >> 1
        # Going clockwise, each group of joined sides has exactly one last side.
        a = north & ~(north >> 1 & east)
        b = east & ~(south >> 1 & south)
        c = south & ~(south << 1 & west)
        d = west & ~(north << 1 & north)
        return (a | b) & (c | d) | a & b | c & d


frame_of = lru_cache(maxsize=64)(Frame)
