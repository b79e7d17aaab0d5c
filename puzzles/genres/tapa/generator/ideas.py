"""What one composed board is built round: where its clues may lie, and which they may be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from random import Random
from typing import NamedTuple, TypeVar

from puzzles.engine.board import Cell, Difficulty
from puzzles.engine.messages import _
from puzzles.engine.recipe import Option, Recipe
from puzzles.genres.tapa.generator.shapes import SHAPES, Symmetry, crossings
from puzzles.genres.tapa.generator.themes import (
    POPULARITY,
    by_popularity,
    draw_theme,
    few_clues,
    numbers_of,
    theme_name,
)
from puzzles.genres.tapa.state.lattice import Lattice, lattice_of

T = TypeVar("T")

SYMMETRY = Option("symmetry", "Give the cells that hold clues half-turn symmetry.")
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
MOTIF_NAMES = {PAIRS: _("Clues in pairs"), SLANTS: _("Clues in slanting pairs")}

# The weights, chances and ranges in this module follow the spread of published 10×10 puzzles.
SYMMETRIES = {
    Symmetry.NONE: 43,
    Symmetry.HALF_TURN: 33,
    Symmetry.QUARTER_TURN: 12,
    Symmetry.MIRROR: 5,
    Symmetry.TWO_MIRRORS: 7,
}
SPACINGS = {Spacing.APART: 28, Spacing.CORNERS: 12, Spacing.FREE: 60}
SYMMETRIC_SPACINGS = {Spacing.APART: 75, Spacing.CORNERS: 18, Spacing.FREE: 7}
THEME_CHANCE = 0.3
LEAST_SIDE_FOR_PAIRS = 8
# These three are chances for a symmetric layout.
SHAPE_CHANCE = 0.3
PAIRS_CHANCE = 0.12
LINES_CHANCE = 0.5

LARGE_AREA = 150
SMALL_CLUE = 3
LEAN_PRICE = 2.5
STRAY_PRICE = 3
"""For a clue that blurs a shape, or is out of line."""
GIVEAWAY_PRICE = 2
"""For a 0 or an 8, which the search would otherwise love for settling so much."""


class Plan(NamedTuple):
    """Where clues may lie."""

    symmetry: Symmetry
    spacing: Spacing
    name: str = ""
    motif: Motif = SINGLES
    shape: int = 0
    """The cells that hold a clue whatever else does."""
    strays: int = 0
    """The cells that had better not."""


@dataclass(frozen=True, slots=True)
class Idea:
    """Sets of cells are bits of `lattice`. Prices are in cells left undecided."""

    lattice: Lattice
    plan: Plan
    clue_count: int
    """About how many clues the board should have."""
    prices: Mapping[str, float]
    """The clues that may be used, with the favourites cheapest."""
    edge_price: float
    """For a clue on the edge."""
    barren_price: float
    """For a cell that the wall does not touch."""
    wall_reward: float
    """For a cell that the wall covers."""
    echo_reward: float
    """For a clue that repeats one close by in its row or column."""
    opening: int
    """How many cells of a hard board should fall before it needs hard reasoning."""

    def groups(self) -> list[int]:
        """The sets of cells that hold clues together or not at all: a motif and its twins."""
        lattice, plan, groups = self.lattice, self.plan, set()
        size = lattice.size
        for offsets, top, left in product(plan.motif, range(size.rows), range(size.cols)):
            cells = [(top + down, left + right) for down, right in offsets]
            if all(row < size.rows and col < size.cols for row, col in cells):
                own = _bits(lattice, cells)
                twins = _bits(lattice, plan.symmetry.completed(cells, size)) ^ own
                if not twins & plan.spacing.claimed(lattice, own):
                    groups.add(own | twins)
        return sorted(groups)

    def place_price(self, cells: int) -> float:
        on_edge = cells & self.lattice.around(self.lattice.margin)
        strays = cells & self.plan.strays
        return self.edge_price * on_edge.bit_count() + STRAY_PRICE * strays.bit_count()

    def name(self, clues: Iterable[str]) -> str:
        return self.plan.name or theme_name(clues) or SYMMETRY_NAMES[self.plan.symmetry]


def draw_idea(recipe: Recipe, rng: Random) -> Idea:
    lattice, area = lattice_of(recipe.size), recipe.size.area
    most_values = int(recipe.options.get(CLUE_VALUES.name, 0))
    plan = _draw_plan(lattice, _draw_symmetry(recipe, rng), most_values > 0, rng)
    # Setters who keep their clues apart use fewer of them, and more that have several numbers.
    is_sparse = plan.spacing is not Spacing.FREE
    several = rng.uniform(1, 5) if is_sparse else rng.uniform(0.3, 1.2)
    density = rng.uniform(0.1, 0.16) if is_sparse else rng.uniform(0.2, 0.29)
    # Easy reasoning needs more clues, a free choice of them, and those on the edge most of all.
    is_easy = recipe.difficulty == Difficulty.EASY
    density += 0.09 * is_easy + 0.02 * (area > LARGE_AREA)
    clues = by_popularity(rng, several)
    if most_values:
        palette = few_clues(clues, most_values)
    elif not plan.name and rng.random() < THEME_CHANCE:
        palette = draw_theme(clues, area > LARGE_AREA, rng)
    else:
        palette = clues if is_easy else clues[: rng.randint(len(clues) // 2, len(clues))]
    is_orderly = plan.name or plan.strays
    return Idea(
        lattice=lattice,
        plan=plan,
        clue_count=round(density * area),
        prices=_draw_prices(palette, is_sparse, rng),
        edge_price=rng.uniform(0, 1 if is_easy else 5 if is_sparse else 2),
        barren_price=rng.uniform(0.3, 1.5) + (area > LARGE_AREA),
        wall_reward=rng.uniform(-0.2, 0.4) if is_sparse else rng.uniform(-0.4, 0.1),
        echo_reward=rng.uniform(0, 3) if is_orderly else 0,
        opening=round(rng.uniform(0.15, 0.33) * area),
    )


def _draw_prices(palette: list[str], is_sparse: bool, rng: Random) -> dict[str, float]:
    """A sparse board leans to clues of several numbers, and a crowded one to small clues."""
    slope, lean = rng.uniform(0, 3) / len(palette), rng.uniform(0, LEAN_PRICE)
    prices = {}
    for rank, clue in enumerate(palette):
        is_unlike = "," not in clue if is_sparse else sum(numbers_of(clue)) > SMALL_CLUE
        prices[clue] = slope * rank + lean * is_unlike + GIVEAWAY_PRICE * (clue in ("0", "8"))
    cheapest = min(prices.values())
    return {clue: price - cheapest for clue, price in prices.items()}


def _draw_symmetry(recipe: Recipe, rng: Random) -> Symmetry:
    weights = dict(SYMMETRIES)
    if recipe.size.rows != recipe.size.cols:
        del weights[Symmetry.QUARTER_TURN]
    if recipe.options.get(SYMMETRY.name):
        del weights[Symmetry.NONE], weights[Symmetry.MIRROR]
    return _pick(weights, rng)


def _draw_plan(lattice: Lattice, symmetry: Symmetry, is_themed: bool, rng: Random) -> Plan:
    """A theme that is asked for leaves too little choice of clue to draw anything with."""
    size = lattice.size
    if is_themed or symmetry is Symmetry.NONE:
        return Plan(symmetry, _pick(SPACINGS, rng))
    shapes = [shape for shape in SHAPES if min(size) >= shape.least_side]
    if shapes and rng.random() < SHAPE_CHANCE:
        shape = rng.choice(shapes)
        cells = _bits(lattice, shape.cells(size, rng))
        halo = lattice.around(lattice.around(cells)) ^ cells
        return Plan(shape.symmetry, Spacing.APART, shape.name, shape=cells, strays=halo)
    if min(size) >= LEAST_SIDE_FOR_PAIRS and rng.random() < PAIRS_CHANCE:
        motif = rng.choice(list(MOTIF_NAMES))
        return Plan(symmetry, Spacing.APART, MOTIF_NAMES[motif], motif)
    spacing = _pick(SYMMETRIC_SPACINGS, rng)
    if rng.random() < LINES_CHANCE:
        in_line = _bits(lattice, crossings(size, rng))
        return Plan(symmetry, spacing, strays=lattice.everything ^ in_line)
    return Plan(symmetry, spacing)


def _pick(weights: Mapping[T, int], rng: Random) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def _bits(lattice: Lattice, cells: Iterable[Cell]) -> int:
    return sum({lattice.bit(cell) for cell in cells})
