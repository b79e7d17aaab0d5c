"""The point rule: which four cells may meet at a lattice point.

A cell's place at a point is 0 to 3, clockwise from the top left.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from puzzles.genres.shakashaka.state.options import ANYTHING, SPLIT, TURNS, WHITE

PLACES = range(4)

WHITE_AT = tuple(WHITE | TURNS[place] for place in PLACES)
"""For each place, the options that leave the cell's whole corner at the point white."""


class End(NamedTuple):
    """One end of the slanted edge of `triangle`, which lies at `place`.

    There the edge either turns, with `turn` in the cell `beside` its white side, or runs on,
    with that cell white and the same triangle in the cell `beyond` the point.
    """

    place: int
    triangle: int
    beside: int
    turn: int
    beyond: int

    def can_turn(self, around: Sequence[int]) -> bool:
        return bool(around[self.beside] & self.turn)

    def can_run_on(self, around: Sequence[int]) -> bool:
        return bool(around[self.beside] & WHITE and around[self.beyond] & self.triangle)


ENDS = tuple(
    End(place, TURNS[(place + way) % 4], (place - way) % 4, TURNS[place - 2], (place + 2) % 4)
    for place in PLACES
    for way in (1, -1)
)


def is_legal(around: Sequence[int]) -> bool:
    """Whether every white angle between four decided cells is 90°, 180° or the full circle.

    An angle that starts on a slanted edge is right when the edge turns or runs on. Any other is
    made of whole corners, and is wrong only when there are three of them.
    """
    ends = (end for end in ENDS if around[end.place] == end.triangle)
    white_corners = sum(bool(around[place] & WHITE_AT[place]) for place in PLACES)
    return white_corners != 3 and all(e.can_turn(around) or e.can_run_on(around) for e in ends)


_LEGAL = [around for around in product(SPLIT[ANYTHING], repeat=4) if is_legal(around)]

# For each place and mask, the legal meetings that the mask allows, with a bit for each.
_ALLOWED = [
    [
        sum(1 << bit for bit, around in enumerate(_LEGAL) if around[place] & mask)
        for mask in range(ANYTHING + 1)
    ]
    for place in PLACES
]


def misfits(around: Sequence[int]) -> list[int]:
    """For each place, the options that are part of no legal meeting."""
    a, b, c, d = around
    return [
        a & ~_fitting(0, b, c, d),
        b & ~_fitting(1, c, d, a),
        c & ~_fitting(2, d, a, b),
        d & ~_fitting(3, a, b, c),
    ]


@lru_cache(maxsize=100_000)
def _fitting(place: int, first: int, second: int, third: int) -> int:
    """The options at a place that suit the other three cells, given clockwise from it."""
    legal = _ALLOWED[place - 3][first] & _ALLOWED[place - 2][second] & _ALLOWED[place - 1][third]
    return sum([option for option in SPLIT[ANYTHING] if _ALLOWED[place][option] & legal])
