"""How like published boards the composed ones are, and what they cost, beside the targets.

Seeds are fresh on every run, so that no generator can be tuned to them. The AUC needs the corpus
of published puzzles beside the checkout, and moves by about 0.04 from one set of seeds to another.
"""

import resource
import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean

from benchmarks.timing import Figure, percentile, report, timed
from puzzles.engine.board import Difficulty, Size, as_grid
from puzzles.engine.generation import generate
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Recipe, Style
from puzzles.genres import get_genre

TEN, TWENTY = Size(10, 10), Size(20, 20)
AUC_TARGETS = {"shakashaka": 0.72, "tapa": 0.75}
BOARDS_PER_GRADE = 30
# For each size: how many hard boards are timed, and the most plain boards that one may cost.
COSTS = {TEN: (30, 60), TWENTY: (8, 600)}
PLAIN_BOARDS = 60
MOST_MEGABYTES = 300


def likeness(genre: Genre, style: Style, seed: str, spread: bool) -> Iterator[Figure]:
    # These are imported late, so that they are no part of the process whose memory is measured.
    from benchmarks.composed_features import auc, features
    from tests.corpus import CORPUS, read_corpus

    if not CORPUS.is_dir():
        print("The corpus is absent, so the AUC is not measured.")
        return
    published = [
        features(genre.name, as_grid(record["grid"]), tuple(record["solution"]))
        for record in read_corpus(genre.name)
        if Size.of(record["grid"]) == TEN
    ]
    puzzles = [
        generate(genre, Recipe(TEN, grade, style=style), f"{seed}-{grade}-{number}")
        for grade in (Difficulty.MEDIUM, Difficulty.HARD)
        for number in range(BOARDS_PER_GRADE)
    ]
    ours = [features(genre.name, puzzle.grid, puzzle.solution) for puzzle in puzzles]
    if spread:
        print(f"{'Percentiles 10, 50 and 90':26}{'published':20}{style}")
        for name in ours[0]:
            print(f"{name:26}{_spread(published, name):20}{_spread(ours, name)}")
    yield Figure(
        f"AUC against the corpus, {len(ours)} medium and hard 10×10s",
        auc(ours, published),
        at_most=AUC_TARGETS[genre.name] if style == Style.COMPOSED else None,
    )


def _spread(boards: list[dict[str, float]], name: str) -> str:
    values = [board[name] for board in boards]
    return " ".join(f"{percentile(values, percent):.2f}" for percent in (10, 50, 90))


def costs(genre_name: str, style: Style, seed: str) -> list[Figure]:
    """This runs in a process of its own, whose peak memory is then the generator's."""
    plain = fmean(_seconds("shakashaka", Recipe(TEN, Difficulty.HARD), seed, PLAIN_BOARDS))
    figures = [Figure("A plain hard 10×10 Shakashaka, mean", plain, " s")]
    for size, (count, most) in COSTS.items():
        seconds = _seconds(genre_name, Recipe(size, Difficulty.HARD, style=style), seed, count)
        figures += [
            Figure(f"A {style} hard {size.label}, mean of {count}", fmean(seconds), " s"),
            Figure("  beside that Shakashaka", fmean(seconds) / plain, "×", at_most=most),
            Figure("  slowest", max(seconds), " s"),
        ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return [*figures, Figure("Peak memory", megabytes, " MB", at_most=MOST_MEGABYTES)]


def _seconds(genre_name: str, recipe: Recipe, seed: str, count: int) -> list[float]:
    genre = get_genre(genre_name)
    return [timed(generate, genre, recipe, f"{seed}-{number}")[0] for number in range(count)]


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--genre", choices=AUC_TARGETS, help="measure one genre alone")
    parser.add_argument("--auc", action="store_true", help="measure the AUC alone")
    parser.add_argument("--spread", action="store_true", help="print each feature's percentiles")
    parser.add_argument("--style", type=Style, choices=list(Style), default=Style.COMPOSED)
    parser.add_argument("--seed", default=secrets.token_hex(4), help="repeat an earlier run")
    args = parser.parse_args()
    figures: dict[str, list[Figure]] = {
        name: [] for name in AUC_TARGETS if args.genre in (None, name)
    }
    # Costs come first, because a new process inherits the peak memory of the one that starts it.
    for name in () if args.auc else figures:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            figures[name] += process.submit(costs, name, args.style, args.seed).result()
    met = True
    for name, own in figures.items():
        genre = get_genre(name)
        own += likeness(genre, args.style, args.seed, args.spread)
        met &= report(f"{genre.title}, {args.style}, seed {args.seed}", own)
    return met


if __name__ == "__main__":
    sys.exit(not main())
