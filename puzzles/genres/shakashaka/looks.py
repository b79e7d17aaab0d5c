"""What makes a picture worth solving, besides its grade."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from puzzles.engine.board import Difficulty
from puzzles.engine.recipe import Option, Recipe
from puzzles.genres.shakashaka.picture import Picture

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


@dataclass(frozen=True, slots=True)
class Looks:
    """What one draft asks of its picture."""

    symmetric: bool
    most_black: int
    large_share: float
    most_dead: int = MAX_DEAD_CELLS
    diamond_shares: tuple[float, float] = (MIN_DIAMOND_SHARE, 1)
    sparseness: float = 1

    @classmethod
    def draw(cls, recipe: Recipe, rng: Random) -> Self:
        """The demands vary from draft to draft, so that the boards of a pool do too."""
        area = recipe.size.area
        looks = cls(
            symmetric=bool(recipe.options.get(SYMMETRY.name)),
            most_black=round(area * BLACK_SHARE[recipe.difficulty] + rng.uniform(0, 3)),
            large_share=LARGE_SHARE[recipe.difficulty] * rng.uniform(0.5, 1.3),
        )
        share = recipe.options.get(DIAMOND_SHARE.name)
        if share is None:
            return looks
        # What tilted rectangles leave over takes more black cells to divide, and has more lulls.
        spare = round(area * max(USUAL_DIAMOND_SHARE - share, 0) * 0.7)
        return replace(
            looks,
            most_black=looks.most_black + spare,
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

    def eyesores(self, picture: Picture) -> list[int]:
        """The cells at which repainting is most likely to mend a flaw."""
        if len(picture.dead_cells) > self.most_dead:
            return picture.dead_cells
        return picture.black_cells if len(picture.black_cells) > self.most_black else []
