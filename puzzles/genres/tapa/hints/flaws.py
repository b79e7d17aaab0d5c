"""The ways in which some supposed marks visibly break a rule."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.lattice import Lattice, bits, first
from puzzles.genres.tapa.state.position import Position


class Fault(Enum):
    BLOCK = auto()
    """A 2×2 block is shaded."""
    SEALED = auto()
    """Only supposed cells are cut off from the wall."""
    CUT = auto()
    """Wall that is on the board is cut off."""
    SHUT = auto()
    """Wall is cut off once the 2×2 rule has placed its dots."""
    CLUE = auto()
    """A clue has no arrangement left."""


CUTS = frozenset({Fault.SEALED, Fault.CUT, Fault.SHUT})


class Flaw(NamedTuple):
    """`cells` break the rule. Wall that is cut off lies in `region`, which `dots` help to close."""

    fault: Fault
    cells: int
    region: int = 0
    dots: int = 0


def blocks(lattice: Lattice, shaded: int) -> Iterator[int]:
    """Each 2×2 block of these cells."""
    pairs = shaded & shaded >> 1
    for corner in bits(pairs & pairs >> lattice.stride):
        yield corner * (0b11 | 0b11 << lattice.stride)


def block_at(lattice: Lattice, shaded: int, bit: int) -> int:
    """A block that this cell would complete."""
    return next(block for block in blocks(lattice, shaded | bit) if block & bit)


def regions(lattice: Lattice, seeds: int, within: int, budget: Budget) -> Iterator[int]:
    """Each connected part of `within` that holds one of `seeds`."""
    while seeds:
        region = lattice.flood(first(seeds), within, budget)
        seeds &= ~region
        yield region


def cut_off_region(
    lattice: Lattice, shaded: int, passable: int, budget: Budget, joined: int = 0
) -> int:
    """The smallest of the regions that hold some of the wall, if there are several.

    `joined` saves work: it is some wall, and any cells that are known to connect with it.
    """
    reached = lattice.flood(joined or first(shaded), passable, budget)
    if not shaded & ~reached:
        return 0
    return min(*regions(lattice, shaded & ~reached, passable, budget), reached, key=int.bit_count)


def flaw_of(position: Position, budget: Budget) -> Flaw | None:
    """The plainest rule that is broken by the marks placed since the clues were last read."""
    lattice, shaded = position.lattice, position.shaded
    clues = lattice.around(position.unread) & position.clue_cells
    budget.spend(1 + clues.bit_count() // lattice.pace)
    if block := next(blocks(lattice, shaded), 0):
        return Flaw(Fault.BLOCK, block)
    for bit in bits(clues):
        if not position.local_arrangements(position.clues[bit]):
            return Flaw(Fault.CLUE, bit)
    if region := cut_off_region(lattice, shaded, shaded | position.blank, budget):
        return Flaw(Fault.CUT, region & shaded, region)
    return None


def refused_marks(position: Position, now: Position, clue: int) -> int:
    """As few of the new marks in a clue's ring as leave it no arrangement."""
    ways = position.arrangements(position.clues[clue])
    marked = position.clues[clue].ring & (position.blank ^ now.blank)
    subsets = (
        sum(cells)
        for size in range(marked.bit_count())
        for cells in combinations(bits(marked), size + 1)
    )
    return next(cells for cells in subsets if all((way ^ now.shaded) & cells for way in ways))


def long_run(position: Position, clue: int, shaded: int, budget: Budget) -> int:
    """A run of these cells that is longer than any of the clue's numbers."""
    text, _, ring = position.clues[clue]
    # A clue's parts are sorted, so the last is the longest, or else a ?.
    if not text[-1].isdigit():
        return 0
    runs = regions(position.lattice, shaded & ring, shaded & ring, budget)
    return next((run for run in runs if run.bit_count() > int(text[-1])), 0)
