"""A first `shakaserver up`: how soon the dailies can be played, and pages while the pools fill."""

import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import Figure, percentile, report
from puzzles.genres import genre_names
from tests.support.players import Player
from tests.support.processes import frozen
from tests.support.servers import Web, embedded

ROUNDS = 10
PAGES_PER_ROUND = 30


def page_milliseconds(player: Player) -> list[float]:
    pages = (player.http.get("/").raise_for_status() for _ in range(PAGES_PER_ROUND))
    return [1000 * page.elapsed.total_seconds() for page in pages]


def while_filling_and_not(web: Web, player: Player) -> tuple[list[float], list[float]]:
    """The baseline is the same site, with the process that makes puzzles held still."""
    filling, still = [], []
    for _ in range(ROUNDS):
        filling += page_milliseconds(player)
        _, *makers = web.family()
        with frozen(makers):
            still += page_milliseconds(player)
    return filling, still


def main() -> bool:
    began = time.perf_counter()
    with TemporaryDirectory() as data_dir, embedded(data_dir, SHAKA_POOL_STYLE="composed") as web:
        player = Player(web.url)
        for genre in genre_names():
            player.start(genre)
        seconds = time.perf_counter() - began
        filling, still = while_filling_and_not(web, player)
    figures = [
        Figure("Until every daily can be played", seconds, " s", at_most=15),
        Figure("Home page while pools fill, median", median(filling), " ms"),
        Figure("  99th percentile", percentile(filling, 99), " ms"),
        Figure("  median, beside that with no filling", median(filling) / median(still), "×"),
    ]
    return report("A first start", figures)


if __name__ == "__main__":
    sys.exit(not main())
