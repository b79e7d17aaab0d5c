"""Grow the walls that become solutions."""

from random import Random

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.frame import Frame, bits

# Chances. A thin, winding wall passes most unshaded cells more than once, which is what gives
# clues several numbers.
CARRY_ON = 0.7
"""Growth goes on from the newest tip, and does not branch elsewhere."""
EXPLORE = 0.95
"""A cell is taken that brings the wall next to new ground."""
FILL_IN = 0.6
"""A cell is taken that does not."""
CLOSE_LOOP = 0.02
"""A cell is taken that joins the wall to itself."""


def grow_wall(frame: Frame, rng: Random, budget: Budget) -> int:
    """A connected wall with no 2×2 block. It may miss a part of the board."""
    budget.spend(5 * frame.size.area // frame.pace)
    wall = frame.bit((rng.randrange(frame.size.rows), rng.randrange(frame.size.cols)))
    tips = list(bits(frame.beside(wall)))
    while tips:
        tip = tips.pop(-1 if rng.random() < CARRY_ON else rng.randrange(len(tips)))
        if rng.random() < _chance(frame, wall, tip):
            wall |= tip
            shoots = list(bits(frame.beside(tip) & ~wall))
            rng.shuffle(shoots)
            tips += shoots
    return wall


def _chance(frame: Frame, wall: int, tip: int) -> float:
    if tip & (wall | frame.fourth_cells(wall)):
        return 0
    if (frame.beside(tip) & wall).bit_count() > 1:
        return CLOSE_LOOP
    return EXPLORE if frame.around(tip) & ~frame.around(wall) else FILL_IN


def reaches_everywhere(frame: Frame, wall: int) -> bool:
    """The wall touches all four edges, and enters every 3×3 block."""
    rows, cols = zip(*frame.cells(wall), strict=True)
    inland = frame.everything & ~frame.around(frame.margin)
    return (len(set(rows)), len(set(cols))) == frame.size and not inland & ~frame.around(wall)
