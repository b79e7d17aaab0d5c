"""Boards for the Tapa tests: drawn in text, generated, or with random clues."""

from functools import cache
from itertools import product

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import OPEN, Size, apply_changes, as_grid, open_cells
from puzzles.engine.budget import Budget
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe
from puzzles.engine.validation import blank_marks
from puzzles.genres.tapa import GENRE


def drawn(picture):
    """The grid and marks of rows such as "3 # / o .", where a slash ends a row."""
    rows = [row.split() for row in picture.split("/")]
    grid = as_grid((OPEN if token in "#o" else token for token in row) for row in rows)
    return grid, tuple("".join(t if t in "#o" else "." for t in row) for row in rows)


def budget():
    return Budget(ANALYSIS_BUDGET)


@cache
def made(size, difficulty, seed=0):
    return generate(GENRE, Recipe(Size(*size), difficulty), str(seed))


def clue_cells(grid):
    return [(r, c) for r, row in enumerate(grid) for c, token in enumerate(row) if token != OPEN]


def with_token(grid, cell, token):
    rows = [list(row) for row in grid]
    rows[cell[0]][cell[1]] = token
    return as_grid(rows)


def right_mark(solution, cell):
    return solution[cell[0]][cell[1]].replace(".", "o")


def part_solved(grid, solution, rng):
    share = rng.random()
    cells = [cell for cell in open_cells(grid) if rng.random() < share]
    return apply_changes(blank_marks(GENRE, grid), [(*c, right_mark(solution, c)) for c in cells])


def accepted_by_the_checker(grid):
    """Try every way to shade the board."""
    cells, blank = list(open_cells(grid)), blank_marks(GENRE, grid)
    boards = (
        apply_changes(blank, [(*cell, mark) for cell, mark in zip(cells, marks, strict=True)])
        for marks in product(".#", repeat=len(cells))
    )
    return {marks for marks in boards if not GENRE.check(grid, marks)}
