"""The point rule: which four cells may meet at a lattice point.

A cell's place at a point is 0 to 3, clockwise from the top left.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from puzzles.genres.shakashaka.state.lattice import SHIFTS, pack, unpack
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
    white_corners = sum(bool(around[place] & WHITE_AT[place]) for place in PLACES)
    return white_corners != 3 and edges_go_on(around)


def edges_go_on(around: Sequence[int]) -> bool:
    """Whether each slanted edge among four decided cells turns or runs on."""
    ends = (end for end in ENDS if around[end.place] == end.triangle)
    return all(end.can_turn(around) or end.can_run_on(around) for end in ends)


_LEGAL = [around for around in product(SPLIT[ANYTHING], repeat=4) if is_legal(around)]

# For each bit of a key, the legal meetings that have that option there, with a bit for each.
_MEETINGS = {
    option << shift: sum(1 << bit for bit, around in enumerate(_LEGAL) if around[place] == option)
    for place, shift in enumerate(SHIFTS)
    for option in SPLIT[ANYTHING]
}

# For each place and mask, the legal meetings that the mask allows.
_ALLOWED = [
    [sum(_MEETINGS[option << shift] for option in options) for options in SPLIT] for shift in SHIFTS
]


def misfits_at(key: int) -> int:
    """The options in a point's key that are part of no legal meeting."""
    a, b, c, d = unpack(key)
    legal = _ALLOWED[0][a] & _ALLOWED[1][b] & _ALLOWED[2][c] & _ALLOWED[3][d]
    return key & sum([option for option, meetings in _MEETINGS.items() if not meetings & legal])


def misfits(around: Sequence[int]) -> Sequence[int]:
    """The same for each place."""
    return unpack(misfits_at(pack(around)))


def fits(around: Sequence[int]) -> bool:
    """Whether the four cells' options allow any legal meeting."""
    a, b, c, d = around
    return bool(_ALLOWED[0][a] & _ALLOWED[1][b] & _ALLOWED[2][c] & _ALLOWED[3][d])
