"""Lay out the random pictures that become solutions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from puzzles.engine.board import OPEN, Grid, as_grid
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.state.lattice import Lattice
from puzzles.genres.shakashaka.state.options import (
    ANYTHING,
    BLACK,
    HALF_TURNED,
    IS_OPEN,
    NE,
    NW,
    SE,
    SPLIT,
    SW,
    TRIANGLE,
    UNDECIDED,
    WHITE,
    Fact,
    holds,
)
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

# How often white and black are chosen where a triangle, of weight 1, would also fit.
WHITE_WEIGHT = 0.5
BLACK_WEIGHT = 0.03

LARGE_SIDES = ((1, 2), (2, 1), (1, 2), (2, 1), (2, 2), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2))
CELLS_PER_PLANTING = 16
REACH = 2


@dataclass(frozen=True)
class Picture:
    """A finished board with no numbers yet, and the measures of how it looks."""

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
    def tops(self) -> list[int]:
        """The cell to the left of each tilted rectangle's top corner."""
        options = self.options
        return [cell for cell in self.triangles if options[cell] == NW and options[cell + 1] == NE]

    @cached_property
    def tilted(self) -> list[tuple[int, int]]:
        """The sides of each tilted rectangle, in triangles, measured down from its top corner."""
        stride = self.lattice.stride
        return [(self._run(top, stride - 1), self._run(top + 1, stride + 1)) for top in self.tops]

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


@dataclass(frozen=True, slots=True)
class Painter:
    """Paints legal pictures at random, with black as a sixth and rare option for each cell."""

    lattice: Lattice
    rng: Random
    budget: Budget
    symmetric: bool = False
    sparseness: float = 1
    """Above 1 the painter favours white over tilted rectangles, and below 1 the reverse."""
    large_sides: tuple[tuple[int, int], ...] = LARGE_SIDES

    def paint(self, begun: Picture | None = None) -> Picture:
        """Paint a whole board, a window at a time so that a dead end costs little."""
        lattice = self.lattice
        picture = begun or Picture(lattice, lattice.filled(BLACK))
        for cell in self.rng.sample(lattice.cells, len(lattice.cells)):
            if all(picture.options[other] == BLACK for other in (cell, *lattice.beside(cell))):
                picture = self.repaint(picture, cell) or picture
        return picture

    def repaint(self, picture: Picture, centre: int) -> Picture | None:
        """Paint the window round a cell afresh, or give up at a dead end."""
        window = self._window(centre)
        return self._filled(self._cleared(picture, window), window)

    def _window(self, centre: int) -> list[int]:
        return self.lattice.window(centre, REACH)

    def _cleared(self, picture: Picture, window: list[int]) -> Position:
        options = picture.options.copy()
        for cell in window:
            options[cell] = ANYTHING
            if self.symmetric:
                options[self.lattice.twin(cell)] = ANYTHING
        position = Position.start(self.lattice, options, {})
        position.propagate(MEDIUM, self.budget)
        return position

    def _filled(self, position: Position, window: list[int]) -> Picture | None:
        plantings = len(window) / CELLS_PER_PLANTING / self.sparseness
        for _ in range(int(plantings + self.rng.random())):
            position = self._with(position, self._large_outline(position, window)) or position
        weights = {WHITE: WHITE_WEIGHT * self.sparseness**2, BLACK: BLACK_WEIGHT}
        # The window is filled in either direction, or boards would all be denser at the top.
        for cell in window[:: self.rng.choice((1, -1))]:
            while IS_OPEN[position.options[cell]]:
                choices = SPLIT[position.options[cell]]
                [choice] = self.rng.choices(choices, [weights.get(o, 1) for o in choices])
                chosen = self._with(position, [holds(cell, choice)])
                if not (narrowed := chosen or self._with(position, [(cell, choice)])):
                    return None
                position = narrowed
        return Picture(self.lattice, position.options)

    def _with(self, position: Position, prunings: list[Fact]) -> Position | None:
        if self.symmetric:
            prunings += [
                (self.lattice.twin(cell), HALF_TURNED[pruned]) for cell, pruned in prunings
            ]
        trial = position.copy()
        self.budget.spend()
        return trial if trial.prune(prunings, MEDIUM, self.budget) else None

    def _large_outline(self, position: Position, window: list[int]) -> list[Fact]:
        """The triangles of a large tilted rectangle that seems to fit, if there is one."""
        options, sides = position.options, self.rng.choice(self.large_sides)
        tops = [cell for cell in window if options[cell] & NW and IS_OPEN[options[cell]]]
        for top in self.rng.sample(tops, len(tops)):
            # The walk stops at the frame, which no triangle fits.
            if all(options[cell] & triangle for cell, triangle in self._outline(top, *sides)):
                return [holds(cell, triangle) for cell, triangle in self._outline(top, *sides)]
        return []

    def _outline(self, top: int, left: int, right: int) -> Iterator[tuple[int, int]]:
        """The cell and triangle of each piece of a tilted rectangle, from its top corner down."""
        stride = self.lattice.stride
        down_left, down_right = stride - 1, stride + 1
        for start, step, length, triangle in (
            (top, down_left, left, NW),
            (top + 1, down_right, right, NE),
            (top + left * down_left + 1, down_right, right, SW),
            (top + right * down_right, down_left, left, SE),
        ):
            yield from ((start + step * count, triangle) for count in range(length))
