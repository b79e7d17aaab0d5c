"""Saving moves, against a bare DRF view that does one write, through the same server."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from statistics import median
from typing import Any

from benchmarks.service.clients import Client, Tally
from benchmarks.service.site import running_site
from benchmarks.timing import Figure, report
from puzzles.engine.board import DOT, as_grid, open_cells
from tests.support.players import new_move

CLIENTS = 32
ROUNDS = 5
ROUND_SECONDS = 3
PATHS = ("/bare/anonymous/", "/bare/", "/api/v1/attempts/{id}/moves/")


async def hammer(client: Client, path: str, attempt: Any, until: float) -> None:
    cell = next(open_cells(as_grid(attempt["grid"])))
    while time.perf_counter() < until:
        await client.request("POST", path, {"moves": [new_move((*cell, DOT))]})


async def throughput(clients: list[Client], attempts: list[Any], path: str) -> float:
    tally, start = clients[0].tally, time.perf_counter()
    before = len(tally.seconds)
    await asyncio.gather(
        *(
            hammer(client, path.format(**attempt), attempt, start + ROUND_SECONDS)
            for client, attempt in zip(clients, attempts, strict=True)
        )
    )
    return (len(tally.seconds) - before) / (time.perf_counter() - start)


async def measure(url: str) -> list[list[float]]:
    """Requests a second on each path, in rounds, so that a slow spell falls on all alike."""
    tally = Tally()
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(url, tally)) for _ in range(CLIENTS)]
        attempts = [await client.start_daily() for client in clients]
        rounds = [
            [await throughput(clients, attempts, path) for path in PATHS] for _ in range(ROUNDS)
        ]
    if tally.errors:
        raise SystemExit(f"Requests failed: {dict(tally.errors)}")
    return rounds


def main() -> None:
    with running_site(web_processes=2) as site:
        rounds = asyncio.run(measure(site.web.url))
    anonymous, bare, saving = map(median, zip(*rounds, strict=True))
    figures = [
        Figure("Saving moves", saving, "/s"),
        Figure("Bare view with session, CSRF and rate limit", bare, "/s"),
        Figure("Saving, as a share of that", 100 * saving / bare, "%", at_least=60),
        Figure("Bare view with none of them", anonymous, "/s"),
        Figure("Saving, as a share of that", 100 * saving / anonymous, "%", at_least=60),
    ]
    sys.exit(not report("Saving moves", figures))


if __name__ == "__main__":
    main()
