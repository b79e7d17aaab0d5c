"""Players who start the daily, save a move every two seconds and submit.

Then the load rises from a few players until it breaks: an error, or a 99th percentile over
the target.
"""

import asyncio
import sys
from argparse import ArgumentParser
from random import Random

from benchmarks.service.clients import Client, Tally
from benchmarks.service.site import running_site
from benchmarks.timing import Figure, percentile, report
from puzzles.engine.board import changes_between
from tests.support.players import Player, new_move, solution_of

PLAYERS = 300
RISING_PLAYERS = range(100, 1501, 50)
ARRIVAL_SECONDS = 20
SAVE_SECONDS = 2
SAVES = 20
TARGET_MS = 300


async def play(url: str, tally: Tally, solution: list[str], arrival: float) -> None:
    await asyncio.sleep(arrival)
    async with Client(url, tally) as client:
        if (attempt := await client.start_daily()) is None:
            return
        path, changes = (
            f"/api/v1/attempts/{attempt['id']}",
            changes_between(attempt["marks"], solution),
        )
        clock = asyncio.get_running_loop().time
        start = clock()
        for save in range(SAVES):
            # By the clock, so that a slow server gets no less load.
            await asyncio.sleep(start + (save + 1) * SAVE_SECONDS - clock())
            move = new_move(changes[save % len(changes)])
            await client.request("POST", f"{path}/moves/", {"moves": [move]})
        verdict = await client.request("POST", f"{path}/submit/", {"marks": solution})
        if verdict and (not verdict["solved"] or verdict["attempt"]["seq"] != SAVES + 1):
            tally.errors["a lost move or solve"] += 1


async def crowd(url: str, players: int, solution: list[str]) -> Tally:
    tally, rng = Tally(), Random(players)
    arrivals = [rng.uniform(0, ARRIVAL_SECONDS) for _ in range(players)]
    await asyncio.gather(*(play(url, tally, solution, arrival) for arrival in arrivals))
    return tally


def slowest_ms(tally: Tally) -> float:
    return 1000 * percentile(tally.seconds, 99)


def find_limit(url: str, solution: list[str]) -> list[Figure]:
    figures = []
    for players in RISING_PLAYERS:
        tally = asyncio.run(crowd(url, players, solution))
        figures.append(Figure(f"{players} players: 99th percentile", slowest_ms(tally), " ms"))
        figures.append(Figure(f"{players} players: errors", tally.errors.total()))
        if tally.errors or slowest_ms(tally) > TARGET_MS:
            break
    return figures


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"stop after {PLAYERS} players")
    quick = parser.parse_args().quick
    with running_site(web_processes=2) as site:
        solution = solution_of(Player(site.web.url).start())
        tally = asyncio.run(crowd(site.web.url, PLAYERS, solution))
        figures = [
            Figure(f"{PLAYERS} players: requests", len(tally.seconds)),
            Figure("Errors", tally.errors.total(), at_most=0),
            Figure("Median", 1000 * percentile(tally.seconds, 50), " ms"),
            Figure("99th percentile", slowest_ms(tally), " ms", at_most=TARGET_MS),
            Figure("Largest web process", site.largest_process_megabytes(), " MB", at_most=200),
            *([] if quick else find_limit(site.web.url, solution)),
        ]
    sys.exit(not report("Playing the daily", figures))


if __name__ == "__main__":
    main()
