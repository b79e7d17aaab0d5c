"""What one guest's worst does to the other players' waits, and to the memory of every process.

The guest first calls each route once, alone. Beside the crowd they then send a volley of exports
and reviews, and go round all the routes. A like crowd plays without them before that.
"""

import asyncio
import multiprocessing
import os
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from multiprocessing.connection import Connection
from random import Random
from typing import Any

import django
import psutil

from benchmarks.service.clients import Client, Tally
from benchmarks.service.heavy_guest import HeavyGuest
from benchmarks.service.site import MEGABYTE, running_site
from benchmarks.timing import Figure, percentile, report
from puzzles.engine.board import changes_between
from tests.support.players import Player, new_move, solution_of

SAVE_SECONDS = 2
# The players and seconds of a crowd that is not counted, whose hints fill the engine's tables.
WARM_UP = 10, SAVE_SECONDS


async def play(client: Client, attempt: Any, solution: list[str], seconds: int, seed: int) -> None:
    path, clock = f"/api/v1/attempts/{attempt['id']}", asyncio.get_running_loop().time
    rng, saves = Random(seed), seconds // SAVE_SECONDS
    changes, start = changes_between(attempt["marks"], solution), clock()
    offset, hint_at = rng.uniform(0, SAVE_SECONDS), rng.randrange(saves)
    for save in range(saves):
        await asyncio.sleep(start + offset + save * SAVE_SECONDS - clock())
        move = new_move(changes[save % len(changes)])
        await client.request("POST", f"{path}/moves/", {"moves": [move]})
        if save == hint_at:
            await client.request("POST", f"{path}/hint/")


async def crowd(
    url: str, solution: list[str], players: int, seconds: int, begin: Callable[[], object] = int
) -> Tally:
    """Everyone arrives first. Then `begin` is called, and every request after it is timed."""
    tally = Tally()
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(url, tally)) for _ in range(players)]
        games = [(client, await client.start_daily()) for client in clients]
        tally.seconds.clear()
        begin()
        await asyncio.gather(
            *(play(*game, solution, seconds, seed) for seed, game in enumerate(games) if game[1])
        )
    return tally


def be_heavy(url: str, database_url: str, only: str, orders: Connection) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    guest = HeavyGuest(url, database_url)
    seconds = {call: guest.send(call) for call in guest.calls if re.search(only, str(call))}
    slowest_first = sorted(seconds, key=seconds.__getitem__, reverse=True)
    orders.send(({str(call): seconds[call] for call in slowest_first}, guest.answers.copy()))
    guest.answers.clear()
    os.nice(19)  # A real guest's computer is not the server's.
    orders.recv()
    guest.flood(slowest_first, sockets=bool(re.search(only, "socket")))
    orders.recv()
    orders.send(guest.answers.copy())


def peak_megabytes(process: psutil.Process) -> float:
    with open(f"/proc/{process.pid}/status") as status:  # noqa: PTH123
        peaks = [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
    return max(peaks, default=0) * 1024 / MEGABYTE


def list_answers(title: str, answers: Counter[tuple[str, int]], seconds: dict[str, float]) -> None:
    print(f"{title}: each route's time when alone, and its answers by status")
    for call, time in seconds.items():
        statuses = {status: count for (name, status), count in answers.items() if name == call}
        print(f"{1000 * time:7.0f} ms {call} {statuses}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="of each run (default: 60)")
    parser.add_argument("--players", type=int, default=150, help="in the crowd (default: 150)")
    parser.add_argument("--routes", action="store_true", help="list each route's time and answers")
    parser.add_argument(
        "--only", default="", help="a pattern for the guest's calls, such as 'review|socket'"
    )
    options = parser.parse_args()
    context = multiprocessing.get_context("spawn")
    with running_site(web_processes=1, largest_side=10) as site:
        url, (orders, theirs) = site.web.url, context.Pipe()
        solution = solution_of(Player(url).start())
        arguments = url, site.postgres.url(), options.only, theirs
        guest = context.Process(target=be_heavy, args=arguments, daemon=True)
        guest.start()
        theirs.close()
        seconds, alone = orders.recv()
        if options.routes:
            list_answers("Alone", alone, seconds)
        asyncio.run(crowd(url, solution, *WARM_UP))
        calm = asyncio.run(crowd(url, solution, options.players, options.seconds))
        begin = partial(orders.send, "start")
        beside = asyncio.run(crowd(url, solution, options.players, options.seconds, begin))
        orders.send("stop")
        answers = orders.recv()
        guest.join()
        processes = psutil.Process().children(recursive=True)
        largest, command = max((peak_megabytes(each), each.cmdline()) for each in processes)
    print("The largest process:", *command)
    if options.routes:
        list_answers("Beside the crowd", answers, seconds)
    before, after = (1000 * percentile(tally.seconds, 99) for tally in (calm, beside))
    figures = [
        Figure("Routes and methods that the guest calls", len(seconds)),
        Figure("Their requests and frames beside the crowd", answers.total()),
        Figure("Those that got 429", sum(status == 429 for _, status in answers.elements())),
        Figure("Their 500s", sum(status == 500 for _, status in alone + answers), at_most=0),
        Figure("Others' errors", calm.errors.total() + beside.errors.total(), at_most=0),
        Figure("Others' median, without the guest", 1000 * percentile(calm.seconds, 50), " ms"),
        Figure("Others' median, with the guest", 1000 * percentile(beside.seconds, 50), " ms"),
        Figure("Others' 99th percentile, without the guest", before, " ms"),
        Figure("Others' 99th percentile, with the guest", after, " ms"),
        Figure("Ratio of the two", after / before, at_most=2),
        Figure("Largest process at its peak", largest, " MB", at_most=400),
    ]
    sys.exit(not report(f"{options.players} players beside one heavy guest", figures))


if __name__ == "__main__":
    main()
