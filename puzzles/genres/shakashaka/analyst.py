"""Shakashaka for setters. A clue that goes leaves a black cell, since those shape the board."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import permutations
from random import Random

from puzzles.engine.board import BLANK, DOT, OPEN, Cell, Difficulty, Grid, Marks, Size
from puzzles.engine.budget import Budget
from puzzles.engine.setting.analyst import Analyst, Orbits, clues_in, with_tokens
from puzzles.genres.shakashaka.generator.layout import BLACK_WEIGHT, WHITE_WEIGHT, Picture
from puzzles.genres.shakashaka.solver.clause_learning import ClauseLearner
from puzzles.genres.shakashaka.state.lattice import lattice_of
from puzzles.genres.shakashaka.state.options import (
    BLACK,
    MARK_OF,
    SPLIT,
    UNDECIDED,
    WHITE,
    all_but,
)
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import run_lookahead
from puzzles.genres.shakashaka.techniques.tables import EASY, MEDIUM

WEIGHTS = {WHITE: WHITE_WEIGHT, BLACK: BLACK_WEIGHT}
CELLS_PER_UNIT = 10


class ShakashakaAnalyst(Analyst):
    erased = reserved = MARK_OF[BLACK]

    def variants(self, grid: Grid, budget: Budget) -> Iterator[Marks]:
        position = Position.of(grid)
        if not position.propagate(MEDIUM, budget):
            return
        learner, options = ClauseLearner(position, budget), position.options
        solution = learner.solution_with([])
        # One clause asks for a change in any cell that has been the same in all solutions so far.
        unchanged = [(cell, all_but(options[cell])) for cell in learner.undecided]
        learner.choose = partial(_random_option, Random(0))
        while solution:
            yield solution
            budget.spend(len(options) // CELLS_PER_UNIT)
            unchanged = [(cell, others) for cell, others in unchanged if not options[cell] & others]
            learner.forget_phases()
            solution = learner.solution_with([unchanged])

    def deduced(self, grid: Grid, grade: Difficulty, budget: Budget) -> Marks | None:
        position = _position(grid, budget)
        if not position.propagate(EASY if grade is Difficulty.EASY else MEDIUM, budget):
            return None
        if grade is Difficulty.HARD and run_lookahead(position, budget) is None:
            return None
        return tuple(
            "".join([MARK_OF.get(position.options[cell], BLANK) for cell in row])
            for row in position.clues.lattice.rows
        )

    def can_hold(self, grid: Grid, clues: Collection[Cell], budget: Budget) -> bool:
        others = clues_in(grid).keys() - set(clues)
        position = _position(with_tokens(grid, dict.fromkeys(others, OPEN)), budget)
        for cell in others:
            position.flip(position.clues.lattice.index(*cell), BLACK)
        if not position.propagate(MEDIUM, budget):
            return False
        return ClauseLearner(position, budget).solution_with([]) is not None

    def fill(
        self, grid: Grid, marks: Marks, orbits: Orbits, rng: Random, budget: Budget
    ) -> Marks | None:
        position = _position(grid, budget, marks)
        groups = [[position.clues.lattice.index(*cell) for cell in orbit] for orbit in orbits]
        for cell in (cell for group in groups for cell in group):
            if position.options[cell] == UNDECIDED:
                position.flip(cell, BLACK)
        if not position.propagate(MEDIUM, budget):
            return None
        black_together = [
            [(one, UNDECIDED), (other, BLACK)]
            for group in groups
            for one, other in permutations(group, 2)
        ]
        learner = ClauseLearner(position, budget, partial(_random_option, rng))
        solution = learner.solution_with(black_together)
        return solution and tuple(row.replace(BLANK, DOT) for row in solution)

    def clues_of(self, marks: Marks) -> dict[Cell, str]:
        lattice = lattice_of(Size.of(marks))
        numbers = Picture(lattice, lattice.read(marks)).numbers
        return {lattice.cell(cell): str(number) for cell, number in numbers.items()}

    def can_agree(self, one: str, other: str) -> bool:
        return one == other or self.erased in (one, other)


def _position(grid: Grid, budget: Budget, marks: Marks | None = None) -> Position:
    budget.spend(1 + Size.of(grid).area // CELLS_PER_UNIT)
    return Position.of(grid, marks)


def _random_option(rng: Random, options: int) -> int:
    choices = SPLIT[options]
    return rng.choices(choices, [WEIGHTS.get(choice, 1) for choice in choices])[0]
