"""Every step that the easy and medium techniques offer, with what it costs a person to see."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.engine.guide import Technique
from puzzles.genres.tapa.guide import BRIDGE, NO_POOL, RING, UNREACHABLE
from puzzles.genres.tapa.hints.flaws import block_at, cut_off_region, long_run, regions
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import Found, bridge, unreachable

GLANCE = 1
"""The cost of a step that needs no counting. A clue otherwise costs one for each arrangement."""


class Form(Enum):
    ZERO = auto()
    FINISHED = auto()
    FILLED = auto()
    ONE_WAY = auto()
    LONG_RUN = auto()
    AGREED = auto()
    POOL = auto()
    POCKET = auto()
    EXIT = auto()


_TECHNIQUES = {Form.POOL: NO_POOL, Form.POCKET: UNREACHABLE, Form.EXIT: BRIDGE}


class Deduction(NamedTuple):
    """All the marks of one reason.

    `source` is the clue, if there is one. `shape` is the long run, the block, the pocket, or the
    region that the wall must leave. `sides` are the dead ends beside the corridor out of it.
    """

    form: Form
    shade: int
    dot: int
    cost: int
    source: int = 0
    shape: int = 0
    sides: int = 0

    @property
    def technique(self) -> Technique:
        return _TECHNIQUES.get(self.form, RING)

    @property
    def area(self) -> int:
        """All that is shut in behind an exit."""
        return self.shape | self.sides

    @property
    def targets(self) -> int:
        """The cells that a hint may lead with. A shaded cell tells a player more than a dot."""
        return self.shade or self.dot


def agreed(ways: Iterable[int], cells: int) -> Found:
    """The cells that all the ways shade, and those that none does."""
    always = never = cells
    for way in ways:
        always &= way
        never &= ~way
    return always, never


def easy_deductions(position: Position, wanted: int, budget: Budget) -> Iterator[Deduction]:
    """Those that may mark one of the `wanted` blanks."""
    lattice, shaded = position.lattice, position.shaded
    clues = lattice.around(wanted) & position.clue_cells
    budget.spend(1 + 2 * clues.bit_count() // lattice.pace)
    for clue in bits(clues):
        yield from _read_ring(position, clue, budget)
    for bit in bits(lattice.fourth_cells(shaded) & wanted):
        yield Deduction(Form.POOL, 0, bit, GLANCE, shape=block_at(lattice, shaded, bit))


def _read_ring(position: Position, bit: int, budget: Budget) -> Iterator[Deduction]:
    clue = position.clues[bit]
    ways = position.arrangements(clue)
    shade, dot = agreed(ways, clue.ring & position.blank)
    if not ways or not shade | dot:
        return
    if len(ways) > 1:
        yield Deduction(Form.AGREED, shade, dot, len(ways), bit)
        if len(ways) > 2:
            yield from _long_runs(position, bit, dot, budget)
    elif shade:
        yield Deduction(Form.ONE_WAY if dot else Form.FILLED, shade, dot, GLANCE, bit)
    else:
        yield Deduction(Form.ZERO if clue.text == "0" else Form.FINISHED, 0, dot, GLANCE, bit)


def _long_runs(position: Position, clue: int, dots: int, budget: Budget) -> Iterator[Deduction]:
    """The dots that stop a run from growing too long. Both ends of one run are one reason."""
    ends: dict[int, int] = {}
    for bit in bits(dots):
        if run := long_run(position, clue, position.shaded | bit, budget):
            ends[run ^ bit] = ends.get(run ^ bit, 0) | bit
    for run, dot in ends.items():
        yield Deduction(Form.LONG_RUN, 0, dot, GLANCE + 1, clue, run)


def medium_deductions(position: Position, wanted: int, budget: Budget) -> Iterator[Deduction]:
    """Those that mark one of the `wanted` blanks, on a board whose wall can still join up."""
    _, beyond = unreachable(position, budget) or (0, 0)
    for pocket in regions(position.lattice, beyond & wanted, beyond, budget):
        yield Deduction(Form.POCKET, 0, pocket, 2 if pocket.bit_count() < 8 else 3, shape=pocket)
    needed, _ = bridge(position, budget) or (0, 0)
    yield from _exits(position, needed & wanted, budget)


def _exits(position: Position, needed: int, budget: Budget) -> Iterator[Deduction]:
    """A corridor that leads out of a region is one reason, however long it is."""
    lattice, shaded = position.lattice, position.shaded
    behind = {
        bit: cut_off_region(lattice, shaded, (shaded | position.blank) ^ bit, budget)
        for bit in bits(needed)
    }
    while behind:
        corridor = end = min(behind, key=lambda bit: behind[bit].bit_count())
        region = area = behind.pop(corridor)
        while onward := [
            bit for bit in bits(lattice.beside(end)) if behind.get(bit, 0) & corridor == corridor
        ]:
            end = onward[0]
            corridor |= end
            area = behind.pop(end)
        cost, sides = 2 + min(region.bit_count() // 4, 6), area & ~(region | corridor)
        yield Deduction(Form.EXIT, corridor, 0, cost, shape=region, sides=sides)
