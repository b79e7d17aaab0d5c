"""What a genre adds, as its `analyst`, so that its puzzles can be written in the studio."""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Protocol

from puzzles.engine.board import OPEN, Cell, Difficulty, Grid, Marks, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import UnknownGenreError
from puzzles.engine.genre import Genre

Orbits = Collection[tuple[Cell, ...]]
"""Groups of cells that a symmetry binds together."""


class Analyst(Protocol):
    """The grids that it is given are drafts, with any number of solutions."""

    erased: str
    """The token that is left when a clue goes. The change must lose no solution."""

    reserved: str
    """The mark that keeps a cell free for a new clue."""

    def variants(self, grid: Grid, budget: Budget) -> Iterator[Marks]:
        """Yield distinct solutions, until every cell that can differ between two has done so."""

    def deduced(self, grid: Grid, grade: Difficulty, budget: Budget) -> Marks | None:
        """Every mark that a grade's techniques find, or None if they meet a contradiction."""

    def can_hold(self, grid: Grid, clues: Collection[Cell], budget: Budget) -> bool:
        """Whether these clues have a solution, if the other clues' cells may be anything."""

    def fill(
        self, grid: Grid, marks: Marks, orbits: Orbits, rng: Random, budget: Budget
    ) -> Marks | None:
        """Complete `marks` at random, with a dot in each empty cell, or return None if none can.

        Where a new clue changes the board's shape, the result may have one in `orbits`, each
        taken whole.
        """

    def clues_of(self, marks: Marks) -> Mapping[Cell, str]:
        """The fullest clue for each cell of a filled board that can have one."""

    def can_agree(self, one: str, other: str) -> bool:
        """Whether two clues could both be true of one cell."""


def has_analyst(genre: Genre) -> bool:
    return hasattr(genre, "analyst")


def analyst_of(genre: Genre) -> Analyst:
    analyst: Analyst | None = getattr(genre, "analyst", None)
    if analyst is None:
        raise UnknownGenreError(f"the studio cannot analyse {genre.title}")
    return analyst


def clues_in(grid: Grid) -> dict[Cell, str]:
    return {
        (row, col): token
        for row, tokens in enumerate(grid)
        for col, token in enumerate(tokens)
        if token != OPEN
    }


def with_tokens(grid: Grid, tokens: Mapping[Cell, str]) -> Grid:
    rows = [list(row) for row in grid]
    for (row, col), token in tokens.items():
        rows[row][col] = token
    return as_grid(rows)
