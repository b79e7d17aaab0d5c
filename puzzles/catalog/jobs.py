"""CPU-bound work for `process_pool.run`. It imports no models, which the child cannot load."""

import time
from dataclasses import replace

from puzzles.engine.analysis import Analysis, analyse
from puzzles.engine.board import Grid, Size
from puzzles.engine.generation import generate
from puzzles.engine.guide import Kind
from puzzles.engine.hints import solve_path, techniques_shown
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres import get_genre


def generate_timed(genre: str, recipe: Recipe, seed: str) -> tuple[GradedPuzzle, float]:
    start = time.thread_time()
    puzzle = generate(get_genre(genre), recipe, seed)
    return puzzle, time.thread_time() - start


def analyse_grid(name: str, grid: Grid) -> Analysis:
    """A puzzle that fits a pool may be served to teach a technique, so its list must be exact."""
    genre = get_genre(name)
    analysis = analyse(genre, grid)
    if (puzzle := analysis.puzzle) is None:
        return analysis
    kind = Kind(Size.of(grid), puzzle.grading.difficulty)
    if genre.lineup.nearest(kind) != kind:
        return analysis
    shown = techniques_shown(genre, solve_path(genre, grid, puzzle.solution))
    grading = replace(puzzle.grading, techniques=shown)
    return replace(analysis, puzzle=replace(puzzle, grading=grading))
