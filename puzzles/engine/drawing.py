"""What a hint draws over the board. The shapes are the same for every genre."""

from dataclasses import dataclass
from enum import StrEnum

from puzzles.engine.board import Cell, Change

Point = tuple[float, float]
"""Down and across, in cells. (0, 0) is the board's top-left corner, and (0.5, 0.5) a centre."""


class Role(StrEnum):
    SHOWN = "shown"
    """What is so, or must come to be."""
    FAILS = "fails"
    """What would break a rule."""


@dataclass(frozen=True, slots=True)
class Ghost:
    """A mark that is not on the board: one that follows, or one that is struck out."""

    cell: Cell
    mark: str
    role: Role = Role.SHOWN


@dataclass(frozen=True, slots=True)
class Area:
    """A polygon, such as a diamond, an L of white or a 2×2 block."""

    points: tuple[Point, ...]
    role: Role = Role.SHOWN


@dataclass(frozen=True, slots=True)
class Arrow:
    """A line with its head at the last point, such as the wall's way out."""

    points: tuple[Point, ...]
    role: Role = Role.SHOWN


@dataclass(frozen=True, slots=True)
class Case:
    """One way to fill some cells, shown small beside the board. It fails if it has a `clash`.

    A clash with the frame is the cell just outside the board. Any `areas` are drawn in place of
    the clash.
    """

    marks: tuple[Change, ...]
    clash: tuple[Cell, ...] = ()
    areas: tuple[Area, ...] = ()


@dataclass(frozen=True, slots=True)
class Drawing:
    """Each of the `cases` is pictured on the smallest part of the board that holds them all."""

    ghosts: tuple[Ghost, ...] = ()
    areas: tuple[Area, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    cases: tuple[Case, ...] = ()
