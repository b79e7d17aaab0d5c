"""Whether a grid holds most of another puzzle's clues, in any orientation or position.

A dense grid holds most of any small puzzle's clues somewhere, by chance. So a match counts only
if chance is unlikely to explain it, given how many clues the grid has there.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress, product
from math import comb, exp, log, perm
from operator import eq
from struct import pack, unpack
from typing import NamedTuple

from puzzles.engine.board import Grid, Size
from puzzles.engine.genre import Genre
from puzzles.engine.setting.analyst import analyst_of, clues_in, has_analyst
from puzzles.engine.symmetry import orientations

COINCIDENCE = 1e-3
"""A match is put down to chance if chance would give this many that are as good."""
FRAGMENT_COINCIDENCE = 1e-4
"""The same for under three quarters of the clues in a much larger grid, which gives less away."""
ORIENTATIONS = 8
LANE_BITS = 16
TOP_BIT = 1 << LANE_BITS - 1


def holds_most_of(genre: Genre, grid: Grid, others: Iterable[Grid]) -> bool:
    """Whether `grid` has over half the clues of any of `others`, or vaguer or fuller forms."""
    can_agree = analyst_of(genre).can_agree if has_analyst(genre) else eq
    matcher_for = cache(lambda size: _Matcher(grid, size, can_agree))
    clues = len(clues_in(grid))
    return any(
        matcher_for(layout.size).matches(layout.clues)
        for other in others
        for layout in _layouts(other)
        if 0 < len(layout.clues) < 2 * clues
    )


class _Layout(NamedTuple):
    size: Size
    clues: list[tuple[int, int, str]]


@lru_cache(maxsize=256)
def _layouts(grid: Grid) -> list[_Layout]:
    return [
        _Layout(Size.of(turned), [(*cell, token) for cell, token in clues_in(turned).items()])
        for turned in set(orientations(grid, {}, {}))
    ]


class _Matcher:
    """Lays puzzles of one size over a grid, in every position at once.

    A set of the grid's cells is an integer with a lane of bits for each. In a sum of shifted
    copies, each lane counts the hits at one position.
    """

    def __init__(self, grid: Grid, size: Size, can_agree: Callable[[str, str], bool]) -> None:
        self.size, self.own_size = size, Size.of(grid)
        self.stride = self.own_size.cols + size.cols - 1
        self.positions = self.stride * (self.own_size.rows + size.rows - 1)
        self.length = 2 * self.positions
        self.ones = int.from_bytes(pack("<H", 1) * self.positions, "little")
        self.last = LANE_BITS * ((size.rows - 1) * self.stride + size.cols - 1)
        clues = clues_in(grid)
        self.tokens = Counter(clues.values())
        self.cells_with: Counter[str] = Counter()
        for (row, col), token in clues.items():
            self.cells_with[token] += 1 << LANE_BITS * (row * self.stride + col)
        self.clue_cells = self.cells_with.total()
        self.agreeing = cache(
            lambda token: sum(c for own, c in self.cells_with.items() if can_agree(token, own))
        )

    def matches(self, clues: list[tuple[int, int, str]]) -> bool:
        count, agreeing, stride = len(clues), self.agreeing, self.stride
        # Most layouts go no further than this sum, so `_shift` is written out in it.
        held = sum(
            [agreeing(token) << self.last - LANE_BITS * (r * stride + c) for r, c, token in clues]
        )
        # The sum carries into a lane's top bit where over half of the clues are held.
        over_half = (held + (TOP_BIT - 1 - count // 2) * self.ones) & TOP_BIT * self.ones
        if not over_half:
            return False
        shifts = [(self._shift(row, col), token) for row, col, token in clues]
        met = self._lanes(sum([self.clue_cells << shift for shift, _ in shifts]))
        equal = self._lanes(sum([self.cells_with[token] << shift for shift, token in shifts]))
        same = sum([self.tokens[token] for _, token in shifts]) / (count * self.tokens.total())
        places = compress(range(self.positions), over_half.to_bytes(self.length, "little")[1::2])
        tallies = {(met[n], equal[n], self._covered[n], self._rivals[n]) for n in places}
        return any(self._is_a_copy(count, same, *tally) for tally in tallies)

    def _is_a_copy(
        self, clues: int, same: float, met: int, equal: int, covered: int, rivals: int
    ) -> bool:
        """`same` is the chance that one of the grid's clues says what one of the puzzle's does."""
        if rivals == 1 and equal == clues:
            return True
        chance = _chance_to_meet(self.size.area, clues, covered, met)
        chance *= _chance_to_equal(met, equal, same)
        is_fragment = 4 * met < 3 * clues and self.own_size.area > 2 * self.size.area
        return ORIENTATIONS * rivals * chance < (
            FRAGMENT_COINCIDENCE if is_fragment else COINCIDENCE
        )

    @cached_property
    def _covered(self) -> Sequence[int]:
        """For each position, how many of the grid's clues lie under the puzzle."""
        cells = product(range(self.size.rows), range(self.size.cols))
        return self._lanes(sum(self.clue_cells << self._shift(*cell) for cell in cells))

    @cached_property
    def _rivals(self) -> Sequence[int]:
        """For each position, how many fit the two frames together as well as it does."""
        down, across = map(_as_snug, self.own_size, self.size)
        return [rows * cols for rows in down for cols in across]

    def _shift(self, row: int, col: int) -> int:
        return self.last - LANE_BITS * (row * self.stride + col)

    def _lanes(self, total: int) -> Sequence[int]:
        return unpack(f"<{self.positions}H", total.to_bytes(self.length, "little"))


def _as_snug(one: int, other: int) -> list[int]:
    """For each way to overlap two lengths, how many ways overlap them as far or further."""
    ways = one + other - 1
    return [ways - 2 * (min(n + 1, ways - n, one, other) - 1) for n in range(ways)]


@lru_cache(maxsize=4096)
def _chance_to_meet(area: int, clues: int, scattered: int, met: int) -> float:
    """A bound on the chance that clues scattered at random fall on `met` of a puzzle's."""
    ways = perm(area, met)
    return min(comb(clues, met) * perm(scattered, met), ways) / ways


def _chance_to_equal(met: int, equal: int, each: float) -> float:
    """A bound on the chance that so many of the clues that meet also say the same."""
    return exp(min(0, log(comb(met, equal)) + equal * log(each))) if equal else 1
