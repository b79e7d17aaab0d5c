"""What the techniques make of each quad of cells, worked out once and then looked up.

A quad's key packs the options of its four cells, and above them its number if it has one.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from puzzles.genres.shakashaka.lattice import SHIFTS
from puzzles.genres.shakashaka.options import ANYTHING
from puzzles.genres.shakashaka.points import misfits
from puzzles.genres.shakashaka.techniques.corners import inner_corner
from puzzles.genres.shakashaka.techniques.edges import blocked_side, pair_close
from puzzles.genres.shakashaka.techniques.finding import Around, Fact, Finding
from puzzles.genres.shakashaka.techniques.numbers import clue_full, clue_sat, clue_zero

T = TypeVar("T")

MAX_ENTRIES = 100_000
NUMBER_SHIFT = 24


class Table(dict[int, T]):
    """A bounded memo of `work_out`, which the solver's inner loop reads without a call."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        super().__init__()
        self.work_out = work_out

    def __missing__(self, key: int) -> T:
        if len(self) >= MAX_ENTRIES:
            self.clear()
        value = self[key] = self.work_out(key)
        return value


Bans = Table[tuple[Fact, ...]]


def number_tag(number: int) -> int:
    return (number + 1) << NUMBER_SHIFT


def unpack(key: int) -> tuple[int | None, Around]:
    tag = key >> NUMBER_SHIFT
    return tag - 1 if tag else None, [key >> shift & ANYTHING for shift in SHIFTS]


def _bans(at_point: Callable[[Around], list[int]]) -> Bans:
    def work_out(key: int) -> tuple[Fact, ...]:
        number, around = unpack(key)
        return _shared(*(at_point(around) if number is None else _at_number(number, around)))

    return Table(work_out)


@cache
def _shared(*banned: int) -> tuple[Fact, ...]:
    """Far fewer answers than keys exist, so the keys share them."""
    return tuple((place, options) for place, options in enumerate(banned) if options)


def _merge(around: Around, *findings: Iterable[Finding]) -> list[int]:
    banned = [0, 0, 0, 0]
    for found in findings:
        for place, options, _ in found:
            banned[place] |= options & around[place]
    return banned


def _at_number(number: int, beside: Around) -> list[int]:
    return _merge(beside, *(find(number, beside) for find in (clue_zero, clue_sat, clue_full)))


def _easy_at_point(around: Around) -> list[int]:
    return _merge(around, blocked_side(around), pair_close(around), inner_corner(around))


# `corner-close` and `diamond-propagate` are short cuts to what these reach anyway.
EASY = _bans(_easy_at_point)
MEDIUM = _bans(misfits)
