"""Paint a picture, mend it until it looks good and can be solved, then thin its numbers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

from puzzles.engine.board import GRADES, Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.generation import thin
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.shakashaka.grading import grade, stalled_cells
from puzzles.genres.shakashaka.lattice import lattice_of
from puzzles.genres.shakashaka.layout import Painter
from puzzles.genres.shakashaka.looks import Looks
from puzzles.genres.shakashaka.options import TRIANGLE
from puzzles.genres.shakashaka.picture import Picture
from puzzles.genres.shakashaka.walk import techniques_shown

PICTURES_PER_DRAFT = 5
REPAINTS_PER_CELL = 3
STALLS_PER_FLAW = 6
FEW_STALLS = 30


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    # A picture often turns out too easy, and a near relation costs far less than a new one.
    for picture in islice(_pictures(recipe, rng, budget), PICTURES_PER_DRAFT):
        numbers = _thinned(picture, recipe.difficulty, rng, budget)
        if not numbers or not _needs_its_grade(picture, numbers, recipe.difficulty, budget):
            continue
        grid = picture.grid(numbers)
        if techniques := techniques_shown(grid, budget):
            grading = replace(grade(grid, budget)[0], techniques=techniques)
            return GradedPuzzle(grid, picture.lattice.solution(picture.options), grading)
    return None


def _pictures(recipe: Recipe, rng: Random, budget: Budget) -> Iterator[Picture]:
    """Repaint windows, yielding each flawless picture that the grade solves fully numbered."""
    lattice, looks = lattice_of(recipe.size), Looks.draw(recipe, rng)
    painter = Painter(lattice, rng, budget, looks.symmetric, looks.sparseness)
    picture, cost = painter.paint(), inf
    stalled: list[int] = []
    for _ in range(REPAINTS_PER_CELL * recipe.size.area):
        trouble = stalled + looks.eyesores(picture)
        other = painter.repaint(picture, rng.choice(trouble or lattice.cells))
        if other is None or other == picture or (flaws := looks.flaws(other)) > cost:
            continue
        other_stalled = _stalled(other, recipe.difficulty, budget)
        if (other_cost := flaws + len(other_stalled) / STALLS_PER_FLAW) <= cost:
            picture, stalled, cost = other, other_stalled, other_cost
            if not cost:
                yield picture


def _thinned(
    picture: Picture, difficulty: Difficulty, rng: Random, budget: Budget
) -> dict[int, int]:
    def is_solved_by(numbers: list[tuple[int, int]]) -> bool:
        return not stalled_cells(picture.puzzle(dict(numbers)), difficulty, budget)

    return dict(thin(picture.numbers.items(), is_solved_by, rng))


def _stalled(picture: Picture, difficulty: Difficulty, budget: Budget) -> list[int]:
    position = picture.puzzle(picture.numbers)
    if difficulty is Difficulty.HARD:
        # Trials are slow on a wide open board, and seldom finish one.
        stalled = stalled_cells(position, Difficulty.MEDIUM, budget)
        if not 0 < len(stalled) <= FEW_STALLS:
            return stalled
    return stalled_cells(position, difficulty, budget)


def _needs_its_grade(
    picture: Picture, numbers: dict[int, int], difficulty: Difficulty, budget: Budget
) -> bool:
    """The grade below must leave a triangle unplaced, since dots are not needed to win."""
    if difficulty is Difficulty.EASY:
        return True
    stalled = stalled_cells(picture.puzzle(numbers), GRADES[difficulty.rank - 1], budget)
    return any(picture.options[cell] & TRIANGLE for cell in stalled)
