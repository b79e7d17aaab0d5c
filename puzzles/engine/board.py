"""The notation for grids and marks. Stored puzzles and the API use it unchanged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from puzzles.engine.errors import GridError

Cell = tuple[int, int]
"""Row and column, from 0."""

Grid = tuple[tuple[str, ...], ...]
"""Rows of tokens: OPEN, or one of the genre's clues."""

Marks = tuple[str, ...]
"""A string for each row, with one character for each cell."""

Change = tuple[int, int, str]
"""A row, a column and the mark to put there."""

OPEN = "."
BLANK = "."
DOT = "o"

MIN_SIDE = 2
MAX_SIDE = 50


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {difficulty: rank for rank, difficulty in enumerate(Difficulty)}

GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)
"""The difficulties that techniques reach, and so the ones that can be generated."""


class Size(NamedTuple):
    rows: int
    cols: int

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"\s*([0-9]{1,6})\s*[xX×]\s*([0-9]{1,6})\s*", text)
        if match is None:
            raise GridError(f"{text!r} is not a size: write ROWSxCOLS, such as 7x7")
        return cls(int(match[1]), int(match[2]))

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]]) -> Self:
        return cls(len(rows), len(rows[0]))

    @property
    def area(self) -> int:
        return self.rows * self.cols

    @property
    def label(self) -> str:
        """The size as people read it."""
        return f"{self.rows}×{self.cols}"

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"


def as_grid(rows: Iterable[Iterable[str]]) -> Grid:
    return tuple(tuple(row) for row in rows)


def open_cells(grid: Grid) -> Iterator[Cell]:
    """The cells that a player can mark, in reading order."""
    for row, tokens in enumerate(grid):
        for col, token in enumerate(tokens):
            if token == OPEN:
                yield row, col


def cell_name(cell: Cell) -> str:
    """A cell as people count, from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def apply_changes(marks: Sequence[str], changes: Iterable[Change]) -> Marks:
    rows = list(marks)
    for row, col, mark in changes:
        rows[row] = rows[row][:col] + mark + rows[row][col + 1 :]
    return tuple(rows)


def changes_between(before: Sequence[str], after: Sequence[str]) -> list[Change]:
    return [
        (row, col, mark)
        for row, marks in enumerate(after)
        for col, mark in enumerate(marks)
        if mark != before[row][col]
    ]
