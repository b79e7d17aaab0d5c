"""What Chromium sends while a scripted player uses a running site.

The script is the same for every revision. What it makes the browser send is up to that revision.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from playwright.sync_api import Request as BrowserRequest

from puzzles.engine.board import DOT, Change, changes_between, open_cells
from tests.support.players import solution_of
from tests.support.programs import find_chromium

DAILY_PAGE = "/daily/shakashaka/"
# The seconds before each move, over and over: a run of quick moves, and then a think.
PAUSES = (1, 1, 2, 1, 1, 6)
MOVES = 66
TICK_SECONDS = 0.25
CELLS_PER_GLIDE = 3
# Where in a cell to press for each mark, as shares of its width and height.
SPOTS = {"1": (0.25, 0.25), "2": (0.75, 0.25), "3": (0.25, 0.75), "4": (0.75, 0.75)}


@dataclass(frozen=True)
class Request:
    at: float
    method: str
    path: str
    headers: dict[str, str]
    body: bytes

    @property
    def is_file(self) -> bool:
        return self.path.startswith("/static/")


@dataclass(frozen=True)
class Session:
    """One visit, from an empty cache to a solved daily. `opening` counts those up to Start."""

    requests: list[Request]
    opening: int
    attempt: str
    moves: int
    idle_requests: int

    @property
    def seconds(self) -> float:
        return self.requests[-1].at


@dataclass(frozen=True)
class Script:
    """The frames that a co-op player's socket sends in `seconds`, each with its time."""

    frames: list[tuple[float, dict[str, Any]]]
    seconds: int


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])


class Recorder:
    """Notes a page's requests by a clock that moves only when told, so no pause is sat through."""

    def __init__(self, page: Page) -> None:
        self.page, self.now = page, 0.0
        self.seen: list[tuple[float, BrowserRequest]] = []
        self._ended = 0
        page.on("request", lambda request: self.seen.append((self.now, request)))
        page.on("requestfinished", self._note_end)
        page.on("requestfailed", self._note_end)
        page.clock.install(time=datetime.now(UTC))
        page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=30))

    def wait(self, seconds: float, tick: float = TICK_SECONDS) -> None:
        for _ in range(round(seconds / tick)):
            self.now += tick
            self.page.clock.run_for(round(1000 * tick))
            self.settle()

    def settle(self) -> None:
        while self._ended < len(self.seen):
            self.page.wait_for_timeout(10)

    def requests(self, url: str) -> list[Request]:
        """Those that reached the network. One that the browser's cache answered has no host."""
        return [
            Request(at, each.method, each.url.removeprefix(url), headers, body_of(each))
            for at, each in self.seen
            if "host" in (headers := each.all_headers())
        ]

    def _note_end(self, request: BrowserRequest) -> None:
        self._ended += 1


def record_daily(page: Page, url: str, moves: int = MOVES, idle_seconds: int = 60) -> Session:
    """An idle spell on another puzzle follows. It is counted, and left out of the session."""
    recorder = Recorder(page)
    page.goto(url + DAILY_PAGE)
    with page.expect_response(lambda response: response.request.method == "POST") as started:
        page.get_by_role("button", name="Start").click()
    attempt = started.value.json()
    page.locator(".game-cover").wait_for(state="detached")
    recorder.settle()
    opening = len(recorder.requests(url))

    changes = changes_between(attempt["marks"], solution_of(attempt))
    # Dots make up the number, so that sessions on different puzzles are as long.
    dots = [(*changes[0][:2], DOT)] * (moves - len(changes))
    board = Board(page, attempt["grid"])
    for pause, change in zip(cycle(PAUSES), dots + changes):
        recorder.wait(pause)
        board.press(change)
    with page.expect_response(lambda response: response.url.endswith("/result/")):
        recorder.wait(2)
    recorder.wait(1)
    requests = recorder.requests(url)
    idle = _count_idle(recorder, url, idle_seconds)
    return Session(requests, opening, attempt["id"], len(dots + changes), idle)


def _count_idle(recorder: Recorder, url: str, seconds: int) -> int:
    """The requests of a tab on the other daily, from just after Start."""
    if not seconds:
        return 0
    page = recorder.page
    page.goto(f"{url}/daily/tapa/")
    page.get_by_role("button", name="Start").click()
    page.locator(".game-cover").wait_for(state="detached")
    recorder.settle()
    before = len(recorder.seen)
    recorder.wait(seconds, tick=1)
    return sum(not each.url.startswith(f"{url}/static/") for _, each in recorder.seen[before:])


def record_coop(page: Page, url: str, code: str, grid: Any, seconds: int = 5) -> Script:
    """A player with a mouse, who each second glides over a few cells and dots the last."""
    sent: list[tuple[float, str]] = []
    page.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda text: sent.append((time.monotonic(), text))),
    )
    page.clock.install()
    with page.expect_websocket() as opened:
        page.goto(f"{url}/rooms/{code}/")
    board, cells = Board(page, grid), cycle(open_cells(grid))
    page.wait_for_timeout(500)
    # The clock skips to the socket's first ping, so that the next falls within the script.
    with opened.value.expect_event("framesent"):
        page.clock.fast_forward(10_000)
    page.wait_for_timeout(500)
    start = time.monotonic()
    for second in range(seconds):
        for step in range(CELLS_PER_GLIDE):
            _wait_until(page, start + second + 0.2 * step)
            page.mouse.move(*board.point(change := (*next(cells), DOT)))
        _wait_until(page, start + second + 0.2 * CELLS_PER_GLIDE)
        board.press(change)
    _wait_until(page, start + seconds)
    frames = [(at - start, json.loads(text)) for at, text in sent if 0 <= at - start < seconds]
    return Script(frames, seconds)


class Board:
    def __init__(self, page: Page, grid: Any) -> None:
        self._page, self._rows, self._cols = page, len(grid), len(grid[0])
        cells = page.locator(".game-board [role=grid]")
        cells.wait_for()
        self._box: Any = cells.bounding_box()

    def point(self, change: Change) -> tuple[float, float]:
        row, col, mark = change
        (across, down), box = SPOTS.get(mark, (0.5, 0.5)), self._box
        return (
            box["x"] + box["width"] * (col + across) / self._cols,
            box["y"] + box["height"] * (row + down) / self._rows,
        )

    def press(self, change: Change) -> None:
        self._page.mouse.click(*self.point(change), button="right" if change[2] == DOT else "left")


def body_of(request: BrowserRequest) -> bytes:
    return request.post_data_buffer or b""


def _wait_until(page: Page, moment: float) -> None:
    page.wait_for_timeout(max(0, 1000 * (moment - time.monotonic())))
