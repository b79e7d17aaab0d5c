"""Co-op players on real sockets, and the time that their moves take to reach each other."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks.service.clients import Client, Tally
from benchmarks.timing import percentile
from puzzles.engine.board import BLANK, DOT, open_cells
from tests.support.servers import Web

PLAYERS = 4
PING_EVERY = 5
QUIET_SECONDS = 2
LATE_SECONDS = 10


@dataclass
class Traffic:
    """When each move was sent, and how long each delivery to another player took."""

    sent: dict[str, float] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: float = 0

    @property
    def cpu_ms_per_move(self) -> float:
        return 1000 * self.cpu_seconds / len(self.sent)

    @property
    def lost(self) -> int:
        return (PLAYERS - 1) * len(self.sent) - len(self.seconds)

    def milliseconds(self, percent: float) -> float:
        return 1000 * percentile(self.seconds or [LATE_SECONDS], percent)


class Player(Client):
    room: dict[str, Any]

    async def post(self, path: str, body: object = None) -> Any:
        answer = await self.request("POST", f"/api/v1/{path}", body or {})
        if answer is None:
            raise RuntimeError(f"POST {path} failed: {dict(self.tally.errors)}")
        return answer

    async def connect(self, url: str, stack: AsyncExitStack) -> aiohttp.ClientWebSocketResponse:
        """A session is tied to one server, and the baseline has another."""
        session = aiohttp.ClientSession(url, cookie_jar=self._http.cookie_jar)
        await stack.enter_async_context(session)
        socket = session.ws_connect(f"/ws/rooms/{self.room['code']}/", origin=url)
        return await stack.enter_async_context(socket)


async def open_room(url: str, stack: AsyncExitStack) -> list[Player]:
    host, *others = players = [
        await stack.enter_async_context(Player(url, Tally())) for _ in range(PLAYERS)
    ]
    # Starting the daily makes each of them a guest.
    dailies = await asyncio.gather(*(player.start_daily() for player in players))
    genre = dailies[0]["genre"]
    path = f"rooms/{(await host.post('rooms/', {'kind': 'coop', 'genre': genre}))['code']}/"
    for player in others:
        await player.post(f"{path}join/")
    await host.post(f"{path}start/")
    for player in players:
        player.room = await player.post(f"{path}join/")
    return players


async def play(web: Web, players: list[Player], seconds: int) -> Traffic:
    """Everyone moves once a second, whether or not the server keeps up."""
    traffic, rng = Traffic(), Random(0)
    async with AsyncExitStack() as stack:
        sockets = [await player.connect(web.url, stack) for player in players]
        await asyncio.gather(*map(_settle, sockets))
        start, cpu_before = time.perf_counter(), _cpu_seconds(web)
        movers, listeners = [], []
        for player, socket in zip(players, sockets, strict=True):
            moves = _moves(player.room, seconds, rng)
            movers.append(_send(socket, player.room, moves, start + rng.random(), traffic))
            listeners.append(asyncio.create_task(_listen(socket, moves, traffic)))
        await asyncio.gather(*movers)
        deadline = time.perf_counter() + LATE_SECONDS
        while traffic.lost and time.perf_counter() < deadline:
            await asyncio.sleep(0.1)
        traffic.cpu_seconds = _cpu_seconds(web) - cpu_before
        for listener in listeners:
            listener.cancel()
    return traffic


async def _settle(socket: aiohttp.ClientWebSocketResponse) -> None:
    """Wait for the server to answer, and for the news of everyone's arrival to die down."""
    await socket.send_json({"type": "ping"})
    await socket.receive()
    with suppress(TimeoutError):
        while not socket.closed:
            await socket.receive(QUIET_SECONDS)


def _cpu_seconds(web: Web) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in web.family()))


def _moves(room: dict[str, Any], count: int, rng: Random) -> list[dict[str, Any]]:
    cells = list(open_cells(room["game"]["grid"]))
    return [
        {"id": str(uuid4()), "cells": [[*rng.choice(cells), rng.choice([DOT, BLANK])]]}
        for _ in range(count)
    ]


async def _send(
    socket: aiohttp.ClientWebSocketResponse,
    room: dict[str, Any],
    moves: list[dict[str, Any]],
    start: float,
    traffic: Traffic,
) -> None:
    for number, move in enumerate(moves):
        await asyncio.sleep(start + number - time.perf_counter())
        traffic.sent[move["id"]] = time.perf_counter()
        # A move that a closed socket cannot carry counts as lost.
        with suppress(ConnectionError):
            frame = {"type": "moves", "ref": number, "attempt": room["attempt"], "moves": [move]}
            await socket.send_json(frame)
            if number % PING_EVERY == room["you"]["id"] % PING_EVERY:
                await socket.send_json({"type": "ping"})


async def _listen(
    socket: aiohttp.ClientWebSocketResponse, own: list[dict[str, Any]], traffic: Traffic
) -> None:
    known = {move["id"] for move in own}
    async for message in socket:
        for move in json.loads(message.data).get("moves", []):
            if move["id"] in traffic.sent and move["id"] not in known:
                known.add(move["id"])
                traffic.seconds.append(time.perf_counter() - traffic.sent[move["id"]])
