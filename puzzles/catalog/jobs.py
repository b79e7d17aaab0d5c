"""CPU-bound work for `process_pool.run`. It imports no models, which the child cannot load."""

import time
from typing import NamedTuple

from puzzles.engine.analysis import Analysis, analyse
from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.generation import generate
from puzzles.engine.hints import patterns_shown, solve_path, techniques_shown
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres import get_genre
from shakaserver.lib.process_pool import checkpoint

# A huge or expert board could take minutes, so it lists only what the start of its path shows.
PATH_SECONDS = 3.0


class Shown(NamedTuple):
    """What a player meets who follows a puzzle's hints from a blank board."""

    techniques: tuple[str, ...]
    patterns: tuple[str, ...]


class StoppableBudget(Budget):
    def spend(self, units: int = 1) -> None:
        checkpoint()
        super().spend(units)


def generate_timed(genre: str, recipe: Recipe, seed: str) -> tuple[GradedPuzzle, float]:
    start = time.thread_time()
    puzzle = generate(get_genre(genre), recipe, seed, budget_class=StoppableBudget)
    return puzzle, time.thread_time() - start


def analyse_grid(genre: str, grid: Grid) -> Analysis:
    return analyse(get_genre(genre), grid)


def walk_hints(name: str, grid: Grid, solution: Marks, grade: Difficulty) -> Shown:
    genre, hints = get_genre(name), []
    deadline = time.thread_time() + PATH_SECONDS
    for hint in solve_path(genre, grid, solution, grade):
        checkpoint()
        hints.append(hint)
        if time.thread_time() >= deadline:
            break
    return Shown(techniques_shown(genre, hints), patterns_shown(genre, hints))
