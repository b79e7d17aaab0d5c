"""How many players a site holds, beside an earlier revision.

Chromium plays each revision once, and its traffic is then replayed by a growing crowd. The two
revisions take turns at each part. Name some of the parts to run only those.
"""

import asyncio
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.baseline import Runs, report_beside
from benchmarks.service.crowds import CoopCrowd, Crowd, SoloCrowd, Stage, hold, open_room, ramp
from benchmarks.service.recording import Script, Session, chromium, record_coop, record_daily
from benchmarks.service.site import ROOT, SERVERS, Site, embedded_site, running_site
from benchmarks.service.visitor import Timings, Visitor
from benchmarks.timing import Figure
from tests.support.players import Player
from tests.support.revisions import Revision

TITLE = "Under load"
PARTS = {
    "idle": "requests from a tab that is left alone",
    "cold": "web CPU for a play page with all its files",
    "burst": "a hundred people who open the daily and press Start in one second",
    "coop": "co-op players held",
    "solo": "players of the daily held, on Postgres and Redis",
    "embedded": "players of the daily held by `up` on SQLite",
}
SOLO_MS, COOP_MS = 300, 150
FIRST_SOLO_PLAYERS, FIRST_COOP_PLAYERS = 90, 40
COLD_PAGES = 30
BURST_PLAYERS = 100
DAILY_SIDE = 10
# Both sides need the same rate limits, which it raises.
SETTINGS_FILE = "benchmarks/service/settings.py"


class Side:
    """One revision's running sites, and what a browser sent to them. Each part is a method."""

    def __init__(self, name: str, code: Path, options: Namespace, stack: ExitStack) -> None:
        self.name, self.options, parts = name, options, set(options.parts)
        self.runs: Runs = defaultdict(list)
        self.sites: list[Site] = []
        # Version 1 makes only plain boards, and composing the others would keep a core busy.
        settings = {"SHAKA_POOL_STYLE": "plain", "SHAKA_WEB_THREADS": options.threads or ""}
        if parts - {"embedded"}:
            site = running_site(options.workers, code, DAILY_SIDE, options.server, **settings)
            self.site = stack.enter_context(site)
            self.sites.append(self.site)
            self.session = record_session(self.site, idle_seconds=60 * ("idle" in parts))
        if "coop" in parts:
            self.script = record_script(self.site)
        if "embedded" in parts:
            self.small_site = stack.enter_context(embedded_site(code, DAILY_SIDE, **settings))
            self.sites.append(self.small_site)
            self.small_session = record_session(self.small_site, idle_seconds=0)

    def measure(self, part: str) -> None:
        print(f"{self.name}: {part}", file=sys.stderr)
        for figure in getattr(self, part)():
            self.runs[TITLE, figure.name, 1].append(figure)

    def idle(self) -> Iterator[Figure]:
        session = self.session
        files = sum(request.is_file for request in session.requests)
        yield Figure("A session's length", session.seconds, " s")
        yield Figure("A session's static files", files)
        yield Figure("A session's other requests", len(session.requests) - files)
        yield Figure("Requests in an idle minute", session.idle_requests, at_most=1)

    def cold(self) -> Iterator[Figure]:
        cost = uvloop.run(cold_page_ms(self.site, self.session))
        yield Figure("Web CPU for a cold page", cost, " ms", ratio_at_most=1 / 3)

    def burst(self) -> Iterator[Figure]:
        slowest = uvloop.run(burst_seconds(self.site, self.session))
        yield Figure(f"Slowest of {BURST_PLAYERS} at once", slowest, " s", ratio_at_most=0.5)

    def coop(self) -> Iterator[Figure]:
        crowd = CoopCrowd(self.site.web.url, self.script)
        stage = uvloop.run(self._carry(self.site, crowd, FIRST_COOP_PLAYERS, COOP_MS))
        return self._held("Co-op", stage, COOP_MS, ratio=2)

    def solo(self) -> Iterator[Figure]:
        return self._held("Solo", self._play_daily(self.site, self.session), SOLO_MS, ratio=2.5)

    def embedded(self) -> Iterator[Figure]:
        stage = self._play_daily(self.small_site, self.small_session)
        return self._held("Embedded", stage, SOLO_MS, ratio=2)

    def memory(self) -> Iterator[Figure]:
        for site in self.sites:
            site.note_memory()
        peak = max(site.peak_megabytes for site in self.sites)
        yield Figure("Largest web process", peak, " MB", at_most=250)

    def _play_daily(self, site: Site, session: Session) -> Stage:
        uvloop.run(warm_up(site, session))
        crowd = SoloCrowd(site.web.url, session, self.options.speed)
        return uvloop.run(self._carry(site, crowd, FIRST_SOLO_PLAYERS, SOLO_MS))

    async def _carry(self, site: Site, crowd: Crowd, first: int, limit_ms: int) -> Stage:
        async with crowd:
            if not self.options.players:
                return await ramp(site, crowd, first, limit_ms, self.options.seconds)
            await crowd.grow(self.options.players)
            return await hold(site, crowd, self.options.seconds)

    def _held(self, name: str, stage: Stage, limit_ms: int, ratio: float) -> Iterator[Figure]:
        if self.options.players:
            yield Figure(f"{name}: errors", stage.errors, at_most=0)
        else:
            yield Figure(f"{name}: players held", stage.players, ratio_at_least=ratio)
        yield Figure(f"{name}: median", stage.median_ms, " ms")
        yield Figure(f"{name}: 99th percentile", stage.slowest_ms, " ms", at_most=limit_ms)
        yield Figure(f"{name}: web CPU", 100 * stage.web_cores, "%")
        yield Figure(f"{name}: the clients' CPU", 100 * stage.client_cores, "%")


def record_session(site: Site, idle_seconds: int) -> Session:
    for genre in ("shakashaka", "tapa"):
        Player(site.web.url).start(genre)  # It waits for the daily to be chosen.
    with chromium() as browser:
        return record_daily(browser.new_page(), site.web.url, idle_seconds=idle_seconds)


def record_script(site: Site) -> Script:
    url = site.web.url
    visitor, room = uvloop.run(open_room(url))[0]
    with chromium() as browser:
        page = browser.new_page()
        cookies = visitor.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        return record_coop(page, url, room["code"], room["game"]["grid"])


async def open_daily(site: Site, session: Session, until: int, delay: float = 0) -> float:
    await asyncio.sleep(delay)
    start = time.perf_counter()
    with Visitor(site.web.url, Timings()) as visitor:
        await visitor.replay(session, until=until)
    return time.perf_counter() - start


async def warm_up(site: Site, session: Session) -> None:
    """Enough visitors at once for every web process to meet every view and file."""
    await asyncio.gather(*(open_daily(site, session, session.opening) for _ in range(16)))


async def cold_page_ms(site: Site, session: Session) -> float:
    await warm_up(site, session)
    before_start = [request.method for request in session.requests].index("POST")
    before = site.web_cpu_seconds()
    for _ in range(COLD_PAGES):
        await open_daily(site, session, before_start)
    return 1000 * (site.web_cpu_seconds() - before) / COLD_PAGES


async def burst_seconds(site: Site, session: Session) -> float:
    await warm_up(site, session)
    delays = (number / BURST_PLAYERS for number in range(BURST_PLAYERS))
    waits = (open_daily(site, session, session.opening, delay) for delay in delays)
    return max(await asyncio.gather(*waits))


def read_options() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    for part, meaning in PARTS.items():
        add(f"--{part}", dest="parts", action="append_const", const=part, help=meaning)
    add("--baseline", default="f222af9", help="a git revision (default: version 1)")
    add("--alone", action="store_true", help="leave the baseline out")
    add("--rounds", type=int, default=1, help="runs of each side (default: 1)")
    add("--players", type=int, help="hold this many, in place of the ramp")
    add("--quick", dest="players", action="store_const", const=300, help="hold 300 players")
    add("--seconds", type=float, default=12, help="measured at each load (default: 12)")
    add("--speed", type=float, default=6, help="of a solo session's replay (default: 6)")
    add("--workers", type=int, default=2, help="web processes (default: 2)")
    add("--threads", type=int, help="in each web process (default: each revision's own)")
    add("--server", choices=SERVERS, default="uvicorn", help="granian is installed separately")
    options = parser.parse_args()
    options.parts = options.parts or list(PARTS)
    return options


def start_sides(options: Namespace, stack: ExitStack) -> list[Side]:
    """This checkout comes last."""
    codes = {"Now": ROOT}
    if not options.alone:
        old = Revision(options.baseline, stack.enter_context(TemporaryDirectory())).folder
        copy(ROOT / SETTINGS_FILE, old / SETTINGS_FILE)
        codes = {options.baseline: old} | codes
    return [Side(name, code, options, stack) for name, code in codes.items()]


def compare(sides: list[Side], options: Namespace) -> bool:
    for number, part in product(range(options.rounds), options.parts):
        for side in sides[:: -1 if number % 2 else 1]:
            side.measure(part)
    for side in sides:
        side.measure("memory")
    return report_beside(options.baseline, {} if options.alone else sides[0].runs, sides[-1].runs)


def main() -> bool:
    options = read_options()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # The servers are stopped on the way out.
    with ExitStack() as stack:
        return compare(start_sides(options, stack), options)


if __name__ == "__main__":
    sys.exit(not main())
