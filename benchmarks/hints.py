"""How long each genre's hints take to read and to find, on the corpus of published puzzles."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import fields
from statistics import fmean

from benchmarks.timing import Figure, percentile, report, timed
from puzzles.engine.analysis import analyse
from puzzles.engine.board import GRADES, Grid, Size, apply_changes, as_grid
from puzzles.engine.genre import Genre
from puzzles.engine.hints import next_hint, solve_path
from puzzles.engine.reasoning import GradedPuzzle, Hint
from puzzles.engine.validation import blank_marks
from puzzles.genres import all_genres
from tests.corpus import CORPUS, read_corpus
from tests.support.processes import environment, run


def published(genre: Genre, side: int) -> list[Grid]:
    grids = (as_grid(entry["grid"]) for entry in read_corpus(genre.name))
    return [grid for grid in grids if Size.of(grid) == (side, side)]


def tens(genre: Genre) -> list[GradedPuzzle]:
    """The published 10×10 puzzles that are not expert."""
    puzzles = (analyse(genre, grid).puzzle for grid in published(genre, 10))
    return [puzzle for puzzle in puzzles if puzzle and puzzle.grading.difficulty in GRADES]


def reading(genre: Genre) -> Iterator[Figure]:
    paths = [list(solve_path(genre, puzzle.grid, puzzle.solution)) for puzzle in tens(genre)]
    hints = [hint for path in paths for hint in path]
    steps = [len(hint.walkthrough) for hint in hints]
    yield Figure("Steps in a walkthrough, 99th percentile", percentile(steps, 99), at_most=4)
    yield Figure("  mean", fmean(steps))
    yield Figure("  most", max(steps))
    texts = ([hint.text, *(slide.text for slide in hint.walkthrough)] for hint in hints)
    vague = sum(any("fits no rectangle" in text for text in told) for told in texts)
    yield Figure("Hints that say “fits no rectangle”", vague, at_most=0)
    bare = sum(hint.pattern is None for hint in hints) / len(paths)
    yield Figure("Bare suppositions for each board", bare, at_most=1.6)


def timing(genre: Genre) -> Iterator[Figure]:
    """Uses only what the first release offered, so that it can be run on that engine too."""
    seconds = [each for puzzle in tens(genre) for each in hint_times(genre, puzzle)]
    yield Figure("A hint, 99th percentile", percentile(seconds, 99) * 1000, " ms", ratio_at_most=3)
    yield Figure("  mean", fmean(seconds) * 1000, " ms")
    for grid in published(genre, 30):
        whole = solve_seconds(genre, grid)
        yield Figure("solve --steps on a 30×30", whole, " s", ratio_at_most=1 / 5)


def solve_seconds(genre: Genre, grid: Grid) -> float:
    """The CPU time of the whole command, in a new process."""
    puzzle = json.dumps({"genre": genre.name, "grid": grid})
    before = os.times()
    run(sys.executable, "manage.py", "solve", "-", "--steps", env=environment(), input=puzzle)
    after = os.times()
    return (after.children_user - before.children_user) + (
        after.children_system - before.children_system
    )


def hint_times(genre: Genre, puzzle: GradedPuzzle) -> Iterator[float]:
    marks = blank_marks(genre, puzzle.grid)
    while True:
        seconds, hint = timed(next_hint, genre, puzzle.grid, puzzle.solution, marks)
        if hint is None:
            return
        yield seconds
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])


def main() -> bool:
    if not CORPUS.is_dir():
        print("The corpus is absent, so hints are not measured.")
        return True
    # The first release's hints have no walkthrough to read.
    is_readable = any(field.name == "walkthrough" for field in fields(Hint))
    parts = (timing, reading) if is_readable else (timing,)
    met = [report(f"{g.title} hints", [f for part in parts for f in part(g)]) for g in all_genres()]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
