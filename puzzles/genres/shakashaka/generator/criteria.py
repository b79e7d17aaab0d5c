"""What a board must have besides its grade: a good look, and hints that can be followed."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from puzzles.engine.board import Difficulty, Grid
from puzzles.engine.budget import Budget
from puzzles.engine.recipe import Option, Recipe
from puzzles.genres.shakashaka.generator.layout import Picture
from puzzles.genres.shakashaka.guide import GRADE_OF, RANK
from puzzles.genres.shakashaka.hints.proofs import length_of, next_proof
from puzzles.genres.shakashaka.hints.steps import techniques_in
from puzzles.genres.shakashaka.hints.trail import Trail
from puzzles.genres.shakashaka.state.options import IS_OPEN
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import EASY, MEDIUM

DIAMOND_SHARE = Option(
    "diamond-share", "The share of cells inside tilted rectangles.", bounds=(0.3, 0.8)
)
SYMMETRY = Option("symmetry", "Give the black cells half-turn symmetry.")

BLACK_SHARE = {Difficulty.EASY: 0.17, Difficulty.MEDIUM: 0.14, Difficulty.HARD: 0.14}
LARGE_SHARE = {Difficulty.EASY: 0.3, Difficulty.MEDIUM: 0.45, Difficulty.HARD: 0.45}
SHARE_TOLERANCE = 0.05
MIN_DIAMOND_SHARE = 0.45
USUAL_DIAMOND_SHARE = 0.6
MAX_DEAD_CELLS = 3

LONGEST_LOOKAHEAD = 10

# The techniques that a later hint may yet show. `clue-zero` comes first or never.
AWAITED = [name for name in RANK if name != "clue-zero"]


@dataclass(frozen=True, slots=True)
class Criteria:
    """What one draft asks of the look of its picture."""

    symmetric: bool
    most_black: int
    large_share: float
    most_dead: int = MAX_DEAD_CELLS
    diamond_shares: tuple[float, float] = (MIN_DIAMOND_SHARE, 1)
    sparseness: float = 1

    @classmethod
    def draw(cls, recipe: Recipe, rng: Random) -> Self:
        """Draw criteria at random, so that the boards of a pool vary."""
        area = recipe.size.area
        criteria = cls(
            symmetric=bool(recipe.options.get(SYMMETRY.name)),
            most_black=round(area * BLACK_SHARE[recipe.difficulty] + rng.uniform(0, 3)),
            large_share=LARGE_SHARE[recipe.difficulty] * rng.uniform(0.5, 1.3),
        )
        share = recipe.options.get(DIAMOND_SHARE.name)
        if share is None:
            return criteria
        # What tilted rectangles leave over takes more black cells to divide, and has more lulls.
        spare = round(area * max(USUAL_DIAMOND_SHARE - share, 0) * 0.7)
        return replace(
            criteria,
            most_black=criteria.most_black + spare,
            most_dead=MAX_DEAD_CELLS + spare,
            diamond_shares=(share - SHARE_TOLERANCE, share + SHARE_TOLERANCE),
            sparseness=(USUAL_DIAMOND_SHARE / share) ** 2,
        )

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

    def flawed_cells(self, picture: Picture) -> list[int]:
        """The cells at which repainting is most likely to mend a flaw."""
        if len(picture.dead_cells) > self.most_dead:
            return picture.dead_cells
        return picture.black_cells if len(picture.black_cells) > self.most_black else []


def techniques_in_hints(grid: Grid, budget: Budget) -> tuple[str, ...] | None:
    """The techniques that hints show from a blank board, or None if one is too long to follow."""
    board = Position.of(grid)
    shown: set[str] = set()
    while proof := next_proof(Trail(board.copy(), budget)):
        if sum(length_of(step) for step in proof if step.arguments) > LONGEST_LOOKAHEAD:
            return None
        shown |= techniques_in(proof, board.options)
        for step in proof:
            if step.cell == proof[-1].cell:
                board.flip(step.cell, board.options[step.cell] & step.pruned)
        _skip_ahead(board, shown, budget)
    return tuple(sorted(shown, key=RANK.__getitem__))


def _skip_ahead(board: Position, shown: set[str], budget: Budget) -> None:
    """Run the grades that have no new technique to show, as hints would use them up first."""
    lowest = next((GRADE_OF[name] for name in AWAITED if name not in shown), Difficulty.HARD)
    if lowest is not Difficulty.EASY:
        ahead = board.copy()
        ahead.propagate(EASY if lowest is Difficulty.MEDIUM else MEDIUM, budget)
        # Only marks are copied, since a player's board does not record what was pruned.
        for cell in board.open_cells():
            if not IS_OPEN[ahead.options[cell]]:
                board.flip(cell, board.options[cell] & ~ahead.options[cell])
