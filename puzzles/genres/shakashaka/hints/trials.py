"""What each supposition comes to, remembered for as long as the cells that it read are unchanged.

A mark changes one corner of a large board, so most trials of one hint serve the next.
"""

from functools import lru_cache
from typing import NamedTuple

from puzzles.engine.board import Size
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.state.options import IS_OPEN
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import Case
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

_PLENTY = 10**9


class Trial(NamedTuple):
    """`read`, `found` and `lost` have a byte for each cell, as `Position.packed` has, but start
    `shift` bits in. They hold the cells that the trial read, their options, and what it pruned."""

    survives: bool
    length: int
    placed: tuple[tuple[int, int], ...]
    units: int
    shift: int
    read: int
    found: int
    lost: int


@lru_cache(maxsize=4)
def trial_memory(size: Size, numbers: tuple[tuple[int, int], ...], stage: str) -> dict[Case, Trial]:
    """The latest trial of each case on one puzzle. Stages differ in how much they know."""
    return {}


class Trials:
    """Trials from one position. One that is remembered spends the same as it did when it ran."""

    def __init__(self, position: Position, budget: Budget, stage: str) -> None:
        self.position, self.budget, self.packed = position, budget, position.packed()
        lattice = position.clues.lattice
        self.memory = trial_memory(lattice.size, tuple(position.clues.numbers.items()), stage)
        self.stride = lattice.stride
        self.block = sum(0xFFFFFF << 8 * row * lattice.stride for row in range(3))

    def of(self, case: Case) -> Trial:
        trial = self.memory.get(case)
        if trial is None or self.packed >> trial.shift & trial.read != trial.found:
            trial = self.memory[case] = self._run(case)
        self.budget.spend(trial.units)
        return trial

    def _run(self, case: Case) -> Trial:
        before, after, queue = self.position.options, self.position.copy(), list(case)
        allowance, clues = Budget(_PLENTY), self.position.clues
        survives = after.prune(queue, MEDIUM, allowance)
        left, cells = after.options, {cell for cell, _ in queue}
        # A change reads the cells round it, and the far neighbour of any number beside it.
        beside = clues.lattice.beside
        centres = cells.union([c for cell in cells for c in beside(cell) if c in clues.numbers])
        corners = [max(cell - self.stride - 1, 0) for cell in centres]
        first, read, lost = min(corners), 0, 0
        for corner in corners:
            read |= self.block << 8 * (corner - first)
        for cell in cells:
            lost |= (before[cell] ^ left[cell]) << 8 * (cell - first)
        placed = tuple((c, left[c]) for c in cells if IS_OPEN[before[c]] and not IS_OPEN[left[c]])
        units, found = _PLENTY - allowance.left, self.packed >> 8 * first & read
        return Trial(survives, len(queue), placed, units, 8 * first, read, found, lost)
