"""Live analysis: the quick answer, the guard for secret puzzles, and setters beside players.

Drafts are the corpus's 10×10 puzzles with up to five clues removed.
"""

import asyncio
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from math import nan
from random import Random
from statistics import median

from benchmarks.fairness import WARM_UP, crowd
from benchmarks.service.clients import Client, Tally
from benchmarks.service.site import running_site
from benchmarks.timing import Figure, percentile, report, timed
from puzzles.engine.analysis import analyse
from puzzles.engine.board import OPEN, Difficulty, Grid, Size, as_grid, open_cells
from puzzles.engine.generation import generate
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Recipe, Style
from puzzles.engine.setting.analyst import analyst_of, clues_in, with_tokens
from puzzles.engine.setting.likeness import holds_most_of
from puzzles.engine.setting.report import full_report, quick_report
from puzzles.engine.symmetry import orientations
from puzzles.genres import all_genres
from puzzles.studio.jobs import Request, unless_secret
from tests.corpus import CORPUS, read_corpus
from tests.support.players import Player, solution_of

TEN = Size(10, 10)
MOST_REMOVED = 5
DRAFTS_EACH = 3
SECRETS_EACH = 8
RANDOM_GRIDS = 500
DISGUISES_EACH = 30
SETTERS = 10
EDIT_SECONDS = (0.2, 1.8)
EDITS_PER_FINISH = 20


def published(genre: Genre, size: Size | None = None) -> list[Grid]:
    grids = [as_grid(record["grid"]) for record in read_corpus(genre.name)]
    return [grid for grid in grids if size in (None, Size.of(grid))]


def draft_of(genre: Genre, grid: Grid, rng: Random) -> Grid:
    erased = analyst_of(genre).erased
    cells = [cell for cell, token in clues_in(grid).items() if token != erased]
    removed = rng.sample(cells, min(rng.randint(0, MOST_REMOVED), len(cells)))
    return with_tokens(grid, dict.fromkeys(removed, erased))


def secrets_of(genre: Genre, rng: Random) -> list[Grid]:
    """A week of dailies, and as many 10×10s."""
    daily = genre.lineup.daily
    recipes = (
        Recipe(daily.size, daily.difficulty, style=Style.COMPOSED),
        Recipe(TEN, Difficulty.HARD),
    )
    return [generate(genre, each, str(rng.random())).grid for each in recipes * SECRETS_EACH]


def speed(genre: Genre, secrets: list[Grid], rng: Random) -> list[Figure]:
    """Each draft is timed once, through the guard, in turn with its whole puzzle."""
    puzzles = published(genre, TEN)
    for grid in puzzles:
        analyse(genre, grid)  # The engine's tables fill, as they have in a running server.
    base, quick, full, unfinished = [], [], [], 0
    for grid in puzzles * DRAFTS_EACH:
        request = Request(genre.name, draft_of(genre, grid, rng), secrets)
        base.append(timed(analyse, genre, grid)[0])
        seconds, found = timed(unless_secret, request, quick_report)
        quick.append(seconds)
        unfinished += bool(found and found.unfinished)
        if len(full) < len(puzzles):
            full.append(timed(unless_secret, request, full_report)[0])
    return [
        Figure("Solve and grade the whole puzzle, median", 1000 * median(base), " ms"),
        Figure(f"Quick answer, median of {len(quick)}", 1000 * median(quick), " ms"),
        Figure("Ratio of the two", median(quick) / median(base), at_most=5),
        Figure("Quick answers that the budget cut short", 100 * unfinished / len(quick), "%"),
        Figure("Full answer, median", 1000 * median(full), " ms"),
        Figure("Full answer, slowest", 1000 * max(full), " ms"),
    ]


def scattered(size: Size, share: float, tokens: list[str], rng: Random) -> Grid:
    return as_grid(
        (rng.choice(tokens) if rng.random() < share else OPEN for _ in range(size.cols))
        for _ in range(size.rows)
    )


def disguised(secret: Grid, tokens: list[str], rng: Random) -> Grid:
    """Up to just under half of the clues removed or changed, some added, then padded and turned."""
    clues, size = clues_in(secret), Size.of(secret)
    lost = rng.sample(list(clues), rng.randint(0, (len(clues) - 1) // 2))
    added = rng.sample(list(open_cells(secret)), rng.randint(0, 3))
    changes = {cell: rng.choice([OPEN, rng.choice(tokens)]) for cell in lost}
    grid = with_tokens(secret, changes | {cell: rng.choice(tokens) for cell in added})
    padding = rng.choice([0, 2, 10])
    frame = scattered(Size(size.rows + padding, size.cols + padding), 0.2, tokens, rng)
    top, left = rng.randint(0, padding), rng.randint(0, padding)
    inset = {(top + r, left + c): t for r, row in enumerate(grid) for c, t in enumerate(row)}
    return rng.choice(list(orientations(with_tokens(frame, inset), {}, {})))


def guard(genre: Genre, secrets: list[Grid], rng: Random) -> Iterator[Figure]:
    corpus = published(genre)
    tokens = [token for grid in corpus for token in clues_in(grid).values()]

    def random_grids(least: float, most: float) -> list[Grid]:
        sides = rng.choices([genre.lineup.daily.size.rows, 10, 14], k=RANDOM_GRIDS)
        return [scattered(Size(n, n), rng.uniform(least, most), tokens, rng) for n in sides]

    for name, grids in {
        "disguised secrets": [disguised(each, tokens, rng) for each in secrets * DISGUISES_EACH],
        "published puzzles": corpus,
        "sparse grids": random_grids(0.02, 0.2),
        "dense grids": random_grids(0.2, 1),
    }.items():
        refused = sum(holds_most_of(genre, grid, secrets) for grid in grids)
        yield Figure(f"Refused, of {len(grids)} {name}", refused)


async def edit(url: str, quick: Tally, slow: Tally, number: int) -> None:
    """Edit until cancelled, never waiting for an answer. The full one follows the quick one."""
    rng, genre = Random(number), all_genres()[number % len(all_genres())]
    puzzles, latest = published(genre, TEN), 0

    async def ask(edits: int) -> None:
        body = {"genre": genre.name, "grid": draft_of(genre, rng.choice(puzzles), rng)}
        await for_quick.request("POST", "/api/v1/analysis/", body | {"quick": True})
        if edits != latest:
            return
        if (edits + number) % EDITS_PER_FINISH:
            await for_slow.request("POST", "/api/v1/analysis/", body)
        else:
            await for_slow.request(
                "POST", "/api/v1/analysis/finish/", body | {"difficulty": "hard"}
            )

    async with Client(url, Tally()) as client, asyncio.TaskGroup() as requests:
        await client.start_daily()
        for_quick, for_slow = copy(client), copy(client)
        for_quick.tally, for_slow.tally = quick, slow
        while True:
            await asyncio.sleep(rng.uniform(*EDIT_SECONDS))
            latest += 1
            requests.create_task(ask(latest))


async def beside_setters(
    url: str, solution: list[str], players: int, seconds: int
) -> tuple[Tally, Tally, Tally]:
    quick, slow = Tally(), Tally()
    setters = [asyncio.create_task(edit(url, quick, slow, n)) for n in range(SETTERS)]
    tally = await crowd(url, solution, players, seconds)
    for setter in setters:
        setter.cancel()
    for setter in setters:
        with suppress(asyncio.CancelledError):
            await setter
    return tally, quick, slow


def sharing(players: int, seconds: int) -> list[Figure]:
    with running_site(web_processes=1, largest_side=10) as site:
        url = site.web.url
        solution = solution_of(Player(url).start())
        asyncio.run(crowd(url, solution, *WARM_UP))
        calm = asyncio.run(crowd(url, solution, players, seconds))
        beside, quick, slow = asyncio.run(beside_setters(url, solution, players, seconds))
    before, after = (1000 * percentile(tally.seconds, 99) for tally in (calm, beside))
    errors = quick.errors + slow.errors
    superseded = errors.pop("409", 0)
    return [
        Figure("Players' 99th percentile, alone", before, " ms"),
        Figure("Players' 99th percentile, beside setters", after, " ms"),
        Figure("Ratio of the two", after / before, at_most=2),
        Figure("Players' errors", calm.errors.total() + beside.errors.total(), at_most=0),
        Figure("Setters' quick requests", len(quick.seconds)),
        Figure("Setters' other requests", len(slow.seconds), at_least=1),
        Figure("Those that a newer edit superseded", superseded),
        Figure("Setters' errors, 429 included", errors.total(), at_most=0),
        Figure("Wait for a quick answer, median", 1000 * median(quick.seconds), " ms"),
        Figure("Wait for the rest, median", 1000 * median(slow.seconds or [nan]), " ms"),
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["engine", "service"])
    parser.add_argument("--players", type=int, default=150, help="in the crowd (default: 150)")
    parser.add_argument("--seconds", type=int, default=60, help="of each crowd (default: 60)")
    options = parser.parse_args()
    if not CORPUS.is_dir():
        sys.exit("This benchmark needs the published puzzles in ../shared/corpus.")
    met, rng = [], Random()
    for genre in all_genres() if options.only != "service" else ():
        secrets = secrets_of(genre, rng)
        figures = [*speed(genre, secrets, rng), *guard(genre, secrets, rng)]
        met.append(report(f"{genre.title} drafts, with {len(secrets)} secret puzzles", figures))
    if options.only != "engine":
        figures = sharing(options.players, options.seconds)
        met.append(report(f"{options.players} players beside {SETTERS} setters", figures))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
