"""A club that starts a contest in one second, beside as many solo players who do the same."""

import asyncio
import json
import signal
import sys
import time
from argparse import ArgumentParser
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import aiohttp
import uvloop
from playwright.sync_api import Browser

from benchmarks.service.contestants import (
    FREE_PLAY,
    KIND,
    PUZZLES,
    Member,
    Record,
    SoloPlayer,
    Solver,
    follow,
)
from benchmarks.service.recording import Recorder, Request, chromium
from benchmarks.service.site import Site, embedded_site, running_site
from benchmarks.service.visitor import TIMEOUT_SECONDS, RequestError
from benchmarks.timing import Figure, percentile, report
from tests.support.players import PASSWORD, Player
from tests.support.waiting import wait_until

SITES: dict[str, tuple[str, int, Callable[..., Any]]] = {
    "postgres": ("on Postgres and Redis", 200, partial(running_site, 2)),
    "embedded": (
        "in embedded mode, under the default rate limits",
        35,
        partial(embedded_site, DJANGO_SETTINGS_MODULE="shakaserver.settings"),
    ),
}
LARGEST_SIDE = 6
ARRIVING_AT_ONCE = 8
LOBBY_SECONDS = 2
# A page that waits looks at its countdown this often, and starts at the first look past zero.
START_SPREAD_SECONDS = 0.25


class Organiser(Player):
    """An account with a club, and a contest that is open."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.url = url
        self.send_form("/accounts/signup/", username="organiser", password1=PASSWORD)
        club = self.post("clubs/", {"name": "The club"}).raise_for_status().json()
        now = datetime.now(UTC)
        terms = {
            "title": "The cup",
            "opens_at": now.isoformat(),
            "closes_at": (now + timedelta(hours=1)).isoformat(),
            "minutes": 60,
            "puzzles": [KIND] * PUZZLES,
        }

        def made() -> Any:
            response = self.post(f"clubs/{club['code']}/contests/", terms)
            return response.status_code != 503 and response.raise_for_status().json()

        self.invite, self.contest = club["invite"], wait_until(made)["id"]

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())


@dataclass(frozen=True)
class Outcome:
    record: Record
    moves: int
    lost: int
    solves: int
    web_cores: float

    def save_ms(self, percent: int) -> float:
        return 1000 * percentile(self.record.saves or [TIMEOUT_SECONDS], percent)


def note(text: str) -> None:
    print(time.strftime("%X"), text, file=sys.stderr)


def record_files(
    browser: Browser, url: str, player: Player, lobby: str, attempt: str
) -> list[Request]:
    """What a browser fetches for its first board, when it has only the lobby's files."""
    page = browser.new_page()
    cookies = player.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
    recorder = Recorder(page)

    def files() -> list[Request]:
        recorder.settle()
        return [request for request in recorder.requests(url) if request.is_file]

    page.goto(url + lobby)
    waiting = files()
    page.goto(f"{url}/play/{attempt}/")
    page.locator(".game-board [role=grid]").wait_for()
    both = files()
    page.context.close()
    return both[len(waiting) :]


def scout(organiser: Organiser) -> tuple[list[Request], list[Request]]:
    """Solo play's files and the contest's. It also has enough puzzles made for solo play."""
    url, contest = organiser.url, f"contests/{organiser.contest}/"
    for _ in range(PUZZLES):
        solo = organiser.start(**FREE_PLAY)["id"]
    own = organiser.post(f"{contest}start/").raise_for_status().json()["attempts"][0]
    with chromium() as browser:
        record = partial(record_files, browser, url, organiser)
        return record(SoloPlayer.lobby, solo), record(f"/{contest}", own)


async def play(site: Site, players: Sequence[Solver], record: Record, seconds: float) -> Outcome:
    async def counted(work: Awaitable[None], limit: float) -> None:
        try:
            await asyncio.wait_for(work, limit)
        except (RequestError, OSError, aiohttp.ClientError) as error:
            record.timings.errors[str(error) or type(error).__name__] += 1

    door = asyncio.Semaphore(ARRIVING_AT_ONCE)

    async def admit(player: Solver) -> None:
        async with door:
            await counted(player.arrive(), TIMEOUT_SECONDS)

    note(f"{len(players)} players arrive")
    await asyncio.gather(*map(admit, players))
    note("They play")
    began, web = time.perf_counter(), site.web_cpu_seconds()
    start, gap = began + LOBBY_SECONDS, START_SPREAD_SECONDS / len(players)
    games = (each.play(start + gap * n, seconds) for n, each in enumerate(players))
    await asyncio.gather(*(counted(game, seconds + 2 * TIMEOUT_SECONDS) for game in games))
    cores = (site.web_cpu_seconds() - web) / (time.perf_counter() - began)
    note("Reading their moves back")
    lost = 0
    for player in players:
        with player.visitor:
            lost += await player.lost_moves()
    for error, times in record.timings.errors.items():
        note(f"{times} × {error}")
    moves, solves = sum(each.moves for each in players), sum(each.solved for each in players)
    return Outcome(record, moves, lost, solves, cores)


async def play_contest(
    site: Site, organiser: Organiser, members: Sequence[Member], record: Record, seconds: float
) -> tuple[Outcome, int]:
    """Also the number of members whose solves the organiser's projector shows wrongly."""
    path = f"/ws/contests/{organiser.contest}/?standings"
    async with follow(organiser.url, path, organiser.cookie_header) as frames:
        outcome = await play(site, members, record, seconds)
    table = next(f for f in map(json.loads, reversed(frames)) if f["type"] == "standings")
    shown = {row["name"]: row["solved"] for row in table["standings"]}
    return outcome, sum(shown.get(member.name) != member.solved for member in members)


def measure(site: Site, count: int, seconds: float) -> list[Figure]:
    url = site.web.url
    note("Making a contest")
    organiser = Organiser(url)
    note("Recording the pages' files")
    solo_files, contest_files = scout(organiser)

    record = Record()
    players = [SoloPlayer(url, number, solo_files, record) for number in range(count)]
    solo = uvloop.run(play(site, players, record, seconds))

    record, seat = Record(), partial(Member, organiser.contest, organiser.invite, url)
    members = [seat(number, contest_files, record) for number in range(count)]
    contest, wrong = uvloop.run(play_contest(site, organiser, members, record, seconds))

    ratio = contest.save_ms(99) / solo.save_ms(99)
    return [
        *figures_of("Solo", solo),
        *figures_of("Contest", contest),
        Figure("Contest: wrong rows on the projector", wrong, at_most=0),
        Figure("Saves' 99th percentile, contest to solo", ratio, at_most=2),
    ]


def figures_of(name: str, outcome: Outcome) -> list[Figure]:
    record = outcome.record
    return [
        Figure(f"{name}: the last first board", max(record.first_boards, default=0), " s"),
        Figure(f"{name}: saves", len(record.saves), at_least=1),
        Figure(f"{name}: a save, median", outcome.save_ms(50), " ms"),
        Figure(f"{name}: a save, 99th percentile", outcome.save_ms(99), " ms"),
        Figure(f"{name}: solves", outcome.solves, at_least=1),
        Figure(f"{name}: web CPU", 100 * outcome.web_cores, "%"),
        Figure(f"{name}: errors", record.timings.errors.total(), at_most=0),
        Figure(f"{name}: moves lost, of {outcome.moves}", outcome.lost, at_most=0),
    ]


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", choices=SITES, help="leave the other site out")
    add("--players", type=int, help="in each crowd (default: 200, or 35 in embedded mode)")
    add("--seconds", type=float, default=120, help="of play by each player (default: 120)")
    options = parser.parse_args()
    # As Ctrl-C, which stops the servers on the way out. The event loop would swallow an exit.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    met = True
    for name in [options.only] if options.only else SITES:
        where, usual, start_site = SITES[name]
        count = options.players or usual
        with start_site(largest_side=LARGEST_SIDE, SHAKA_POOL_STYLE="plain") as site:
            met &= report(f"{count} players {where}", measure(site, count, options.seconds))
    return met


if __name__ == "__main__":
    sys.exit(not main())
