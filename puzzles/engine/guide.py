"""What a genre teaches and offers: its rules in words, its techniques, its sizes and levels."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzles.engine.board import GRADES, Difficulty, Grid, Marks, Size
from puzzles.engine.reasoning import Hint


@dataclass(frozen=True, slots=True)
class Technique:
    name: str
    grade: Difficulty
    title: str
    summary: str


@dataclass(frozen=True, slots=True)
class Pattern:
    """A shape that people spot at a glance. A basic technique is a pattern of the same name.

    `grade` is the lowest at which a hint shows it, and `nudge` says what to look for.
    """

    name: str
    grade: Difficulty
    title: str
    summary: str
    nudge: str


@dataclass(frozen=True, slots=True)
class Illustration:
    """A small position, and one technique's deduction on it.

    Where the technique only rules marks out, it is among the hint's steps.
    """

    grid: Grid
    marks: Marks
    hint: Hint


@dataclass(frozen=True, slots=True)
class Guide:
    """The words of a genre's how-to-play page, a tiny board to try and a handsome one to show."""

    tagline: str
    origin: str
    rules: tuple[str, ...]
    tips: tuple[str, ...]
    first_board: Grid
    first_solution: Marks
    cover_board: Grid
    cover_solution: Marks


class Kind(NamedTuple):
    """A size and a difficulty. Each kind that a genre offers has a pool."""

    size: Size
    difficulty: Difficulty


@dataclass(frozen=True, slots=True)
class Level:
    """A rung of the ladder. It serves puzzles whose solve path uses `technique`, if it has one."""

    number: int
    kind: Kind
    technique: str | None = None
    title: str = ""


@dataclass(frozen=True, slots=True)
class Lineup:
    """The boards that a new site keeps in stock for a genre, with only a few of `big_sizes`."""

    sizes: tuple[Size, ...]
    daily: Kind
    levels: tuple[Level, ...]
    hint_allowance: int | None
    big_sizes: tuple[Size, ...] = ()

    def nearest(self, kind: Kind) -> Kind:
        """This kind, with the daily's size or difficulty in place of one that has no pool."""
        return Kind(
            kind.size if kind.size in self.sizes else self.daily.size,
            kind.difficulty if kind.difficulty in GRADES else self.daily.difficulty,
        )
