"""Paint legal pictures at random, with black as a sixth and rare option for each cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.lattice import Lattice
from puzzles.genres.shakashaka.options import (
    ANYTHING,
    BLACK,
    HALF_TURNED,
    IS_OPEN,
    NE,
    NW,
    SE,
    SPLIT,
    SW,
    WHITE,
)
from puzzles.genres.shakashaka.picture import Picture
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, holds

# How often white and black are chosen where a triangle, of weight 1, would also fit.
WHITE_WEIGHT = 0.5
BLACK_WEIGHT = 0.03

LARGE_SIDES = ((1, 2), (2, 1), (1, 2), (2, 1), (2, 2), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2))
CELLS_PER_PLANTING = 16
REACH = 2


@dataclass(frozen=True, slots=True)
class Painter:
    lattice: Lattice
    rng: Random
    budget: Budget
    symmetric: bool = False
    sparseness: float = 1
    """Above 1 the painter favours white over tilted rectangles, and below 1 the reverse."""

    def paint(self) -> Picture:
        """Paint a whole board, a window at a time so that a dead end costs little."""
        lattice = self.lattice
        picture = Picture(lattice, lattice.filled(BLACK))
        for cell in self.rng.sample(lattice.cells, len(lattice.cells)):
            if all(picture.options[other] == BLACK for other in (cell, *lattice.beside(cell))):
                picture = self.repaint(picture, cell) or picture
        return picture

    def repaint(self, picture: Picture, centre: int) -> Picture | None:
        """Paint the window round a cell afresh, or give up at a dead end."""
        window = self.lattice.window(centre, REACH)
        options = picture.options.copy()
        for cell in window:
            options[cell] = ANYTHING
            if self.symmetric:
                options[self.lattice.twin(cell)] = ANYTHING
        position = Position.start(self.lattice, options, {})
        position.settle(MEDIUM, self.budget)
        plantings = len(window) / CELLS_PER_PLANTING / self.sparseness
        for _ in range(int(plantings + self.rng.random())):
            position = self._with(position, self._large_outline(position, window)) or position
        weights = {WHITE: WHITE_WEIGHT * self.sparseness**2, BLACK: BLACK_WEIGHT}
        # Either direction, or boards would all be denser at the top.
        for cell in window[:: self.rng.choice((1, -1))]:
            while IS_OPEN[position.options[cell]]:
                choices = SPLIT[position.options[cell]]
                [choice] = self.rng.choices(choices, [weights.get(o, 1) for o in choices])
                chosen = self._with(position, [holds(cell, choice)])
                if not (narrowed := chosen or self._with(position, [(cell, choice)])):
                    return None
                position = narrowed
        return Picture(self.lattice, position.options)

    def _with(self, position: Position, bans: list[Fact]) -> Position | None:
        if self.symmetric:
            bans += [(self.lattice.twin(cell), HALF_TURNED[banned]) for cell, banned in bans]
        trial = position.copy()
        self.budget.spend()
        return trial if trial.ban(bans, MEDIUM, self.budget) else None

    def _large_outline(self, position: Position, window: list[int]) -> list[Fact]:
        """The triangles of a large tilted rectangle that seems to fit, if there is one."""
        options, sides = position.options, self.rng.choice(LARGE_SIDES)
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
