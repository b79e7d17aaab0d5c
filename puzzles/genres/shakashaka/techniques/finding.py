from collections.abc import Sequence
from typing import NamedTuple

from puzzles.genres.shakashaka.options import ANYTHING

Around = Sequence[int]
"""The options of the four cells round a point or beside a number."""

Fact = tuple[int, int]
"""A cell, and options that it is known not to hold."""


class Finding(NamedTuple):
    """`cell` holds none of the `banned` options, because of `facts`.

    A technique that looks at four cells alone calls them 0 to 3.
    """

    cell: int
    banned: int
    facts: tuple[Fact, ...] = ()


def all_but(options: int) -> int:
    return ANYTHING & ~options


def holds(cell: int, options: int) -> Fact:
    return cell, all_but(options)
