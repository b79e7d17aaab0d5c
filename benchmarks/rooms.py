"""How soon a co-op move reaches the other players, beside a bare Channels broadcast.

Rooms of four, each player moving once a second, on Postgres and Redis. The load rises
until the target is missed. The clients run on the same machine as the servers.
"""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack

from benchmarks.service.coop import PLAYERS, Player, Traffic, open_room, play
from benchmarks.service.site import Site, running_site
from benchmarks.timing import Figure, report
from tests.support.servers import Web

TARGET_ROOMS = 40
TARGET_MS = 150
STEP_ROOMS = 20


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="at each load")
    parser.add_argument("--workers", type=int, default=2, help="web processes")
    parser.add_argument("--most-rooms", type=int, default=300, help="where the rise stops")
    options = parser.parse_args()
    with running_site(options.workers) as site:
        env = site.web.env | {"DJANGO_SETTINGS_MODULE": "benchmarks.service.bare_socket_settings"}
        with Web("shakaserver", "serve", "--workers", options.workers, env=env) as bare:
            figures = asyncio.run(measure(site, bare, options))
    sys.exit(not report(f"Co-op rooms of {PLAYERS}, a move a second each", figures))


async def measure(site: Site, bare: Web, options: Namespace) -> list[Figure]:
    figures: list[Figure] = []
    players: list[Player] = []
    broken: list[Figure] = []
    async with AsyncExitStack() as stack:
        for rooms in range(STEP_ROOMS, options.most_rooms + 1, STEP_ROOMS):
            while len(players) < PLAYERS * rooms:
                players += await open_room(site.web.url, stack)
            stored_before = _moves_stored(site)
            traffic = await play(site.web, players, options.seconds)
            if rooms == TARGET_ROOMS:
                baseline = await play(bare, players, options.seconds)
                figures += _at_target(traffic, baseline, _moves_stored(site) - stored_before)
            else:
                figures.append(Figure(f"{rooms} rooms: p99", traffic.milliseconds(99), " ms"))
            if not broken and (traffic.lost or traffic.milliseconds(99) > TARGET_MS):
                lost = Figure("Deliveries lost or ten seconds late there", traffic.lost)
                broken = [Figure("Rooms at which it breaks", rooms), lost]
            if broken and rooms >= TARGET_ROOMS:
                break
    return figures + (broken or [Figure("Rooms carried without breaking", len(players) // PLAYERS)])


def _moves_stored(site: Site) -> int:
    return int(site.postgres.query("SELECT count(*) FROM play_move")[0][0])


def _at_target(traffic: Traffic, bare: Traffic, stored: int) -> list[Figure]:
    p99, bare_p99 = traffic.milliseconds(99), bare.milliseconds(99)
    return [
        Figure(f"{TARGET_ROOMS} rooms: median", traffic.milliseconds(50), " ms"),
        Figure(f"{TARGET_ROOMS} rooms: p99", p99, " ms", at_most=TARGET_MS),
        Figure(f"Deliveries lost, of {len(traffic.sent):,} moves", traffic.lost, at_most=0),
        Figure("Moves not stored exactly once", abs(len(traffic.sent) - stored), at_most=0),
        Figure("Bare broadcast: median", bare.milliseconds(50), " ms"),
        Figure("Bare broadcast: p99", bare_p99, " ms"),
        Figure("p99 against the bare broadcast's", p99 / bare_p99, "×"),
        Figure("Web CPU a move", traffic.cpu_ms_per_move, " ms"),
        Figure("Bare broadcast: web CPU a move", bare.cpu_ms_per_move, " ms"),
    ]


if __name__ == "__main__":
    main()
