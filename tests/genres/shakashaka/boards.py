"""Boards that several test modules share."""

from functools import cache
from random import Random

from puzzles.engine.board import BLANK, OPEN, Size, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe
from puzzles.genres.shakashaka import GENRE
from puzzles.genres.shakashaka.generator.layout import Painter, Picture
from puzzles.genres.shakashaka.state.lattice import lattice_of


def plenty():
    return Budget(10**8)


def grid_under(marks):
    """The board with no numbers that some marks could lie on."""
    return as_grid(("#" if mark == "#" else OPEN for mark in row) for row in marks)


@cache
def generated(size, difficulty, seed="test"):
    return generate(GENRE, Recipe(size, difficulty), seed)


def picture_of(solution):
    lattice = lattice_of(Size.of(solution))
    return Picture(lattice, lattice.read([row.replace(BLANK, "o") for row in solution]))


def loose_board(seed):
    """A random picture and a board that shows only some of its numbers, so seldom unique."""
    rng = Random(seed)
    lattice = lattice_of(Size(rng.randint(4, 7), rng.randint(4, 7)))
    picture = Painter(lattice, rng, plenty()).paint()
    numbers = {cell: number for cell, number in picture.numbers.items() if rng.random() < 0.6}
    return picture, picture.grid(numbers)


def every_step(hint):
    return [hint, *hint.steps, *(step for chain in hint.chains for step in chain.steps)]
