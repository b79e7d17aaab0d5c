"""What each supposition comes to, remembered for as long as the cells that it read are unchanged.

A mark changes one corner of a large board, so most trials of one hint serve the next.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from puzzles.engine.board import Size
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.state.options import IS_OPEN
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import Case
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

TRIALS_KEPT = 4
"""One hint can try a case several times, knowing more each time."""

_PLENTY = 10**9
_ANY = bytes([0, *[0xFF] * 255])
_DECIDED = bytes(0 if is_open else 0xFF for is_open in IS_OPEN).ljust(256)


class Trial(NamedTuple):
    """`read`, `found`, `lost` and `placed` have a byte for each cell, as `Position.packed` has, but
    start `shift` bits in. They hold the cells that the trial read, their options, what it pruned,
    and the marks that it left."""

    survives: bool
    length: int
    units: int
    shift: int
    read: int
    found: int
    lost: int
    placed: int


@lru_cache(maxsize=2)
def trial_memory(size: Size, numbers: tuple[tuple[int, int], ...]) -> dict[Case, tuple[Trial, ...]]:
    """The latest trials of each case on one puzzle, newest first."""
    return {}


class Trials:
    """Trials from one position. One that is remembered spends the same as it did when it ran."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget, self.packed = position, budget, position.packed()
        lattice, numbers = position.clues.lattice, position.clues.numbers
        self.memory = trial_memory(lattice.size, tuple(numbers.items()))
        self.row = 8 * lattice.stride
        self.numbers = _mask(numbers)

    def of(self, case: Case) -> Trial:
        earlier = self.memory.get(case, ())
        for trial in earlier:
            if self.packed >> trial.shift & trial.read == trial.found:
                break
        else:
            trial = self._run(case)
            self.memory[case] = (trial, *earlier[: TRIALS_KEPT - 1])
        self.budget.spend(trial.units)
        return trial

    def _run(self, case: Case) -> Trial:
        after, queue, allowance = self.position.copy(), list(case), Budget(_PLENTY)
        survives = after.prune(queue, MEDIUM, allowance)
        options = bytearray(after.options)
        left = _packed(options)
        lost = self.packed ^ left
        changed = _packed(lost.to_bytes(len(options), "little").translate(_ANY))
        placed = left & changed & _packed(options.translate(_DECIDED))
        # A change reads the cells round it, and the far neighbour of any number beside it.
        across = changed | changed << 8 | changed >> 8
        read = across | across << self.row | across >> self.row
        read |= self._beside(self._beside(changed) & self.numbers) | _mask(dict(case))
        shift = max((read & -read).bit_length() - 1, 0)
        masks = (mask >> shift for mask in (read, self.packed & read, lost, placed))
        return Trial(survives, len(queue), _PLENTY - allowance.left, shift, *masks)

    def _beside(self, cells: int) -> int:
        return cells << 8 | cells >> 8 | cells << self.row | cells >> self.row


def _packed(cells: bytes | bytearray) -> int:
    return int.from_bytes(cells, "little")


def _mask(cells: Iterable[int]) -> int:
    return sum([0xFF << 8 * cell for cell in cells])
