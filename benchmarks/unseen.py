"""The engines on 10×10 boards that they have not seen: each board once, in a new process.

It uses only what the first release offered, so `python -m benchmarks unseen` measures that
release in just the same way.
"""

import json
import sys
from collections.abc import Iterator
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.timing import Figure, report
from puzzles.engine.board import Grid, Size, as_grid
from puzzles.engine.genre import Genre
from puzzles.formats.entries import Entry
from puzzles.formats.reader import read_puzzles
from puzzles.genres import all_genres
from tests.corpus import CORPUS, read_corpus
from tests.support.processes import environment, run

# A script, so that nothing of the engine is imported before the clock starts.
CHILD = """
import json, sys
from time import process_time

name, task, grids = json.load(sys.stdin)
grids = [tuple(map(tuple, grid)) for grid in grids]
clock = [process_time()]

from puzzles.engine.analysis import ANALYSIS_BUDGET, analyse
from puzzles.engine.budget import Budget
from puzzles.genres import get_genre

genre = get_genre(name)
clock.append(process_time())
for grid in grids:
    if task == "prove":
        found = genre.solutions(grid, 2, Budget(ANALYSIS_BUDGET))
    else:
        found = analyse(genre, grid).solutions
    clock.append(process_time())
    assert len(found) == 1
print(json.dumps([1000 * (after - before) for before, after in zip(clock, clock[1:])]))
"""

STUBBORN = {"tapa": "tapa/10/10/ga8ha8ha8zibmhafh6zjbmhaehalzia8ha8ha8g"}
"""A board that rests on the wall's connection, and is not in the corpus."""

SLOWEST_PROOF_RATIO = {"tapa": 1 / 5}
GRADING_RATIO = {"tapa": 1 / 2.5, "shakashaka": 1 / 1.6}


class Milliseconds(NamedTuple):
    start: float
    """Importing the engine and the genre, with any tables that they build then."""
    boards: list[float]


def in_new_process(genre: Genre, task: str, grids: list[Grid]) -> Milliseconds:
    work = json.dumps([genre.name, task, grids])
    output = run(sys.executable, "-c", CHILD, env=environment(), input=work).stdout
    start, *boards = json.loads(output)
    return Milliseconds(start, boards)


def unseen(genre: Genre) -> Iterator[Figure]:
    corpus = (as_grid(entry["grid"]) for entry in read_corpus(genre.name))
    tens = [grid for grid in corpus if Size.of(grid) == (10, 10)]
    proofs = in_new_process(genre, "prove", tens).boards
    start, graded = in_new_process(genre, "grade", tens)
    slowest, mean = SLOWEST_PROOF_RATIO.get(genre.name), GRADING_RATIO.get(genre.name)
    yield Figure("Unseen 10×10: prove unique, median", median(proofs), " ms")
    yield Figure("  mean", fmean(proofs), " ms")
    yield Figure("  slowest", max(proofs), " ms", ratio_at_most=slowest)
    if link := STUBBORN.get(genre.name):
        grids = [entry.grid for entry in read_puzzles(link) if isinstance(entry, Entry)]
        [proof] = in_new_process(genre, "prove", grids).boards
        yield Figure("  a stubborn board", proof, " ms", ratio_at_most=slowest)
    yield Figure("Unseen 10×10: solve and grade, mean", fmean(graded), " ms", ratio_at_most=mean)
    yield Figure("  slowest", max(graded), " ms")
    yield Figure("  with its share of the import", (start + sum(graded)) / len(graded), " ms")
    yield Figure("Import, once for each process", start, " ms")


def main() -> bool:
    if not CORPUS.is_dir():
        print("The corpus is absent, so unseen boards are not measured.")
        return True
    met = [report(genre.title, list(unseen(genre))) for genre in all_genres()]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
