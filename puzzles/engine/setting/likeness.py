"""Whether a grid holds most of another puzzle's clues, in any orientation or position.

A dense grid holds most of any small puzzle's clues somewhere, by chance. So a match counts only
if chance is unlikely to explain it, given how many clues the grid has there.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from math import comb, perm
from operator import eq
from struct import pack, unpack

from puzzles.engine.board import Cell, Grid, Size
from puzzles.engine.genre import Genre
from puzzles.engine.setting.analyst import analyst_of, clues_in, has_analyst
from puzzles.engine.symmetry import orientations

COINCIDENCE = 1e-3
"""A match is put down to chance if chance would give more than this many as good."""
ORIENTATIONS = 8
LANE_BITS = 16


def holds_most_of(genre: Genre, grid: Grid, others: Iterable[Grid]) -> bool:
    """Whether `grid` has more than half of the clues of any of `others`.

    A vaguer or fuller form of a clue counts as the clue.
    """
    suspect = _Suspect(grid, analyst_of(genre).can_agree if has_analyst(genre) else eq)
    return any(suspect.holds_most_of(other) for other in others)


class _Suspect:
    """A grid as integers with a lane of bits for each cell. Adding shifted copies of one counts
    the matches at every position of another puzzle at once."""

    def __init__(self, grid: Grid, can_agree: Callable[[str, str], bool]) -> None:
        self.size, self.clues = Size.of(grid), clues_in(grid)
        self.tokens, self.can_agree = Counter(self.clues.values()), can_agree
        self.plane = cache(self._plane)

    def holds_most_of(self, other: Grid) -> bool:
        tokens = Counter(clues_in(other).values())
        if not self.clues or 2 * len(self.clues) <= tokens.total():
            return False
        agreeing = {a: tuple(b for b in self.tokens if self.can_agree(a, b)) for a in tokens}
        return any(self._matches(turned, agreeing) for turned in set(orientations(other, {}, {})))

    def _matches(self, other: Grid, agreeing: dict[str, tuple[str, ...]]) -> bool:
        size, clues = Size.of(other), clues_in(other)
        stride = self.size.cols + size.cols - 1
        length = stride * (self.size.rows + size.rows - 1)

        def count(wanted: Iterable[tuple[Cell, tuple[str, ...]]]) -> Iterable[int]:
            """For each position of `other`, how many of these cells lie on such a token."""
            total = sum(
                self.plane(tokens, stride)
                << LANE_BITS * ((size.rows - 1 - row) * stride + size.cols - 1 - col)
                for (row, col), tokens in wanted
            )
            return unpack(f"<{length}H", total.to_bytes(2 * length, "little"))

        held = count((cell, agreeing[token]) for cell, token in clues.items())
        if 2 * max(held) <= len(clues):
            return False
        any_clue = tuple(self.tokens)
        met = count((cell, any_clue) for cell in clues)
        equal = count((cell, (token,)) for cell, token in clues.items())
        within = count((cell, any_clue) for cell in product(*map(range, size)))
        pairs = sum(self.tokens[token] for token in clues.values())
        same_token = pairs / (len(clues) * len(self.clues))
        matches = set(zip(held, met, equal, within, self._rivals(size), strict=True))
        return any(
            (rivals == 1 and equal == len(clues))
            or ORIENTATIONS * rivals * _chance(size.area, len(clues), within, met)
            * min(1, comb(met, equal) * same_token**equal)
            < COINCIDENCE
            for held, met, equal, within, rivals in matches
            if 2 * held > len(clues)
        )

    def _rivals(self, size: Size) -> Iterator[int]:
        """For each position, how many others fit the two frames together at least as well."""
        down, across = (
            [
                abs(ours - theirs) + 1 + 2 * max(0, min(ours, theirs) - 1 - n, n + 1 - max(ours, theirs))
                for n in range(ours + theirs - 1)
            ]
            for ours, theirs in zip(self.size, size, strict=True)
        )
        return (rows * cols for rows in down for cols in across)

    def _plane(self, tokens: tuple[str, ...], stride: int) -> int:
        lanes = [0] * (stride * self.size.rows)
        for (row, col), token in self.clues.items():
            lanes[row * stride + col] = token in tokens
        return int.from_bytes(pack(f"<{len(lanes)}H", *lanes), "little")


@lru_cache(maxsize=4096)
def _chance(area: int, clues: int, scattered: int, met: int) -> float:
    """A bound on the chance that `met` of a puzzle's clues get one of some scattered at random."""
    ways = perm(area, met)
    return min(comb(clues, met) * perm(scattered, met), ways) / ways
