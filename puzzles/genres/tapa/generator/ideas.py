"""What one composed board is built round: where its clues may lie, and which they may be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from random import Random
from typing import TypeVar

from puzzles.engine.board import Cell, Difficulty
from puzzles.engine.messages import _
from puzzles.engine.recipe import Option, Recipe
from puzzles.genres.tapa.generator.shapes import SHAPES, Symmetry
from puzzles.genres.tapa.generator.themes import POPULARITY, draw_palette, theme_name
from puzzles.genres.tapa.state.lattice import Lattice, lattice_of

T = TypeVar("T")

SYMMETRY = Option("symmetry", "Lay the clues out so that half a turn leaves them in place.")
CLUE_VALUES = Option(
    "clue-values", "Use at most this many different clues.", (1, len(POPULARITY)), whole=True
)


class Spacing(Enum):
    APART = auto()
    """No two groups of clues touch."""
    CORNERS = auto()
    """They may touch at a corner."""
    FREE = auto()

    def claimed(self, lattice: Lattice, cells: int) -> int:
        """Where no other group may lie, once these cells hold clues."""
        if self is Spacing.APART:
            return lattice.around(cells)
        return cells | lattice.beside(cells) if self is Spacing.CORNERS else cells


Motif = tuple[tuple[Cell, ...], ...]
"""The ways to lay down a few clues together."""

SINGLES: Motif = (((0, 0),),)
PAIRS: Motif = (((0, 0), (0, 1)), ((0, 0), (1, 0)))
SLANTS: Motif = (((0, 0), (1, 1)), ((0, 1), (1, 0)))

SYMMETRY_NAMES = {
    Symmetry.NONE: "",
    Symmetry.HALF_TURN: _("Half-turn symmetry"),
    Symmetry.QUARTER_TURN: _("Quarter-turn symmetry"),
    Symmetry.MIRROR: _("Mirror symmetry"),
    Symmetry.TWO_MIRRORS: _("Symmetry in two mirrors"),
}
MOTIF_NAMES = {SINGLES: "", PAIRS: _("Clues in pairs"), SLANTS: _("Clues in slanting pairs")}

# These weights follow the spread of published 10×10 puzzles.
SYMMETRIES = {
    Symmetry.NONE: 48,
    Symmetry.HALF_TURN: 32,
    Symmetry.QUARTER_TURN: 10,
    Symmetry.MIRROR: 5,
    Symmetry.TWO_MIRRORS: 5,
}
SPACINGS = {Spacing.APART: 30, Spacing.CORNERS: 15, Spacing.FREE: 55}
SYMMETRIC_SPACINGS = {Spacing.APART: 65, Spacing.CORNERS: 25, Spacing.FREE: 10}
MOTIFS = {SINGLES: 88, PAIRS: 6, SLANTS: 6}
SHAPE_CHANCE = 0.3
"""Of a symmetric layout."""


@dataclass(frozen=True, slots=True)
class Idea:
    """Sets of cells are bits of `lattice`. Prices are in cells left undecided."""

    lattice: Lattice
    layout_name: str
    symmetry: Symmetry
    shape: int
    """The cells that hold a clue whatever else does."""
    groups: tuple[int, ...]
    """The other sets of cells that may hold clues, each wholly or not at all."""
    spacing: Spacing
    clue_count: int
    """About how many clues the board should have."""
    edge_price: float
    prices: Mapping[str, float]
    """The clues that may be used, with the favourites cheapest."""
    dot_price: float
    """The higher it is, the more of the board the wall covers."""
    opening: int
    """The most cells of a hard board that may fall before hard reasoning is needed."""

    def name(self, clues: Iterable[str]) -> str:
        return self.layout_name or theme_name(clues) or SYMMETRY_NAMES[self.symmetry]


def draw_idea(recipe: Recipe, rng: Random) -> Idea:
    size, lattice = recipe.size, lattice_of(recipe.size)
    most_values = recipe.options.get(CLUE_VALUES.name)
    symmetry = _draw_symmetry(recipe, rng)
    is_symmetric = symmetry is not Symmetry.NONE
    spacing = _pick(SYMMETRIC_SPACINGS if is_symmetric else SPACINGS, rng)
    shapes = [shape for shape in SHAPES if min(size) >= shape.least_side]
    motif, name, drawn = SINGLES, "", 0
    if most_values:
        spacing = _pick(SPACINGS, rng)
    elif is_symmetric and shapes and rng.random() < SHAPE_CHANCE:
        shape = rng.choice(shapes)
        name, drawn = shape.name, _cells(lattice, shape.cells(size, rng))
        symmetry, spacing = Symmetry.HALF_TURN, Spacing.APART
    elif min(size) >= 8 and (motif := _pick(MOTIFS, rng)) != SINGLES:
        name, spacing = MOTIF_NAMES[motif], Spacing.APART
    # Setters who keep their clues apart use fewer of them, and more with several numbers.
    is_sparse = spacing is not Spacing.FREE
    several = rng.uniform(0.7, 4) if is_sparse else rng.uniform(0.2, 1.2)
    palette = draw_palette(rng, size.area, int(most_values) if most_values else None, several)
    density = rng.uniform(0.11, 0.17) if is_sparse else rng.uniform(0.17, 0.24)
    density += 0.05 * (recipe.difficulty == Difficulty.EASY) + 0.02 * (size.area > 150)
    slope = rng.uniform(1, 4)
    return Idea(
        lattice=lattice,
        layout_name=name,
        symmetry=symmetry,
        shape=drawn,
        groups=_groups(lattice, symmetry, motif, spacing),
        spacing=spacing,
        clue_count=round(density * size.area),
        edge_price=rng.uniform(0, 2.5),
        prices={
            clue: slope * rank / len(palette) + 3 * (clue in "08")
            for rank, clue in enumerate(palette)
        },
        dot_price=rng.uniform(0, 0.5) if is_sparse else rng.uniform(-0.2, 0.2),
        opening=round(rng.uniform(0.2, 0.36) * size.area),
    )


def _pick(weights: Mapping[T, int], rng: Random) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def _draw_symmetry(recipe: Recipe, rng: Random) -> Symmetry:
    weights = dict(SYMMETRIES)
    if recipe.size.rows != recipe.size.cols:
        del weights[Symmetry.QUARTER_TURN]
    if recipe.options.get(SYMMETRY.name):
        del weights[Symmetry.NONE], weights[Symmetry.MIRROR]
    return _pick(weights, rng)


def _cells(lattice: Lattice, cells: Iterable[Cell]) -> int:
    return sum({lattice.bit(cell) for cell in cells})


def _groups(
    lattice: Lattice, symmetry: Symmetry, motif: Motif, spacing: Spacing
) -> tuple[int, ...]:
    """Each place for the motif together with its twins, unless they crowd one another."""
    size, groups = lattice.size, set()
    for offsets, top, left in product(motif, range(size.rows), range(size.cols)):
        cells = [(top + down, left + right) for down, right in offsets]
        if all(row < size.rows and col < size.cols for row, col in cells):
            own = _cells(lattice, cells)
            group = _cells(
                lattice, (twin for cell in cells for twin in symmetry.images(cell, size))
            )
            if not spacing.claimed(lattice, own) & group & ~own:
                groups.add(group)
    return tuple(sorted(groups))
