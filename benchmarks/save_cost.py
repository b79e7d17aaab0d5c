"""The web process's CPU time for a save, with and without the prepared SQL and the WSGI bridge."""

import asyncio
import sys
from contextlib import AsyncExitStack, ExitStack
from statistics import median
from typing import Any

from benchmarks.service.clients import Client, Tally
from benchmarks.service.site import running_site
from benchmarks.service.substitutes import SUBSTITUTES
from benchmarks.timing import Figure, report
from puzzles.engine.board import DOT, as_grid, open_cells
from tests.support.players import new_move
from tests.support.servers import Web

CLIENTS = 8
SAVES = 20
ROUNDS = 9

Players = list[tuple[Client, Any]]


async def save(client: Client, attempt: Any) -> None:
    cell = next(open_cells(as_grid(attempt["grid"])))
    for _ in range(SAVES):
        body = {"moves": [new_move((*cell, DOT))]}
        await client.request("POST", f"/api/v1/attempts/{attempt['id']}/moves/", body)


async def cpu_ms_per_save(web: Web, players: Players) -> float:
    process = web.family()[0]
    before = sum(process.cpu_times()[:2])
    await asyncio.gather(*(save(*player) for player in players))
    return 1000 * (sum(process.cpu_times()[:2]) - before) / (CLIENTS * SAVES)


async def measure(servers: list[Web]) -> list[list[float]]:
    """Each round visits every server, so that a slow spell falls on all alike."""
    tally = Tally()
    async with AsyncExitStack() as stack:
        players: dict[Web, Players] = {web: [] for web in servers}
        for web in servers * CLIENTS:
            client = await stack.enter_async_context(Client(web.url, tally))
            players[web].append((client, await client.start_daily()))
        _warm_up, *rounds = [
            [await cpu_ms_per_save(web, players[web]) for web in servers] for _ in range(ROUNDS + 1)
        ]
    if tally.errors:
        raise SystemExit(f"Requests failed: {dict(tally.errors)}")
    return rounds


def main() -> None:
    with running_site(web_processes=1) as site, ExitStack() as stack:
        env = site.web.env | {"DJANGO_SETTINGS_MODULE": "benchmarks.service.substitute_settings"}
        others = [
            stack.enter_context(
                Web("shakaserver", "serve", env=env | {"BENCHMARK_SUBSTITUTE": name})
            )
            for name in SUBSTITUTES
        ]
        shipped, *costs = zip(*asyncio.run(measure([site.web, *others])), strict=True)
    figures = [Figure("As shipped", median(shipped), " ms")]
    for name, cost in zip(SUBSTITUTES, costs, strict=True):
        extra = [100 * (theirs / ours - 1) for theirs, ours in zip(cost, shipped, strict=True)]
        figures += [
            Figure(name, median(cost), " ms"),
            Figure("  more than as shipped", median(extra), "%", at_least=0),
            Figure("  in its best round", min(extra), "%"),
            Figure("  in its worst round", max(extra), "%"),
        ]
    sys.exit(not report("Web CPU for a save", figures))


if __name__ == "__main__":
    main()
