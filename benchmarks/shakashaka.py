"""Shakashaka's speed, board quality and memory, beside their targets.

The baseline is the tests' SAT model, timed on the same boards in the same run. Solving needs the
corpus of published puzzles beside the checkout.
"""

import resource
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from statistics import fmean, median

from benchmarks.timing import Figure, best_of, percentile, report, timed
from benchmarks.unseen import unseen
from puzzles.engine.analysis import ANALYSIS_BUDGET, analyse
from puzzles.engine.board import GRADES, OPEN, Difficulty, Grid, Size, apply_changes, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.generation import generate
from puzzles.engine.hints import next_hint
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.engine.validation import blank_marks
from puzzles.genres.shakashaka import GENRE
from tests.corpus import CORPUS, read_corpus
from tests.genres.shakashaka.boards import picture_of
from tests.genres.shakashaka.sat_model import sat_solutions

TEN = Size(10, 10)
BOARDS = 50
MEMORY_BOARDS = 5_000


def prove(grid: Grid) -> None:
    assert len(GENRE.solutions(grid, 2, Budget(ANALYSIS_BUDGET))) == 1


def solving(corpus: Sequence[Grid]) -> Iterator[Figure]:
    """Each board is timed every way in turn, so that a change of load falls on all alike."""
    tens = [grid for grid in corpus if Size.of(grid) == TEN]
    sat, proof, graded = zip(
        *(
            (best_of(2, sat_solutions, g), best_of(2, prove, g), best_of(2, analyse, GENRE, g))
            for g in tens
        ),
        strict=True,
    )
    yield Figure("10×10: SAT model, median", median(sat) * 1000, " ms")
    yield Figure("Repeated 10×10: prove unique, median", median(proof) * 1000, " ms")
    yield Figure("  speed beside SAT", median(sat) / median(proof), "×", at_least=10)
    yield Figure("Repeated 10×10: solve and grade, mean", fmean(graded) * 1000, " ms")
    yield Figure("  speed beside SAT", fmean(sat) / fmean(graded), "×", at_least=6)

    large = [grid for grid in corpus if min(Size.of(grid)) >= 17]
    sat, proof = zip(
        *((best_of(2, sat_solutions, g), best_of(2, prove, g)) for g in large), strict=True
    )
    yield Figure("17×17 and larger: prove unique, median", median(proof) * 1000, " ms")
    yield Figure("  speed beside SAT", median(sat) / median(proof), "×", at_least=5)
    yield Figure("  slowest", max(proof), " s", at_most=2)
    slowest = max(timed(analyse, GENRE, grid)[0] for grid in large)
    yield Figure("  slowest with grading", slowest, " s")


def generating() -> Iterator[Figure]:
    seeds = [f"benchmark-{number}" for number in range(BOARDS)]
    medium = [generate(GENRE, Recipe(TEN, Difficulty.MEDIUM), seed) for seed in seeds]
    times, hard, sat = [], [], []
    for seed in seeds:
        seconds, puzzle = timed(generate, GENRE, Recipe(TEN, Difficulty.HARD), seed)
        times.append(seconds)
        hard.append(puzzle)
        sat.append(timed(sat_solutions, puzzle.grid)[0])
    yield Figure("Generate a hard 10×10, mean", fmean(times), " s", at_most=0.25)
    yield Figure("  in SAT solves of the same boards", fmean(times) / fmean(sat))

    hints = [seconds for puzzle in hard for seconds in hint_times(puzzle)]
    yield Figure("Hint on a hard 10×10, median", median(hints) * 1000, " ms")
    yield Figure("  99th percentile", percentile(hints, 99) * 1000, " ms", at_most=50)

    pictures = [picture_of(puzzle.solution) for puzzle in medium + hard]
    black = median(len(picture.black_cells) for picture in pictures)
    large = sum(p.large_count for p in pictures) / sum(len(p.tilted) for p in pictures)
    yield Figure("Medium and hard 10×10: black cells, median", black, at_most=16)
    yield Figure("  numbers, median", median(count_numbers(p.grid) for p in medium + hard))
    yield Figure("  triangles, median", median(len(picture.triangles) for picture in pictures))
    yield Figure("  tilted rectangles larger than 2×2", large * 100, "%", at_least=40)


def hint_times(puzzle: GradedPuzzle) -> Iterator[float]:
    marks = blank_marks(GENRE, puzzle.grid)
    while True:
        seconds, hint = timed(next_hint, GENRE, puzzle.grid, puzzle.solution, marks)
        if hint is None:
            return
        yield seconds
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])


def count_numbers(grid: Grid) -> int:
    return sum(token.isdigit() for row in grid for token in row)


def memory() -> Figure:
    """Generate for every pool in turn, as a worker does."""
    pools = cycle(product(GENRE.lineup.sizes, GRADES))
    for number, (size, difficulty) in enumerate(islice(pools, MEMORY_BOARDS)):
        generate(GENRE, Recipe(size, difficulty), f"memory-{number}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return Figure(f"Peak memory after {MEMORY_BOARDS:,} puzzles", megabytes, " MB", at_most=200)


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true", help="measure memory alone (minutes)")
    if parser.parse_args().memory:
        return report(GENRE.title, [memory()])
    figures: list[Figure] = []
    if CORPUS.is_dir():
        figures += unseen(GENRE)
        figures += solving([as_grid(entry["grid"]) for entry in read_corpus(GENRE.name)])
    else:
        print("The corpus is absent, so solving is not measured.")
    figures += generating()
    seconds, _ = timed(analyse, GENRE, as_grid([OPEN * 50] * 50))
    return report(GENRE.title, [*figures, Figure("Answer for an empty 50×50", seconds, " s")])


if __name__ == "__main__":
    sys.exit(not main())
