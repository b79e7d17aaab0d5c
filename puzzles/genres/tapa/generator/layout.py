"""Grow the random walls that become solutions."""

from random import Random

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.lattice import Lattice, bits

# These chances make a thin, winding wall. It passes most unshaded cells more than once, which is
# what gives clues several numbers.
CARRY_ON = 0.7
"""Growth goes on from the newest tip, and does not branch elsewhere."""
EXPLORE = 0.95
"""A cell is taken that brings the wall next to new ground."""
FILL_IN = 0.6
"""A cell is taken that brings the wall next to no new ground."""
CLOSE_LOOP = 0.02
"""A cell is taken that joins the wall to itself."""


def grow_wall(lattice: Lattice, rng: Random, budget: Budget) -> int:
    """A connected wall with no 2×2 block. It may miss a part of the board."""
    budget.spend(5 * lattice.size.area // lattice.pace)
    wall = lattice.bit((rng.randrange(lattice.size.rows), rng.randrange(lattice.size.cols)))
    tips = list(bits(lattice.beside(wall)))
    while tips:
        tip = tips.pop(-1 if rng.random() < CARRY_ON else rng.randrange(len(tips)))
        if rng.random() < _chance(lattice, wall, tip):
            wall |= tip
            shoots = list(bits(lattice.beside(tip) & ~wall))
            rng.shuffle(shoots)
            tips += shoots
    return wall


def _chance(lattice: Lattice, wall: int, tip: int) -> float:
    if tip & (wall | lattice.fourth_cells(wall)):
        return 0
    if (lattice.beside(tip) & wall).bit_count() > 1:
        return CLOSE_LOOP
    return EXPLORE if lattice.around(tip) & ~lattice.around(wall) else FILL_IN


def reaches_everywhere(lattice: Lattice, wall: int) -> bool:
    """The wall touches all four edges, and enters every 3×3 block."""
    rows, cols = zip(*lattice.cells(wall), strict=True)
    inland = lattice.everything & ~lattice.around(lattice.margin)
    return (len(set(rows)), len(set(cols))) == lattice.size and not inland & ~lattice.around(wall)
