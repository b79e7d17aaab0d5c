"""Players who work through several puzzles, alone or in a contest, as their browsers would."""

import asyncio
import json
import re
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks.service.recording import PAUSES, Request
from benchmarks.service.visitor import RequestError, Timings, Visitor
from puzzles.engine.board import changes_between
from tests.support.players import new_move, solution_of

PUZZLES = 5
KIND = {"genre": "shakashaka", "size": "6x6", "difficulty": "easy"}
FREE_PLAY = KIND | {"mode": "free"}
# As in `game/sync.js`, a batch goes this long after its first move.
BATCH_SECONDS = 5
# Between puzzles, a solo player looks at their result and a member at the standings.
REST_SECONDS = 3
ATTEMPT = re.compile(r'<script id="attempt" type="application/json">(.*?)</script>')


@dataclass
class Record:
    """What a crowd has met. The lists hold seconds."""

    timings: Timings = field(default_factory=Timings)
    saves: list[float] = field(default_factory=list)
    first_boards: list[float] = field(default_factory=list)


@cache
def _solution(genre: str, grid: str) -> list[str]:
    return solution_of({"genre": genre, "grid": json.loads(grid)})


class Solver(ABC):
    """A player's number sets their pace, so two crowds make their moves at the same times."""

    lobby: str

    def __init__(self, url: str, number: int, files: list[Request], record: Record) -> None:
        self.visitor = Visitor(url, record.timings)
        self.name = f"Pupil {number}"
        self.solved = 0
        self._files, self._record, self._rng = files, record, Random(number)
        self._slowness = self._rng.uniform(0.5, 1.5)
        self._sent: dict[str, set[str]] = {}

    @abstractmethod
    async def enrol(self) -> None: ...

    @abstractmethod
    async def next_attempt(self) -> str: ...

    @abstractmethod
    async def rest(self, attempt: str) -> None: ...

    def following(self, *, table: bool) -> AbstractAsyncContextManager[object]:
        return nullcontext()

    async def arrive(self) -> None:
        self.visitor.cookies["csrftoken"] = uuid4().hex
        await self.enrol()
        await self.open_page(self.lobby)

    async def open_page(self, path: str) -> str:
        request = Request(0, "GET", path, {"accept-encoding": "gzip"}, b"")
        return (await self.visitor.send(request)).text()

    async def play(self, start: float, seconds: float) -> None:
        """Wait on the page until `start`, and play for `seconds` from the first board."""
        async with self.following(table=True):
            await _sleep_until(start)
            attempt_id = await self.next_attempt()
            attempt = await self._open_board(attempt_id)
        await self.visitor.fetch_files(self._files)
        self._record.first_boards.append(time.perf_counter() - start)
        end = time.perf_counter() + seconds
        while True:
            async with self.following(table=False):
                if not await self._solve(attempt, end):
                    return
            await self.rest(attempt["id"])
            if self.solved == PUZZLES or time.perf_counter() > end:
                return
            attempt = await self._open_board(await self.next_attempt())

    async def lost_moves(self) -> int:
        lost = 0
        for attempt, sent in self._sent.items():
            log = (await self.visitor.get(f"/api/v1/attempts/{attempt}/moves/")).json()
            lost += len(sent - {move["id"] for move in log["moves"]})
        return lost

    @property
    def moves(self) -> int:
        return sum(map(len, self._sent.values()))

    async def _open_board(self, attempt: str) -> Any:
        return json.loads(ATTEMPT.findall(await self.open_page(f"/play/{attempt}/"))[0])

    async def _solve(self, attempt: Any, end: float) -> bool:
        solution = _solution(attempt["genre"], json.dumps(attempt["grid"]))
        batch: list[Any] = []
        at = due = time.perf_counter()
        for change in changes_between(attempt["marks"], solution):
            at += self._slowness * self._rng.choice(PAUSES)
            if batch and at > min(due, end):
                await self._save(attempt["id"], batch, due)
                batch = []
            if at > end:
                return False
            if not batch:
                due = at + BATCH_SECONDS
            batch.append(new_move(change))
        await self._save(attempt["id"], batch, at)
        path = f"/api/v1/attempts/{attempt['id']}/submit/"
        if not (await self.visitor.post(path, {"marks": solution}))["solved"]:
            raise RequestError("a solution was refused")
        self.solved += 1
        return True

    async def _save(self, attempt: str, moves: list[Any], when: float) -> None:
        await _sleep_until(when)
        self._sent.setdefault(attempt, set()).update(move["id"] for move in moves)
        sent_at = time.perf_counter()
        await self.visitor.post(f"/api/v1/attempts/{attempt}/moves/", {"moves": moves})
        self._record.saves.append(time.perf_counter() - sent_at)


class SoloPlayer(Solver):
    lobby = "/free/"

    async def enrol(self) -> None:
        """A member has become a guest before the start, so a solo player does too."""
        headers, body = {"content-type": "application/json"}, {"display_name": self.name}
        request = Request(0, "PATCH", "/api/v1/me/", headers, json.dumps(body).encode())
        await self.visitor.send(request)

    async def next_attempt(self) -> str:
        return str((await self.visitor.post("/api/v1/attempts/", FREE_PLAY))["id"])

    async def rest(self, attempt: str) -> None:
        await self.visitor.get(f"/api/v1/attempts/{attempt}/result/")
        await asyncio.sleep(REST_SECONDS)


class Member(Solver):
    def __init__(self, contest: str, invite: str, *args: Any) -> None:
        super().__init__(*args)
        self.lobby = f"/contests/{contest}/"
        self._invite = invite
        self._attempts: list[str] = []

    async def enrol(self) -> None:
        body = {"invite": self._invite, "display_name": self.name}
        await self.visitor.post("/api/v1/clubs/join/", body)

    async def next_attempt(self) -> str:
        if not self._attempts:
            self._attempts = (await self.visitor.post(f"/api/v1{self.lobby}start/"))["attempts"]
        return self._attempts[self.solved]

    async def rest(self, attempt: str) -> None:
        await self.open_page(self.lobby)
        async with self.following(table=True):
            await asyncio.sleep(REST_SECONDS)

    def following(self, *, table: bool) -> AbstractAsyncContextManager[object]:
        path = f"/ws{self.lobby}{'?standings' if table else ''}"
        return follow(self.visitor.url, path, self.visitor.cookie_header)


@asynccontextmanager
async def follow(url: str, path: str, cookies: str) -> AsyncIterator[list[str]]:
    """Hold a contest's socket open, and gather its frames unread."""
    frames: list[str] = []

    async def listen(socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            frames.append(message.data)

    async with (
        aiohttp.ClientSession(url, headers={"Cookie": cookies}) as http,
        http.ws_connect(path, origin=url, compress=15) as socket,
    ):
        listener = asyncio.create_task(listen(socket))
        try:
            yield frames
            if listener.done():
                raise RequestError("a socket was closed")
        finally:
            listener.cancel()


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.perf_counter())
