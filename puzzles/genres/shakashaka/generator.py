"""Paint a picture, mend it until it looks good and can be solved, then thin its numbers."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from puzzles.engine.board import GRADES, Difficulty, Grid
from puzzles.engine.budget import Budget
from puzzles.engine.generation import thin
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Option, Recipe
from puzzles.genres.shakashaka.grading import grade, stalled_cells
from puzzles.genres.shakashaka.hints import walk
from puzzles.genres.shakashaka.lattice import lattice_of
from puzzles.genres.shakashaka.layout import Painter
from puzzles.genres.shakashaka.options import TRIANGLE
from puzzles.genres.shakashaka.picture import Picture
from puzzles.genres.shakashaka.trail import RANK
from puzzles.genres.shakashaka.what_ifs import length_of

DIAMOND_SHARE = Option(
    "diamond-share", "The share of cells inside tilted rectangles.", bounds=(0.3, 0.8)
)
SYMMETRY = Option("symmetry", "Give the black cells half-turn symmetry.")

BLACK_SHARE = {Difficulty.EASY: 0.17, Difficulty.MEDIUM: 0.14, Difficulty.HARD: 0.14}
LARGE_SHARE = {Difficulty.EASY: 0.3, Difficulty.MEDIUM: 0.45, Difficulty.HARD: 0.45}
SHARE_TOLERANCE = 0.05
MIN_DIAMOND_SHARE = 0.45
MAX_DEAD_CELLS = 3

REPAINTS_PER_CELL = 3
STALLS_PER_FLAW = 6
FEW_STALLS = 30
LONGEST_TRIAL = 10


@dataclass(frozen=True, slots=True)
class Looks:
    """What one draft asks of its picture."""

    most_black: int
    large_share: float
    diamond_shares: tuple[float, float]
    most_dead: int

    @classmethod
    def draw(cls, recipe: Recipe, rng: Random) -> Self:
        """The demands vary from draft to draft, so that the boards of a pool do too."""
        area = recipe.size.area
        most_black = round(area * BLACK_SHARE[recipe.difficulty] + rng.uniform(0, 3))
        large_share = LARGE_SHARE[recipe.difficulty] * rng.uniform(0.5, 1.3)
        share = recipe.options.get(DIAMOND_SHARE.name)
        if share is None:
            return cls(most_black, large_share, (MIN_DIAMOND_SHARE, 1), MAX_DEAD_CELLS)
        # What tilted rectangles leave over takes more black cells to divide, and has more lulls.
        spare = round(area * max(0.65 - share, 0) / 2)
        shares = (share - SHARE_TOLERANCE, share + SHARE_TOLERANCE)
        return cls(most_black + spare, large_share, shares, MAX_DEAD_CELLS + spare)

    def flaws(self, picture: Picture) -> float:
        """How far a picture falls short, roughly in cells."""
        low, high = self.diamond_shares
        share = picture.diamond_share
        return (
            max(len(picture.black_cells) - self.most_black, 0)
            + max(len(picture.dead_cells) - self.most_dead, 0)
            + max(int(self.large_share * len(picture.tilted)) - picture.large_count, 0)
            + max(low - share, share - high, 0) * picture.lattice.size.area / 2
        )


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    difficulty = recipe.difficulty
    picture = _lay_out(recipe, rng, budget)
    if picture is None:
        return None

    def is_solved_by(numbers: list[tuple[int, int]]) -> bool:
        return not stalled_cells(picture.puzzle(dict(numbers)), difficulty, budget)

    numbers = dict(thin(picture.numbers.items(), is_solved_by, rng))
    if not numbers or not _needs_its_grade(picture, numbers, difficulty, budget):
        return None
    grid = picture.grid(numbers)
    techniques = _techniques_shown(grid, budget)
    if techniques is None:
        return None
    grading = replace(grade(grid, budget)[0], techniques=techniques)
    return GradedPuzzle(grid, picture.lattice.solution(picture.options), grading)


def _lay_out(recipe: Recipe, rng: Random, budget: Budget) -> Picture | None:
    """Repaint windows until the picture has no flaw and, fully numbered, solves at the grade."""
    lattice, looks = lattice_of(recipe.size), Looks.draw(recipe, rng)
    painter = Painter(lattice, bool(recipe.options.get(SYMMETRY.name)), rng, budget)
    picture = painter.paint()
    stalled = _stalled(picture, recipe.difficulty, budget)
    cost = looks.flaws(picture) + len(stalled) / STALLS_PER_FLAW
    for _ in range(REPAINTS_PER_CELL * recipe.size.area):
        if not cost:
            return picture
        other = painter.repaint(picture, rng.choice(stalled + picture.black_cells or lattice.cells))
        if other is None or other == picture or (flaws := looks.flaws(other)) > cost:
            continue
        other_stalled = _stalled(other, recipe.difficulty, budget)
        if (other_cost := flaws + len(other_stalled) / STALLS_PER_FLAW) <= cost:
            picture, stalled, cost = other, other_stalled, other_cost
    return None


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


def _techniques_shown(grid: Grid, budget: Budget) -> tuple[str, ...] | None:
    """What hints show from a blank board on, or None if one of them is too long to follow."""
    shown: set[str] = set()
    for proof, techniques in walk(grid, budget):
        if sum(length_of(step) for step in proof if step.arguments) > LONGEST_TRIAL:
            return None
        shown |= techniques
    return tuple(sorted(shown, key=RANK.__getitem__))
