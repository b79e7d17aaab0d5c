"""A finished board with no numbers yet, and the measures of how it looks."""

from dataclasses import dataclass
from functools import cached_property

from puzzles.engine.board import OPEN, Grid, as_grid
from puzzles.genres.shakashaka.lattice import Lattice
from puzzles.genres.shakashaka.options import BLACK, NE, NW, TRIANGLE, UNDECIDED
from puzzles.genres.shakashaka.position import Position


@dataclass(frozen=True)
class Picture:
    lattice: Lattice
    options: list[int]

    @cached_property
    def black_cells(self) -> list[int]:
        return [cell for cell in self.lattice.cells if self.options[cell] == BLACK]

    @cached_property
    def triangles(self) -> list[int]:
        return [cell for cell in self.lattice.cells if self.options[cell] & TRIANGLE]

    @cached_property
    def numbers(self) -> dict[int, int]:
        """The number that each black cell could carry."""
        triangles = set(self.triangles)
        return {c: len(triangles.intersection(self.lattice.beside(c))) for c in self.black_cells}

    @cached_property
    def tilted(self) -> list[tuple[int, int]]:
        """The sides of each tilted rectangle, in triangles, measured down from its top corner."""
        stride, options = self.lattice.stride, self.options
        return [
            (self._run(cell, stride - 1), self._run(cell + 1, stride + 1))
            for cell in self.triangles
            if options[cell] == NW and options[cell + 1] == NE
        ]

    @property
    def large_count(self) -> int:
        """How many tilted rectangles are larger than the 2×2 diamond."""
        return len(self.tilted) - self.tilted.count((1, 1))

    @property
    def diamond_share(self) -> float:
        """The share of cells that lie wholly or half inside a tilted rectangle."""
        return sum(2 * a * b + a + b for a, b in self.tilted) / self.lattice.size.area

    @cached_property
    def dead_cells(self) -> list[int]:
        """The cells with no triangle in or around them."""
        stride = self.lattice.stride
        near = sum(1 << cell for cell in self.triangles)
        near |= near << 1 | near >> 1
        near |= near << stride | near >> stride
        return [cell for cell in self.lattice.cells if not near >> cell & 1]

    def puzzle(self, numbers: dict[int, int]) -> Position:
        blank = [BLACK if option == BLACK else UNDECIDED for option in self.options]
        return Position.start(self.lattice, blank, numbers)

    def grid(self, numbers: dict[int, int]) -> Grid:
        tokens = {cell: str(numbers.get(cell, "#")) for cell in self.black_cells}
        return as_grid((tokens.get(cell, OPEN) for cell in row) for row in self.lattice.rows)

    def _run(self, cell: int, step: int) -> int:
        length = 1
        while self.options[cell + length * step] == self.options[cell]:
            length += 1
        return length
