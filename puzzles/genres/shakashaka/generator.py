from random import Random

from puzzles.engine.board import OPEN, Difficulty, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.generation import thin
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.shakashaka.grading import advance, grade
from puzzles.genres.shakashaka.lattice import Lattice, lattice_of
from puzzles.genres.shakashaka.options import (
    ANYTHING,
    BLACK,
    IS_OPEN,
    SPLIT,
    TRIANGLE,
    UNDECIDED,
    WHITE,
)
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import holds


def _fill(lattice: Lattice, options: list[int], rng: Random, budget: Budget) -> list[int] | None:
    position = Position.start(lattice, options, {})
    position.settle(MEDIUM, budget)
    for cell in position.open_cells():
        while IS_OPEN[position.options[cell]]:
            choices = SPLIT[position.options[cell]]
            weights = [{BLACK: 0.1, WHITE: 0.7}.get(option, 1) for option in choices]
            [option] = rng.choices(choices, weights)
            trial = position.copy()
            if trial.ban([holds(cell, option)], MEDIUM, budget):
                position = trial
            elif not position.ban([(cell, option)], MEDIUM, budget):
                return None
    return position.options


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    lattice = lattice_of(recipe.size)

    def numbers(picture: list[int]) -> dict[int, int]:
        black = [cell for cell in lattice.cells if picture[cell] == BLACK]
        return {c: sum(bool(picture[n] & TRIANGLE) for n in lattice.beside(c)) for c in black}

    def stalled(picture: list[int], shown: dict[int, int], level: Difficulty) -> list[int]:
        position = Position.start(lattice, [o if o == BLACK else UNDECIDED for o in picture], shown)
        advance(position, level, budget)
        return position.open_cells()

    level = Difficulty.EASY if recipe.difficulty is Difficulty.EASY else Difficulty.MEDIUM
    picture = _fill(lattice, lattice.filled(ANYTHING), rng, budget)
    if picture is None:
        return None
    stuck = stalled(picture, numbers(picture), level)
    for _ in range(3 * recipe.size.area):
        if not stuck:
            break
        row, col = lattice.cell(rng.choice(stuck))
        options = picture.copy()
        for cell in lattice.cells:
            r, c = lattice.cell(cell)
            if abs(r - row) <= 2 and abs(c - col) <= 2:
                options[cell] = ANYTHING
        if other := _fill(lattice, options, rng, budget):
            now = stalled(other, numbers(other), level)
            if len(now) <= len(stuck):
                picture, stuck = other, now
    if stuck or sum(bool(o & TRIANGLE) for o in picture) < recipe.size.area / 4:
        return None
    final = picture
    every = numbers(final).items()
    kept = dict(thin(every, lambda rest: not stalled(final, dict(rest), recipe.difficulty), rng))
    grid = as_grid(
        (str(kept.get(c, "#")) if final[c] == BLACK else OPEN for c in row) for row in lattice.rows
    )
    return GradedPuzzle(grid, lattice.solution(final), grade(grid, budget)[0])
