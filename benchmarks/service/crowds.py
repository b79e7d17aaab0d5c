"""Crowds of recorded players, and the ramp that finds how large a crowd a site holds."""

import asyncio
import json
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks.service.recording import Script, Session
from benchmarks.service.site import Site
from benchmarks.service.visitor import RequestError, Timings, Visitor
from benchmarks.timing import percentile
from puzzles.engine.board import BLANK, DOT, open_cells

ROOM = {"kind": "coop", "genre": "shakashaka", "size": "10x10", "difficulty": "easy"}
ROOM_PLAYERS = 4
LONGEST_STRIDE, SHORT_STRIDE = 4, 1.1
# The ramp strides straight to the load at which each web process would use this share of a core.
EASY_CPU = 0.4
# Nothing is kept of the first moments after new rooms open.
SETTLE_SECONDS = 1


class Crowd(AsyncExitStack):
    """Running players. Their failures are counted, and they all end with the crowd."""

    def __init__(self) -> None:
        super().__init__()
        self.timings = Timings()
        self._running: set[asyncio.Task[None]] = set()

    async def __aexit__(self, *error: Any) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await super().__aexit__(*error)

    @abstractmethod
    async def grow(self, players: int) -> None: ...

    @abstractmethod
    def size(self) -> float:
        """The players that the server has carried since the last call."""

    def spawn(self, work: Callable[..., Any], *args: object) -> None:
        async def counted() -> None:
            try:
                await work(*args)
            except (RequestError, OSError, aiohttp.ClientError) as error:
                self.timings.errors[str(error) or type(error).__name__] += 1

        self._running.add(task := asyncio.create_task(counted()))
        task.add_done_callback(self._running.discard)


@dataclass(frozen=True)
class Stage:
    players: float
    median_ms: float
    slowest_ms: float
    """The 99th percentile."""
    errors: int
    web_cores: float
    client_cores: float


async def hold(site: Site, crowd: Crowd, seconds: float) -> Stage:
    crowd.timings.seconds.clear()
    crowd.size()
    web, own = site.web_cpu_seconds(), time.process_time()
    await asyncio.sleep(seconds)
    waits, errors = crowd.timings.seconds or [seconds], crowd.timings.errors
    stage = Stage(
        players=crowd.size(),
        median_ms=1000 * percentile(waits, 50),
        slowest_ms=1000 * percentile(waits, 99),
        errors=errors.total(),
        web_cores=(site.web_cpu_seconds() - web) / seconds,
        client_cores=(time.process_time() - own) / seconds,
    )
    print(
        f"  {stage.players:5.0f} players: median {stage.median_ms:4.0f} ms, "
        f"99th percentile {stage.slowest_ms:4.0f} ms, web {stage.web_cores:.2f} cores, "
        f"clients {stage.client_cores:.2f}",
        *(f"({times} × {error})" for error, times in errors.items()),
        file=sys.stderr,
    )
    errors.clear()
    site.note_memory()
    return stage


async def ramp(site: Site, crowd: Crowd, players: float, limit_ms: int, seconds: float) -> Stage:
    """The last stage within the limit. One miss may be a hiccup, so it takes two to end it."""
    held, misses = None, 0
    while misses < 2:
        await crowd.grow(round(players))
        stage = await hold(site, crowd, seconds)
        if stage.errors or stage.slowest_ms > limit_ms:
            misses += 1
        else:
            held, misses = stage, 0
        room = 1 if misses else EASY_CPU * site.web_processes / stage.web_cores
        players *= max(SHORT_STRIDE, min(room, LONGEST_STRIDE))
    return held or replace(stage, players=0)


class SoloCrowd(Crowd):
    """New visitors who each play the daily once, as often as keeps a number of them playing.

    At a `speed` above 1 each hurries through the session. They arrive no more often, so the server
    gets the same requests a second on fewer connections, and a new load is steady sooner. Too high
    a speed hides an overload, since visitors who wait for each answer then fall behind.
    """

    def __init__(self, url: str, session: Session, speed: float) -> None:
        super().__init__()
        self._url, self._session, self._speed = url, session, speed
        self._players = 0
        self._since = time.perf_counter()

    async def grow(self, players: int) -> None:
        is_first, self._players = not self._players, players
        if is_first:
            self.spawn(self._arrive)
        # A session's costs are uneven, so a load is steady only after a whole one.
        await asyncio.sleep(self._session.seconds / self._speed)

    def size(self) -> float:
        """By the answers that came, which trail the arrivals if the server falls behind."""
        timed = sum(not request.is_file for request in self._session.requests)
        since, self._since = self._since, time.perf_counter()
        carried = len(self.timings.seconds) / (self._since - since) * self._session.seconds / timed
        return min(carried, self._players)

    async def _arrive(self) -> None:
        rng, due = Random(0), time.perf_counter()
        while True:
            due += rng.uniform(0, 2) * self._session.seconds / self._players
            await asyncio.sleep(due - time.perf_counter())
            self.spawn(self._play)

    async def _play(self) -> None:
        with Visitor(self._url, self.timings) as visitor:
            await visitor.replay(self._session, self._speed)


async def open_room(url: str) -> list[tuple[Visitor, dict[str, Any]]]:
    """New guests in a co-op game, each with the room as they see it."""
    host, *others = visitors = [Visitor(url, Timings()) for _ in range(ROOM_PLAYERS)]
    for visitor in visitors:
        visitor.cookies["csrftoken"] = uuid4().hex
    room = await host.post("/api/v1/rooms/", ROOM)
    path = f"/api/v1/rooms/{room['code']}/"
    for visitor in others:
        await visitor.post(f"{path}join/")
    await host.post(f"{path}start/")
    seats = []
    for visitor in visitors:
        with visitor:
            seats.append((visitor, (await visitor.get(path)).json()))
    return seats


class CoopCrowd(Crowd):
    """Rooms whose players repeat a script. A wait lasts from a move or a cursor to its arrival.

    Everyone rests while new rooms open, since a ramp opens them far faster than people would.
    """

    def __init__(self, url: str, script: Script) -> None:
        super().__init__()
        self._url, self._script, self._rng = url, script, Random(0)
        self._players = 0
        self._resting = True
        self._on_the_way: dict[tuple[object, ...], tuple[float, int]] = {}

    async def grow(self, players: int) -> None:
        self._resting = True
        wanted = range(self._players, max(players, self._players + 1), ROOM_PLAYERS)
        await asyncio.gather(*(self._open_room() for _ in wanted))
        self._resting = False
        await asyncio.sleep(SETTLE_SECONDS)

    def size(self) -> float:
        overdue = time.perf_counter() - 3 * SETTLE_SECONDS
        for key in [key for key, (at, _) in self._on_the_way.items() if at < overdue]:
            self.timings.errors["a frame was lost or three seconds late"] += 1
            del self._on_the_way[key]
        return self._players

    async def _open_room(self) -> None:
        http = await self.enter_async_context(aiohttp.ClientSession(self._url))
        for visitor, room in await open_room(self._url):
            headers = {"Cookie": visitor.cookie_header}
            socket = await http.ws_connect(
                f"/ws/rooms/{room['code']}/", origin=self._url, headers=headers
            )
            await socket.receive()
            self.spawn(self._listen, socket, room)
            self.spawn(self._play, socket, room)
            self._players += 1

    async def _play(self, socket: aiohttp.ClientWebSocketResponse, room: dict[str, Any]) -> None:
        cells, script = list(open_cells(room["game"]["grid"])), self._script
        start, places = time.perf_counter() - self._rng.uniform(0, script.seconds), count()
        for lap in count():
            for at, recorded in script.frames:
                delay = start + lap * script.seconds + at - time.perf_counter()
                if delay < 0 and lap == 0:
                    continue
                await asyncio.sleep(delay)
                if recorded["type"] == "ping":
                    await socket.send_json(recorded)
                elif not self._resting:
                    cell = cells[next(places) % len(cells)]
                    await socket.send_json(self._own_frame(recorded, room, cell))

    def _own_frame(self, recorded: dict[str, Any], room: dict[str, Any], cell: Any) -> object:
        if recorded["type"] == "cursor":
            key = room["code"], room["you"]["seat"], *cell
            self._on_the_way[key] = time.perf_counter(), ROOM_PLAYERS - 1
            return recorded | {"cell": cell}
        moves = [
            move | {"id": str(uuid4()), "cells": [[*cell, self._rng.choice([DOT, BLANK])]]}
            for move in recorded["moves"]
        ]
        for move in moves:
            self._on_the_way[move["id"],] = time.perf_counter(), ROOM_PLAYERS
        return recorded | {"attempt": room["attempt"], "moves": moves}

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, room: dict[str, Any]) -> None:
        async for message in socket:
            frame = json.loads(message.data)
            if frame["type"] == "cursor" and frame["seat"] != room["you"]["seat"]:
                self._note_arrival((room["code"], frame["seat"], *frame["cell"]))
            elif frame["type"] == "moves":
                for move in frame["moves"]:
                    self._note_arrival((move["id"],))
            elif frame["type"] == "error":
                self.timings.errors[frame["code"]] += 1
        raise RequestError("a socket was closed")

    def _note_arrival(self, key: tuple[object, ...]) -> None:
        if key in self._on_the_way:
            sent_at, awaited = self._on_the_way.pop(key)
            self.timings.seconds.append(time.perf_counter() - sent_at)
            if awaited > 1:
                self._on_the_way[key] = sent_at, awaited - 1
