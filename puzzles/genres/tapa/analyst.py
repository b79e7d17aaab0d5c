"""Tapa for setters. A clue that goes leaves an open cell, which the wall may then enter."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from puzzles.engine.board import BLANK, DOT, OPEN, Cell, Difficulty, Grid, Marks, Size
from puzzles.engine.budget import Budget
from puzzles.engine.search import find_solutions
from puzzles.engine.setting.analyst import Analyst, Orbits, clues_in, with_tokens
from puzzles.genres.tapa.solver.grader import moves
from puzzles.genres.tapa.solver.search import Activity, SearchNode
from puzzles.genres.tapa.state.clues import can_agree, clues_by_window
from puzzles.genres.tapa.state.lattice import Lattice, bits, lattice_of
from puzzles.genres.tapa.state.position import SHADED, Position
from puzzles.genres.tapa.techniques.direct import ConflictError, propagate

CELLS_PER_UNIT = 10
FIRST_TRY_UNITS_PER_CELL = 10
SHADE_FIRST = 0.75
LOCAL_UNITS = 150
WALLS_COMPARED = 8
FAR_FROM_WALL = 0.03
"""The share of cells that a good wall may leave with no shaded cell around them."""


class TapaAnalyst(Analyst):
    erased = OPEN
    reserved = DOT

    def variants(self, grid: Grid, budget: Budget) -> Iterator[Marks]:
        position = Position.of(grid)
        try:
            propagate(position, budget)
        except ConflictError:
            return
        search = Search(position, Random(0), budget)
        if (first := search.complete(position)) is None:
            return
        yield first
        lattice = position.lattice
        wall, unchanged = _wall(lattice, first), position.blank
        while unchanged := unchanged & position.blank:
            bit = unchanged & -unchanged
            trial = position.assuming(bit & ~wall, bit & wall)
            if other := search.mend(trial, wall, bit) or search.complete(trial):
                yield other
                unchanged &= ~(wall ^ _wall(lattice, other))
            else:
                position.mark(bit & wall, bit & ~wall)
                propagate(position, budget)

    def deduced(self, grid: Grid, grade: Difficulty, budget: Budget) -> Marks | None:
        position = _position(grid, budget)
        try:
            propagate(position, budget, medium=grade is not Difficulty.EASY)
            for _ in moves(position, budget) if grade is Difficulty.HARD else ():
                pass
        except ConflictError:
            return None
        lattice = position.lattice
        rows = [list(row) for row in position.solution()]
        dots = lattice.everything ^ position.clue_cells ^ position.shaded ^ position.blank
        for row, col in lattice.cells(dots):
            rows[row][col] = DOT
        return tuple(map("".join, rows))

    def can_hold(self, grid: Grid, clues: Collection[Cell], budget: Budget) -> bool:
        others = clues_in(grid).keys() - set(clues)
        position = _position(with_tokens(grid, dict.fromkeys(others, OPEN)), budget)
        return Search(position, Random(0), budget).complete(position) is not None

    def fill(
        self, grid: Grid, marks: Marks, orbits: Orbits, rng: Random, budget: Budget
    ) -> Marks | None:
        position = _position(grid, budget, marks)
        lattice, search = position.lattice, Search(position, rng, budget)
        # A wall that is shut into one corner is easily made unique, and makes a dull puzzle.
        best, fewest = None, lattice.size.area + 1
        for _ in range(WALLS_COMPARED):
            if (solution := search.complete(position)) is None:
                return None
            missed = (position.blank & ~lattice.around(_wall(lattice, solution))).bit_count()
            if missed < fewest:
                best, fewest = solution, missed
            if missed <= position.blank.bit_count() * FAR_FROM_WALL:
                break
        return best and tuple(row.replace(BLANK, DOT) for row in best)

    def clues_of(self, marks: Marks) -> dict[Cell, str]:
        lattice = lattice_of(Size.of(marks))
        wall, texts = _wall(lattice, marks), clues_by_window(lattice.stride)
        return {
            lattice.cell(bit): texts[wall >> lattice.corner(bit) & lattice.ring]
            for bit in bits(lattice.everything ^ wall)
        }

    def can_agree(self, one: str, other: str) -> bool:
        return can_agree(one, other)


@dataclass(slots=True)
class ShuffledNode:
    """A search node that takes its cases in a random order."""

    node: SearchNode
    rng: Random

    def propagate(self, budget: Budget) -> bool:
        return self.node.propagate(budget)

    def cases(self) -> list[Self]:
        cases = self.node.cases()
        if cases and cases[0].branched_on:
            self.rng.shuffle(cases)
        elif self.rng.random() > SHADE_FIRST:
            cases.reverse()
        return [type(self)(case, self.rng) for case in cases]

    def marks(self) -> Marks:
        return self.node.marks()


class Search:
    """Finds one solution at a time. On an open board one bad choice can trap a depth-first
    search for good, so it restarts with a growing allowance."""

    def __init__(self, position: Position, rng: Random, budget: Budget) -> None:
        self.activity, self.rng, self.budget = Activity(position), rng, budget

    def complete(self, position: Position) -> Marks | None:
        units = FIRST_TRY_UNITS_PER_CELL * (position.blank.bit_count() + 1)
        while True:
            with self.budget.portion(units) as part:
                return self._first(position, part)
            units += units // 2

    def mend(self, position: Position, wall: int, bit: int) -> Marks | None:
        """Look briefly for a solution that differs from `wall` only near one cell."""
        lattice = position.lattice
        far = position.blank & ~lattice.around(lattice.around(bit))
        with self.budget.portion(LOCAL_UNITS) as part:
            return self._first(position.assuming(far & wall, far & ~wall), part)
        return None

    def _first(self, position: Position, budget: Budget) -> Marks | None:
        root = ShuffledNode(SearchNode(position.assuming(0, 0), self.activity), self.rng)
        return next(iter(find_solutions(root, 1, budget)), None)


def _position(grid: Grid, budget: Budget, marks: Marks = ()) -> Position:
    budget.spend(1 + Size.of(grid).area // CELLS_PER_UNIT)
    return Position.of(grid, marks)


def _wall(lattice: Lattice, marks: Marks) -> int:
    digits = "0".join(marks).translate({ord(SHADED): "1", ord(BLANK): "0", ord(DOT): "0"})
    return int(digits[::-1], 2) * lattice.bit((0, 0))
