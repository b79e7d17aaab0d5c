"""CPU-bound work for `offload.run`. It imports no Django, so the child process stays small."""

import time

from puzzles.engine.analysis import Analysis, analyse
from puzzles.engine.board import Grid
from puzzles.engine.generation import generate
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres import get_genre


def generate_timed(genre: str, recipe: Recipe, seed: str) -> tuple[GradedPuzzle, float]:
    start = time.thread_time()
    puzzle = generate(get_genre(genre), recipe, seed)
    return puzzle, time.thread_time() - start


def analyse_grid(genre: str, grid: Grid) -> Analysis:
    return analyse(get_genre(genre), grid)
