"""How many players a site holds, beside an earlier revision.

Chromium plays each revision once, and its traffic is then replayed by a growing crowd. Name some
of the parts to run only those.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.baseline import Runs, report_beside
from benchmarks.service.crowds import CoopCrowd, SoloCrowd, Stage, hold, open_room, ramp
from benchmarks.service.recording import Script, Session, chromium, record_coop, record_daily
from benchmarks.service.site import ROOT, Site, embedded_site, running_site
from benchmarks.service.visitor import Timings, Visitor
from benchmarks.timing import Figure, report
from tests.support.players import Player
from tests.support.revisions import Revision

TITLE = "Under load"
PARTS = {
    "idle": "requests from a tab that is left alone",
    "cold": "web CPU for a play page with all its files",
    "burst": "a hundred people who open the daily and press Start in one second",
    "solo": "players of the daily held, on Postgres and Redis",
    "coop": "co-op players held",
    "embedded": "players of the daily held by `up` on SQLite",
}
SOLO_MS, COOP_MS = 300, 150
FIRST_SOLO_PLAYERS, FIRST_COOP_PLAYERS = 150, 40
COLD_PAGES = 30
BURST_PLAYERS = 100
DAILY_SIDE = 10
# Both sides need the same rate limits, which it raises.
SETTINGS_FILE = "benchmarks/service/settings.py"


def measure(code: Path, options: Namespace) -> Iterator[Figure]:
    parts, peaks = options.parts, []
    threads = {"SHAKA_WEB_THREADS": options.threads} if options.threads else {}
    if parts - {"embedded"}:
        with running_site(options.workers, code, DAILY_SIDE, **threads) as site:
            yield from measure_site(site, options)
        peaks.append(site.peak_megabytes)
    if "embedded" in parts:
        with embedded_site(code, DAILY_SIDE, **threads) as site:
            stage = uvloop.run(solo(site, record_session(site, idle_seconds=0), options))
        yield from held("Embedded", stage, options, ratio=2)
        peaks.append(site.peak_megabytes)
    yield Figure("Largest web process", max(peaks), " MB", at_most=250)


def measure_site(site: Site, options: Namespace) -> Iterator[Figure]:
    parts = options.parts
    if parts & {"idle", "cold", "burst", "solo"}:
        session = record_session(site, idle_seconds=60 * ("idle" in parts))
        files = sum(request.is_file for request in session.requests)
        yield Figure("A session's static files", files)
        yield Figure("A session's other requests", len(session.requests) - files)
    if "idle" in parts:
        yield Figure("Requests in an idle minute", session.idle_requests, at_most=1)
    if "cold" in parts:
        cost = uvloop.run(cold_page_ms(site, session))
        yield Figure("Web CPU for a cold page", cost, " ms", ratio_at_most=1 / 3)
    if "burst" in parts:
        slowest = uvloop.run(burst_seconds(site, session))
        yield Figure(f"Slowest of {BURST_PLAYERS} at once", slowest, " s", ratio_at_most=0.5)
    if "solo" in parts:
        yield from held("Solo", uvloop.run(solo(site, session, options)), options, ratio=2.5)
    if "coop" in parts:
        stage = uvloop.run(coop(site, record_script(site), options))
        yield from held("Co-op", stage, options, ratio=2, limit_ms=COOP_MS)
    site.note_memory()


def held(
    name: str, stage: Stage, options: Namespace, ratio: float, limit_ms: int = SOLO_MS
) -> Iterator[Figure]:
    if options.players:
        yield Figure(f"{name}: errors", stage.errors, at_most=0)
    else:
        yield Figure(f"{name}: players held", stage.players, ratio_at_least=ratio)
    yield Figure(f"{name}: median", stage.median_ms, " ms")
    yield Figure(f"{name}: 99th percentile", stage.slowest_ms, " ms", at_most=limit_ms)
    yield Figure(f"{name}: the clients' share of a core", 100 * stage.client_cores, "%")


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


async def solo(site: Site, session: Session, options: Namespace) -> Stage:
    await warm_up(site, session)
    async with SoloCrowd(site.web.url, session, options.speed) as crowd:
        return await carry(site, crowd, FIRST_SOLO_PLAYERS, SOLO_MS, options)


async def coop(site: Site, script: Script, options: Namespace) -> Stage:
    async with CoopCrowd(site.web.url, script) as crowd:
        return await carry(site, crowd, FIRST_COOP_PLAYERS, COOP_MS, options)


async def carry(
    site: Site, crowd: SoloCrowd | CoopCrowd, first: int, limit_ms: int, options: Namespace
) -> Stage:
    if not options.players:
        return await ramp(site, crowd, first, limit_ms, options.seconds)
    await crowd.grow(options.players)
    return await hold(site, crowd, options.seconds)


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
    add("--seconds", type=float, default=3, help="measured at each load (default: 3)")
    add("--speed", type=float, default=12, help="of a solo session's replay (default: 12)")
    add("--workers", type=int, default=2, help="web processes (default: 2)")
    add("--threads", type=int, help="in each web process (default: each revision's own)")
    options = parser.parse_args()
    options.parts = set(options.parts or PARTS)
    return options


def main() -> bool:
    options = read_options()
    if options.alone:
        return report(TITLE, list(measure(ROOT, options)))
    with TemporaryDirectory() as folder:
        old = Revision(options.baseline, folder).folder
        copy(ROOT / SETTINGS_FILE, old / SETTINGS_FILE)
        runs: dict[Path, Runs] = {old: defaultdict(list), ROOT: defaultdict(list)}
        for number in range(options.rounds):
            for code in (old, ROOT)[:: -1 if number % 2 else 1]:
                print("Now" if code == ROOT else options.baseline, file=sys.stderr)
                for figure in measure(code, options):
                    runs[code][TITLE, figure.name, 1].append(figure)
    return report_beside(options.baseline, runs[old], runs[ROOT])


if __name__ == "__main__":
    sys.exit(not main())
