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
from puzzles.genres.tapa.solver.search import ACTIVITY_GROWTH, Activity, ClueNode, completions
from puzzles.genres.tapa.state.clues import can_agree, clues_by_window
from puzzles.genres.tapa.state.lattice import Lattice, bits, lattice_of
from puzzles.genres.tapa.state.position import SHADED, Position
from puzzles.genres.tapa.techniques.direct import ConflictError, propagate

CELLS_PER_UNIT = 10
RANDOM_TRIES = 3
RANDOM_UNITS_PER_CELL = 15
SHADE_FIRST = 0.75
NEARBY_UNITS = 150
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
        if (first := _any_solution(position, budget)) is None:
            return
        yield first
        lattice = position.lattice
        wall, unchanged = _wall(lattice, first), position.blank
        while unchanged := unchanged & position.blank:
            bit = unchanged & -unchanged
            trial = position.assuming(bit & ~wall, bit & wall)
            if other := _nearby_solution(trial, wall, bit, budget) or _any_solution(trial, budget):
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
        return _any_solution(position, budget) is not None

    def fill(
        self, grid: Grid, marks: Marks, orbits: Orbits, rng: Random, budget: Budget
    ) -> Marks | None:
        position = _position(grid, budget, marks)
        lattice = position.lattice
        # A wall that is shut into one corner is easily made unique, and makes a dull puzzle.
        best, fewest = None, lattice.size.area + 1
        for _ in range(WALLS_COMPARED):
            if (solution := _random_solution(position, rng, budget)) is None:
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

    node: ClueNode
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


def _any_solution(position: Position, budget: Budget) -> Marks | None:
    return next(iter(completions(position.assuming(0, 0), 1, budget)), None)


def _nearby_solution(position: Position, wall: int, bit: int, budget: Budget) -> Marks | None:
    """Look briefly for a solution that differs from `wall` only near one cell."""
    lattice = position.lattice
    far = position.blank & ~lattice.around(lattice.around(bit))
    with budget.portion(NEARBY_UNITS) as part:
        return _any_solution(position.assuming(far & wall, far & ~wall), part)
    return None


def _random_solution(position: Position, rng: Random, budget: Budget) -> Marks | None:
    """One bad choice can trap a random search, so the solver's own search takes over."""
    activity = Activity(dict.fromkeys(position.clues, 1.0), ACTIVITY_GROWTH)
    for _ in range(RANDOM_TRIES):
        with budget.portion(RANDOM_UNITS_PER_CELL * (position.blank.bit_count() + 1)) as part:
            root = ShuffledNode(ClueNode(position.assuming(0, 0), activity), rng)
            return next(iter(find_solutions(root, 1, part)), None)
    return _any_solution(position, budget)


def _position(grid: Grid, budget: Budget, marks: Marks = ()) -> Position:
    budget.spend(1 + Size.of(grid).area // CELLS_PER_UNIT)
    return Position.of(grid, marks)


def _wall(lattice: Lattice, marks: Marks) -> int:
    digits = "0".join(marks).translate({ord(SHADED): "1", ord(BLANK): "0", ord(DOT): "0"})
    return int(digits[::-1], 2) * lattice.bit((0, 0))
