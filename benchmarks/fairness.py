"""What one guest's worst does to the other players' waits, and to the memory of every process.

The guest first calls each route once, alone. Beside the crowd they then send a volley of exports
and reviews, and go round all the routes. The same crowd plays without them before that.
"""

import asyncio
import multiprocessing
import os
import sys
from argparse import ArgumentParser
from collections import Counter
from multiprocessing.connection import Connection
from random import Random

import django
import psutil

from benchmarks.service.clients import Client, Tally
from benchmarks.service.heavy_guest import HeavyGuest
from benchmarks.service.site import MEGABYTE, running_site
from benchmarks.timing import Figure, percentile, report
from puzzles.engine.board import changes_between
from tests.support.players import Player, new_move, solution_of

SAVE_SECONDS = 2


async def play(url: str, tally: Tally, solution: list[str], arrival: float, seconds: int) -> None:
    """Only requests that are made once everyone has arrived are counted."""
    await asyncio.sleep(arrival)
    async with Client(url, Tally(errors=tally.errors)) as client:
        if (attempt := await client.start_daily()) is None:
            return
        path, clock = f"/api/v1/attempts/{attempt['id']}", asyncio.get_running_loop().time
        changes, start = changes_between(attempt["marks"], solution), clock()
        saves = seconds // SAVE_SECONDS
        hint_at = Random(arrival).randrange(saves)
        for save in range(saves):
            await asyncio.sleep(start + (save + 1) * SAVE_SECONDS - clock())
            if arrival + clock() - start > 3 * SAVE_SECONDS:
                client.tally = tally
            move = new_move(changes[save % len(changes)])
            await client.request("POST", f"{path}/moves/", {"moves": [move]})
            if save == hint_at:
                await client.request("POST", f"{path}/hint/")


async def crowd(url: str, solution: list[str], players: int, seconds: int) -> Tally:
    tally, rng = Tally(), Random(0)
    arrivals = [rng.uniform(0, 2 * SAVE_SECONDS) for _ in range(players)]
    await asyncio.gather(*(play(url, tally, solution, each, seconds) for each in arrivals))
    return tally


def be_heavy(url: str, database_url: str, orders: Connection) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    guest = HeavyGuest(url, database_url)
    seconds = {call: guest.send(call) for call in guest.calls}
    slowest_first = sorted(seconds, key=seconds.__getitem__, reverse=True)
    orders.send(({str(call): seconds[call] for call in slowest_first}, guest.answers.copy()))
    guest.answers.clear()
    os.nice(19)  # A real guest's computer is not the server's.
    orders.recv()
    guest.flood(slowest_first)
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
    options = parser.parse_args()
    context = multiprocessing.get_context("spawn")
    with running_site(web_processes=1) as site:
        url, (orders, theirs) = site.web.url, context.Pipe()
        solution = solution_of(Player(url).start())
        arguments = url, site.postgres.url(), theirs
        guest = context.Process(target=be_heavy, args=arguments, daemon=True)
        guest.start()
        theirs.close()
        seconds, alone = orders.recv()
        if options.routes:
            list_answers("Alone", alone, seconds)
        calm = asyncio.run(crowd(url, solution, options.players, options.seconds))
        orders.send("start")
        beside = asyncio.run(crowd(url, solution, options.players, options.seconds))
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
