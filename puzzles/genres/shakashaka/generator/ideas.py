"""What a composed board is built round: a theme, showpieces and a taste, all drawn at random.

The weights and ranges follow the spread of published boards.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from random import Random
from typing import Self, TypeVar

from puzzles.engine.board import Difficulty
from puzzles.engine.messages import _
from puzzles.engine.recipe import Recipe
from puzzles.genres.shakashaka.generator.criteria import SYMMETRY
from puzzles.genres.shakashaka.generator.layout import Picture
from puzzles.genres.shakashaka.generator.showpieces import Showpiece
from puzzles.genres.shakashaka.generator.symmetries import (
    DIAGONAL,
    HALF_TURN,
    MIRROR,
    QUARTER_TURN,
    Symmetry,
    images,
)
from puzzles.genres.shakashaka.state.lattice import Lattice, lattice_of
from puzzles.genres.shakashaka.state.options import TRIANGLE

T = TypeVar("T")

ANY_NUMBER = (0, 1, 2, 3, 4)
PALETTES: dict[tuple[int, ...], int] = {
    ANY_NUMBER: 70,
    (): 8,
    (1,): 4,
    (2,): 3,
    (1, 2): 3,
    (1, 3): 2,
    (2, 3): 3,
    (2, 4): 1,
    (2, 3, 4): 3,
}
SYMMETRIES = {None: 78, HALF_TURN: 14, QUARTER_TURN: 3, MIRROR: 2, DIAGONAL: 3}

SHOWPIECES = {
    (1, 2): 16,
    (2, 2): 10,
    (1, 3): 16,
    (2, 3): 18,
    (1, 4): 16,
    (2, 4): 6,
    (3, 3): 3,
    (1, 5): 6,
    (2, 5): 5,
    (3, 4): 2,
    (1, 6): 4,
    (2, 6): 2,
    (1, 7): 1,
    (2, 8): 1,
}
EASY_SIDES = ((1, 2), (2, 1))
"""The easy techniques can hardly ever dot the inside of a larger rectangle."""
NESTED_CHANCE = 0.3
ROOM_CHANCE = 0.15
ROOMS = ((2, 4), (2, 5), (3, 3), (3, 4), (3, 5))
REGION_SIDE = 9

# The shares of black cells on the edge and within it, on a board of middling density.
EDGE_BLACK, INNER_BLACK = 0.175, 0.095
# How far density ranges, as a share of the middle. Large boards are sparser, and vary less.
SMALL_SPREAD, LARGE_SPREAD = 0.85, 0.5
LARGE_AREA = 180
NUMBERLESS_BLACK = 0.185


@dataclass(frozen=True, slots=True)
class Idea:
    """The symmetry and the palette are met exactly, and the counts as nearly as can be."""

    symmetry: Symmetry | None
    palette: tuple[int, ...]
    showpieces: tuple[Showpiece, ...]
    black: int
    touching: int
    """Black cells that share a side with another."""
    cornered: int
    """The most black cells that meet another only at a corner."""
    edge_percent: int
    numbered_percent: int
    high: int
    """3s and 4s."""
    fours: int
    zeros: int
    large_percent: int
    dead: int
    """The most cells with no triangle near them."""

    @classmethod
    def draw(cls, recipe: Recipe, rng: Random) -> Self:
        rows, cols = recipe.size
        area, inner = recipe.size.area, (rows - 2) * (cols - 2)
        easy, large = recipe.difficulty is Difficulty.EASY, area >= LARGE_AREA
        symmetry, palette = _theme(recipe, rng)
        # Sparse boards have lone black cells and number most of them. Dense ones do neither.
        density = rng.uniform(0.3 if easy or symmetry else 0, 1) if palette else 1
        spread = LARGE_SPREAD if large else SMALL_SPREAD
        edge = EDGE_BLACK * (area - inner)
        usual = edge + INNER_BLACK * inner
        black = round(usual * (0.68 + 0.15 * easy + spread * density))
        black = black if palette else round(area * NUMBERLESS_BLACK)
        lone = not palette or rng.random() > density - 0.05
        numbered = min(round(100 - 58 * density + rng.uniform(-22, 22)), 100)
        high = round(black * rng.uniform(0.04 + 0.16 * large, 0.58 - 0.25 * density))
        high *= max(palette, default=0) > 2
        showpieces = tuple(_showpieces(recipe, bool(symmetry) or len(palette) < 2, rng))
        rooms = [piece.sides for piece in showpieces if piece.upright]
        return cls(
            symmetry=symmetry,
            palette=palette,
            showpieces=showpieces,
            black=black,
            touching=0 if lone else round(black * spread * density * rng.uniform(0.3, 1)),
            cornered=round(black * max(rng.uniform(-0.25, 0.55), 0)),
            edge_percent=round(100 * edge / usual * rng.uniform(0.5, 1.6)),
            numbered_percent=numbered if palette else 0,
            high=high,
            fours=round(high * rng.uniform(0.05, 0.5)) * (4 in palette),
            zeros=max(round(black * rng.uniform(-0.05, 0.2)), recipe.technique == "clue-zero")
            * (0 in palette),
            large_percent=rng.randint(20, 50) if easy else round(rng.triangular(10, 100, 40)),
            dead=round(area * density * rng.uniform(0, 0.07)) + sum(map(prod, rooms)) // 2,
        )

    def flaws(self, picture: Picture, numbers: Mapping[int, int]) -> int:
        """How far a board falls short, where a black cell too many counts 3."""
        black, shown = len(picture.black_cells), list(numbers.values())
        touching, cornered, clumped = map(int.bit_count, _contacts(picture))
        on_edge = len(_edge(picture.lattice).intersection(picture.black_cells))
        large = _percent(self.large_percent, len(picture.tilted))
        return (
            3 * abs(black - self.black)
            + 2 * _off(touching, self.touching, slack=bool(self.touching))
            + 3 * max(clumped - self.touching // 5, 0)
            + 2 * max(cornered - self.cornered, 0)
            + _off(on_edge, _percent(self.edge_percent, black), slack=black // 16)
            + 2 * _off(picture.large_count, large, slack=len(picture.tilted) // 10)
            + 2 * max(len(picture.dead_cells) - self.dead, 0)
            + self._echoes(picture)
            + 2 * abs(shown.count(0) - self.zeros)
            + 2 * _off(shown.count(3) + shown.count(4), self.high, slack=black // 16)
            + 3 * max(self.fours - shown.count(4), 0)
            + 2 * max(self.quota(picture) - len(shown), 0)
        )

    def flawed_cells(self, picture: Picture) -> list[int]:
        """The cells at which repainting is most likely to mend a flaw."""
        touching, clumped = _contacts(picture)[::2]
        crowded = touching if touching.bit_count() > self.touching else clumped
        cells = [cell for cell in picture.black_cells if crowded >> cell & 1]
        if len(picture.dead_cells) > self.dead:
            cells += picture.dead_cells
        return cells or picture.black_cells

    @property
    def is_strict(self) -> bool:
        """Whether its theme leaves few boards to choose from."""
        return bool(self.symmetry) or len(self.palette) < 2

    def quota(self, picture: Picture) -> int:
        """How many numbers the board's mix calls for."""
        return _percent(self.numbered_percent, len(picture.black_cells))

    def _echoes(self, picture: Picture) -> int:
        """How many triangles too many have one at their image, which would give half away."""
        if self.symmetry is None:
            return 0
        image, options = images(self.symmetry, picture.lattice), picture.options
        echoed = sum(bool(options[image[cell]] & TRIANGLE) for cell in picture.triangles)
        return max(echoed - len(picture.triangles) * 4 // 5, 0)

    def name(self, picture: Picture, numbers: Mapping[int, int]) -> str:
        """Name only what the blank board shows, which spoils nothing."""
        values = sorted(set(numbers.values()))
        if not values:
            return _("No numbers at all")
        if self.symmetry:
            return self.symmetry.name
        if len(values) == 1:
            return _("Only %(number)ss", number=values[0])
        if len(values) == 2 and self.palette != ANY_NUMBER:
            return _("Only %(first)ss and %(second)ss", first=values[0], second=values[1])
        if values == [2, 3, 4] and self.palette != ANY_NUMBER:
            return _("Only 2s, 3s and 4s")
        if len(numbers) == len(picture.black_cells):
            return _("A number on every black cell")
        if _contacts(picture)[:2] == (0, 0):
            return _("Lone black cells")
        return _("Every number from 0 to 4") if len(values) == len(ANY_NUMBER) else ""


def _theme(recipe: Recipe, rng: Random) -> tuple[Symmetry | None, tuple[int, ...]]:
    if recipe.options.get(SYMMETRY.name):
        return HALF_TURN, ANY_NUMBER
    square = recipe.size.rows == recipe.size.cols
    fitting = {s: n for s, n in SYMMETRIES.items() if square or not (s and s.needs_square)}
    symmetry = _weighted(fitting, rng)
    if symmetry or (recipe.technique or "").startswith("clue-"):
        return symmetry, ANY_NUMBER
    # So few kinds of number seldom settle a large board, or make one hard in two places.
    kinds = 2 if recipe.size.area >= LARGE_AREA else int(recipe.difficulty is Difficulty.HARD)
    return None, _weighted({p: n for p, n in PALETTES.items() if len(p) >= kinds}, rng)


def _showpieces(recipe: Recipe, modest: bool, rng: Random) -> Iterator[Showpiece]:
    """One or two for each region, so that a large board has some all over."""
    span = min(min(recipe.size) - 2, 4 if modest else max(map(sum, SHOWPIECES)))
    if recipe.difficulty is Difficulty.EASY:
        span = sum(EASY_SIDES[0])
    fitting = {sides: weight for sides, weight in SHOWPIECES.items() if sum(sides) <= span}
    lattice = lattice_of(recipe.size)
    for region in _regions(lattice):
        (short, long), way = _weighted(fitting, rng), rng.choice((1, -1))
        yield Showpiece(_turned(short, long, way), region)
        if not modest and min(recipe.size) > short + long + 2 and rng.random() < NESTED_CHANCE:
            sides = _turned(1, rng.randint(max(long - 2, 2), long), way)
            yield Showpiece(sides, lattice.cells, nested=True)
        elif span >= 7 and rng.random() < ROOM_CHANCE:
            yield Showpiece(_turned(*rng.choice(ROOMS), way), region, upright=True)


def _turned(short: int, long: int, way: int) -> tuple[int, int]:
    return (short, long) if way == 1 else (long, short)


def _regions(lattice: Lattice) -> Iterator[list[int]]:
    def bands(side: int) -> Iterator[tuple[int, int]]:
        count = max(round(side / REGION_SIDE), 1)
        return pairwise(side * part // count for part in range(count + 1))

    for (top, bottom), (left, right) in product(*map(bands, lattice.size)):
        yield [cell for row in lattice.rows[top:bottom] for cell in row[left:right]]


def _contacts(picture: Picture) -> tuple[int, int, int]:
    """As bits, the black cells that meet another at a side, at a corner only, and in a clump.

    The middle of a diagonal chain counts as a clump.
    """
    stride = picture.lattice.stride
    black = sum(1 << cell for cell in picture.black_cells)
    west, east, north, south = black << 1, black >> 1, black << stride, black >> stride
    across, along = west | east, north | south
    sides, corners = across | along, across << stride | across >> stride
    chained = west << stride & east >> stride | east << stride & west >> stride
    several = across & along | west & east | north & south | chained
    return black & sides, black & corners & ~sides, black & several


@lru_cache(maxsize=16)
def _edge(lattice: Lattice) -> frozenset[int]:
    return frozenset(c for c in lattice.cells if not all(map(lattice.contains, lattice.beside(c))))


def _off(count: int, target: int, slack: int) -> int:
    return max(abs(count - target) - slack, 0)


def _percent(percent: int, count: int) -> int:
    return (percent * count + 50) // 100


def _weighted(weights: Mapping[T, int], rng: Random) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]
