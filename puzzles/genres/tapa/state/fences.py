"""Tell from the unshaded cells where the board is parted, and where a dot would part it.

Unshaded cells that touch, even at a corner, make a fence that the wall cannot cross. The edge of
the board is one too. The other cells fall apart exactly when a fence closes into a loop.
"""

from dataclasses import dataclass
from typing import Self

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.lattice import Lattice

SMALLEST_LOOP = 4


@dataclass(slots=True)
class Fences:
    passable: int
    outer: int
    """The fence that holds the edge."""
    islands: list[int]
    """Every other fence."""
    gaps: int
    """The cells that would close a loop, and some that are no longer passable."""
    regions: int
    """How many parts the passable cells are in."""

    @classmethod
    def of_edge(cls, lattice: Lattice) -> Self:
        return cls(lattice.everything, lattice.margin, [], 0, 1)

    def grown(self, lattice: Lattice, passable: int, budget: Budget) -> "Fences":
        """The fences once only `passable` is left. Those that have not grown are not walked."""
        outer, old_islands, gaps = self.outer, self.islands, self.gaps
        fresh, unshaded = self.passable ^ passable, lattice.extent ^ passable
        if lattice.around(outer) & fresh:
            outer = lattice.flood_diagonally(outer, unshaded, budget)
            fresh ^= fresh & outer
            gaps |= lattice.narrows(outer)
        grown, islands = outer, []
        while fresh:
            island = lattice.flood_diagonally(fresh & -fresh, unshaded, budget)
            fresh ^= fresh & island
            grown |= island
            islands.append(island)
            if island.bit_count() + 1 >= SMALLEST_LOOP:
                gaps |= lattice.narrows(island)
        budget.spend(1 + (4 * len(islands) + len(old_islands) // 8) // lattice.pace)
        islands += [island for island in old_islands if not island & grown]
        return Fences(passable, outer, islands, gaps, lattice.euler_number(passable) + len(islands))
