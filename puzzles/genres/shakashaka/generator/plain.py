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
from puzzles.genres.shakashaka.generator.criteria import Criteria, techniques_in_hints
from puzzles.genres.shakashaka.generator.layout import Painter, Picture
from puzzles.genres.shakashaka.solver.grader import grade
from puzzles.genres.shakashaka.solver.search import quick_search
from puzzles.genres.shakashaka.state.lattice import lattice_of
from puzzles.genres.shakashaka.state.options import TRIANGLE
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import run_lookahead
from puzzles.genres.shakashaka.techniques.tables import EASY, MEDIUM

PICTURES_PER_DRAFT = 5
REPAINTS_PER_CELL = 3
STALLS_PER_FLAW = 6
FEW_STALLS = 30


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    # A picture often turns out too easy, and repainting it costs far less than a new one.
    for picture in islice(_pictures(recipe, rng, budget), PICTURES_PER_DRAFT):
        numbers = _thinned(picture, recipe.difficulty, rng, budget)
        if not numbers or not _needs_its_grade(picture, numbers, recipe.difficulty, budget):
            continue
        grid = picture.grid(numbers)
        if techniques := techniques_in_hints(grid, budget):
            grading = replace(grade(grid, budget)[0], techniques=techniques)
            return GradedPuzzle(grid, picture.lattice.solution(picture.options), grading)
    return None


def _pictures(recipe: Recipe, rng: Random, budget: Budget) -> Iterator[Picture]:
    """Repaint windows, yielding each flawless picture that the grade solves fully numbered."""
    lattice, criteria = lattice_of(recipe.size), Criteria.draw(recipe, rng)
    painter = Painter(lattice, rng, budget, criteria.symmetric, criteria.sparseness)
    picture, cost = painter.paint(), inf
    stalled: list[int] = []
    for _ in range(REPAINTS_PER_CELL * recipe.size.area):
        trouble = stalled + criteria.flawed_cells(picture)
        other = painter.repaint(picture, rng.choice(trouble or lattice.cells))
        if other is None or other == picture or (flaws := criteria.flaws(other)) > cost:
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
        # Lookahead is slow on a wide open board, and seldom finishes one.
        stalled = stalled_cells(position, Difficulty.MEDIUM, budget)
        if not 0 < len(stalled) <= FEW_STALLS:
            return stalled
    return stalled_cells(position, difficulty, budget)


def _needs_its_grade(
    picture: Picture, numbers: dict[int, int], difficulty: Difficulty, budget: Budget
) -> bool:
    """Whether the grade below leaves a triangle unplaced. Dots are not needed to win."""
    if difficulty is Difficulty.EASY:
        return True
    stalled = stalled_cells(picture.puzzle(numbers), GRADES[difficulty.rank - 1], budget)
    return any(picture.options[cell] & TRIANGLE for cell in stalled)


def stalled_cells(position: Position, difficulty: Difficulty, budget: Budget) -> list[int]:
    """Cells that a grade leaves open in a position that has a solution."""
    position.propagate(EASY if difficulty is Difficulty.EASY else MEDIUM, budget)
    stalled = position.open_cells()
    if difficulty is not Difficulty.HARD or not stalled:
        return stalled
    # Lookahead is slow to give up, and cannot finish a board that has a second solution.
    if len(quick_search(position, 2, budget) or ()) < 2:
        run_lookahead(position, budget)
    return position.open_cells()
