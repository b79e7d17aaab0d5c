"""A partly decided board, and constraint propagation on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from struct import unpack_from
from typing import Self

from puzzles.engine.board import OPEN, Grid, Marks, Size, as_grid
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.state.lattice import SHIFTS, Lattice, Quad, Watch, lattice_of, watch
from puzzles.genres.shakashaka.state.options import BLACK, IS_OPEN, UNDECIDED, Fact

PruneTable = Mapping[int, tuple[Fact, ...]]
"""For each key, the options to prune at each of the quad's four places."""

NUMBER_SHIFT = 24
PRUNINGS_PER_UNIT = 12
CHANGES_PER_UNIT = 4
CELLS_PER_UNIT = 10


@dataclass(frozen=True, slots=True)
class Clues:
    """What all positions of a puzzle share. Its quads are the points, then the numbers."""

    lattice: Lattice
    numbers: Mapping[int, int]
    quads: Sequence[Quad]
    watches: Sequence[tuple[Watch, ...]]

    @classmethod
    def of(cls, lattice: Lattice, numbers: Mapping[int, int]) -> Self:
        quads, watches = lattice.points.copy(), lattice.watches.copy()
        for cell in numbers:
            quads.append(lattice.beside(cell))
            watch(watches, len(quads) - 1, quads[-1])
        return cls(lattice, numbers, quads, watches)


@lru_cache(maxsize=16)
def _clues_of(grid: Grid) -> Clues:
    lattice = lattice_of(Size.of(grid))
    numbers = {
        cell: int(token)
        for cells, tokens in zip(lattice.rows, grid, strict=True)
        for cell, token in zip(cells, tokens, strict=True)
        if token.isdigit()
    }
    return Clues.of(lattice, numbers)


def _point_keys(lattice: Lattice, options: list[int]) -> list[int]:
    """The keys of all points at once, from one integer with 32 bits for each cell."""
    words = bytearray(4 * len(options))
    words[::4] = bytearray(options)
    cells, keys = int.from_bytes(words, "little"), 0
    for offset, shift in zip(lattice.points[0], SHIFTS, strict=True):
        keys |= cells >> 32 * offset << shift
    return list(unpack_from(f"<{len(lattice.points)}I", keys.to_bytes(len(words), "little")))


@dataclass(slots=True)
class Position:
    """Each cell's options, and a key for each quad.

    A key packs the options of the quad's four cells, and above them its number if it has one.
    """

    clues: Clues
    options: list[int]
    keys: list[int]

    @classmethod
    def start(cls, lattice: Lattice, options: list[int], numbers: Mapping[int, int]) -> Self:
        return cls.on(Clues.of(lattice, numbers), options)

    @classmethod
    def on(cls, clues: Clues, options: list[int]) -> Self:
        keys = _point_keys(clues.lattice, options)
        for (a, b, c, d), number in zip(
            clues.quads[len(keys) :], clues.numbers.values(), strict=True
        ):
            beside = options[a] | options[b] << 6 | options[c] << 12 | options[d] << 18
            keys.append(beside | (number + 1) << NUMBER_SHIFT)
        return cls(clues, options, keys)

    @classmethod
    def of(cls, grid: Grid, marks: Marks | None = None) -> Self:
        clues = _clues_of(as_grid(grid))
        if marks is not None:
            return cls.on(clues, clues.lattice.read(marks))
        blank = [[UNDECIDED if token == OPEN else BLACK for token in tokens] for tokens in grid]
        return cls.on(clues, clues.lattice.framed(blank))

    def copy(self) -> "Position":
        return Position(self.clues, self.options.copy(), self.keys.copy())

    def packed(self) -> int:
        """All options as one integer, a byte for each cell, to compare boards in one step."""
        return int.from_bytes(self.options, "little")

    def open_cells(self) -> list[int]:
        options = self.options
        return [cell for cell in self.clues.lattice.cells if IS_OPEN[options[cell]]]

    def solution(self) -> Marks:
        return self.clues.lattice.solution(self.options)

    def flip(self, cell: int, options: int) -> None:
        """Take away options that a cell has, or give back ones it lacks, and conclude nothing."""
        self.options[cell] ^= options
        for index, shift, _ in self.clues.watches[cell]:
            self.keys[index] ^= options << shift

    def propagate(self, table: PruneTable, budget: Budget) -> bool:
        """Prune all that follows from every quad, and return False on a conflict.

        A full pass finds many prunings, so those that wait for one cell are applied together.
        """
        options, keys, watches = self.options, self.keys, self.clues.watches
        waiting = [0] * len(options)
        for quad, key in zip(self.clues.quads, keys, strict=True):
            for place, pruned in table[key]:
                waiting[quad[place]] |= pruned
        queue = [cell for cell, pruned in enumerate(waiting) if pruned]
        for cell in queue:
            lost, waiting[cell] = waiting[cell], 0
            if lost == options[cell]:
                return False
            options[cell] ^= lost
            for index, shift, quad in watches[cell]:
                keys[index] = key = keys[index] ^ lost << shift
                for place, pruned in table[key]:
                    if not waiting[other := quad[place]]:
                        queue.append(other)
                    waiting[other] |= pruned
        budget.spend(len(keys) // CELLS_PER_UNIT + len(queue) // CHANGES_PER_UNIT)
        return True

    def prune(self, queue: list[Fact], table: PruneTable, budget: Budget) -> bool:
        """Prune some options, propagate from them, and return False on a conflict.

        Consequences join `queue` as they are found, nearest first.
        """
        options, keys, watches = self.options, self.keys, self.clues.watches
        consistent, known = True, table.get
        for cell, pruned in queue:
            if lost := options[cell] & pruned:
                if lost == options[cell]:
                    consistent = False
                    break
                options[cell] ^= lost
                for index, shift, quad in watches[cell]:
                    keys[index] = key = keys[index] ^ lost << shift
                    # `get` is the quicker way into a table, but does not fill it.
                    if (found := known(key)) is None:
                        found = table[key]
                    if found:
                        for place, more in found:
                            queue.append((quad[place], more))
        budget.spend(1 + len(queue) // PRUNINGS_PER_UNIT + len(keys) // 512)
        return consistent
