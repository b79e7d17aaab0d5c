"""Tapa's speed beside a SAT model, and the quality of its boards: `python -m benchmarks.tapa`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from statistics import mean, median

from benchmarks.timing import Figure, best_of, percentile, report, timed
from benchmarks.unseen import unseen
from puzzles.engine.analysis import ANALYSIS_BUDGET, analyse
from puzzles.engine.board import OPEN, Difficulty, Grid, Marks, Size, apply_changes, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.generation import generate
from puzzles.engine.hints import next_hint
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.engine.validation import blank_marks
from puzzles.genres.tapa import GENRE
from tests.corpus import CORPUS, read_corpus
from tests.genres.tapa.sat_model import sat_solutions

TEN = Size(10, 10)
RUNS = 3
BOARDS = 100
HINTED_BOARDS = 30


def prove(grid: Grid) -> list[Marks]:
    return GENRE.solutions(grid, 2, Budget(ANALYSIS_BUDGET))


def solve_and_grade(grid: Grid) -> None:
    with suppress(BudgetError):
        analyse(GENRE, grid)


def milliseconds(grids: list[Grid], *works: Callable[[Grid], object]) -> list[tuple[float, ...]]:
    """Take turns on each grid, so that a change in the machine's load falls on all alike."""
    times = [[1000 * best_of(RUNS, work, grid) for work in works] for grid in grids]
    return list(zip(*times, strict=True))


def solving(hard_board_ms: float) -> Iterator[Figure]:
    grids = [as_grid(record["grid"]) for record in read_corpus("tapa")]
    tens = [grid for grid in grids if Size.of(grid) == TEN]
    sat, proofs, graded = milliseconds(tens, sat_solutions, prove, solve_and_grade)
    yield Figure("SAT model, corpus 10×10, median", median(sat), " ms")
    yield Figure("Prove unique, repeated 10×10, median", median(proofs), " ms")
    yield Figure("  times as fast as SAT", median(sat) / median(proofs), at_least=8)
    yield Figure("SAT model, corpus 10×10, mean", mean(sat), " ms")
    yield Figure("Solve and grade, repeated 10×10, mean", mean(graded), " ms")
    yield Figure("  times as fast as SAT", mean(sat) / mean(graded), at_least=4)
    yield Figure("A hard 10×10, in median SAT solves", hard_board_ms / median(sat))
    slowest = max(timed(prove, grid)[0] for grid in grids)
    yield Figure("Prove unique, slowest in the corpus", slowest, " s", at_most=2)
    slowest = max(timed(analyse, GENRE, grid)[0] for grid in grids)
    yield Figure("Solve and grade, slowest in the corpus", slowest, " s", at_most=2)


def open_boards() -> Iterator[Figure]:
    empty = as_grid([OPEN * 50] * 50)
    dotted = as_grid(["1" if r % 2 == c % 3 == 0 else OPEN for c in range(50)] for r in range(50))
    yield Figure("Answer an empty 50×50", timed(solve_and_grade, empty)[0], " s")
    yield Figure("Answer or refuse a 50×50 of 1s", timed(solve_and_grade, dotted)[0], " s")


def boards(size: Size, difficulty: Difficulty, count: int) -> list[GradedPuzzle]:
    return [generate(GENRE, Recipe(size, difficulty), str(seed)) for seed in range(count)]


def quality(puzzles: list[GradedPuzzle]) -> Iterator[Figure]:
    clues = [[token for row in p.grid for token in row if token != OPEN] for p in puzzles]
    several = mean("," in clue for board in clues for clue in board)
    shaded = median("".join(puzzle.solution).count("#") for puzzle in puzzles)
    yield Figure("Clues, medium and hard 10×10, median", median(map(len, clues)), at_most=18)
    yield Figure("Clues with several numbers", 100 * several, "%", at_least=35)
    yield Figure("Shaded cells, median", shaded)
    gapless = mean(map(has_wall_everywhere, puzzles))
    yield Figure("Boards with wall in every 3×3 block", 100 * gapless, "%", at_least=100)


def has_wall_everywhere(puzzle: GradedPuzzle) -> bool:
    return all(
        any("#" in line[col : col + 3] for line in puzzle.solution[row : row + 3])
        for row in range(TEN.rows - 2)
        for col in range(TEN.cols - 2)
    )


def hinting() -> Iterator[Figure]:
    times, chains = [], []
    for puzzle in boards(Size(12, 12), Difficulty.HARD, HINTED_BOARDS):
        marks = blank_marks(GENRE, puzzle.grid)
        while True:
            seconds, hint = timed(
                next_hint, GENRE, puzzle.grid, puzzle.solution, marks, None, None, Difficulty.HARD
            )
            if hint is None:
                break
            times.append(1000 * seconds)
            chains += [len(chain.steps) for chain in hint.chains if hint.pattern is None]
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])
    yield Figure("Hint on a hard 12×12, 99th percentile", percentile(times, 99), " ms", at_most=50)
    yield Figure("Hint on a hard 12×12, slowest", max(times), " ms")
    yield Figure("Steps in a bare what-if, median", median(chains))
    yield Figure("Steps in a bare what-if, most", max(chains))


def main() -> int:
    seconds, hard = timed(boards, TEN, Difficulty.HARD, BOARDS)
    hard_board_ms = 1000 * seconds / BOARDS
    figures = [
        *(unseen(GENRE) if CORPUS.is_dir() else ()),
        Figure("Generate a hard 10×10, mean", hard_board_ms, " ms", at_most=60),
        *quality(hard + boards(TEN, Difficulty.MEDIUM, BOARDS)),
        *hinting(),
        *open_boards(),
    ]
    if CORPUS.is_dir():
        figures += solving(hard_board_ms)
    else:
        print("There is no corpus, so solving is not compared with the SAT model.")
    return 0 if report("Tapa", figures) else 1


if __name__ == "__main__":
    sys.exit(main())
