"""A browser's connections and cookies, at a small share of the server's cost for each request.

The clients of a load share its cores with the server, and a general HTTP client would take more
CPU to ask for a static file than the server takes to send it.
"""

import asyncio
import gzip
import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Self
from urllib.parse import urlsplit

from httptools import HttpResponseParser

from benchmarks.service.recording import Request, Session

CONNECTIONS = 6
TIMEOUT_SECONDS = 30
PERSONAL_HEADERS = {"content-length", "cookie", "host", "x-csrftoken", "x-player-id"}


class RequestError(Exception):
    pass


@dataclass
class Timings:
    """How long each answer took. Static files are left out, since they would drown the rest."""

    seconds: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)


@dataclass
class Reply:
    status: int = 0
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""

    def text(self) -> str:
        is_packed = (b"content-encoding", b"gzip") in self.headers
        return (gzip.decompress(self.body) if is_packed else self.body).decode()

    def json(self) -> Any:
        return json.loads(self.text())


class Connection(asyncio.Protocol):
    """One HTTP/1.1 connection that is kept alive. The `on_` methods are the parser's."""

    def __init__(self) -> None:
        self._parser = HttpResponseParser(self)
        self._answered: asyncio.Future[Reply] | None = None

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def ask(self, message: bytes) -> asyncio.Future[Reply]:
        self._reply, self._answered = Reply(), asyncio.get_running_loop().create_future()
        self.transport.write(message)
        return self._answered

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def connection_lost(self, error: Exception | None) -> None:
        if self._answered and not self._answered.done():
            self._answered.set_exception(RequestError("a connection was closed"))

    def on_header(self, name: bytes, value: bytes) -> None:
        self._reply.headers.append((name, value))

    def on_body(self, part: bytes) -> None:
        self._reply.body += part

    def on_message_complete(self) -> None:
        self._reply.status = self._parser.get_status_code()
        if self._answered and not self._answered.done():
            self._answered.set_result(self._reply)


class Visitor:
    """Any answer but a success raises `RequestError`."""

    def __init__(self, url: str, timings: Timings) -> None:
        self.url, self.timings = url, timings
        self.cookies: dict[str, str] = {}
        self._address = urlsplit(url)
        self._player_id = ""
        self._idle: list[Connection] = []
        self._opened: list[Connection] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for connection in self._opened:
            connection.transport.close()

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def get(self, path: str) -> Reply:
        return await self.send(Request(0, "GET", path, {}, b""))

    async def post(self, path: str, body: object = None) -> Any:
        headers, text = {"content-type": "application/json"}, json.dumps(body or {})
        return (await self.send(Request(0, "POST", path, headers, text.encode()))).json()

    async def send(self, request: Request, path: str = "") -> Reply:
        start = time.perf_counter()
        connection = await self._connection()
        reply = await connection.ask(self._message(request, path or request.path))
        self._idle.append(connection)
        if not request.is_file:
            self.timings.seconds.append(time.perf_counter() - start)
            self._remember(reply)
        if reply.status >= 300:
            raise RequestError(f"status {reply.status}")
        return reply

    async def fetch_files(self, requests: Iterable[Request]) -> None:
        async def take_turns(queue: Iterator[Request]) -> None:
            for request in queue:
                await self.send(request)

        files = list(requests)
        queue = iter(files)
        await asyncio.gather(*(take_turns(queue) for _ in files[:CONNECTIONS]))

    async def replay(self, session: Session, speed: float = 1, until: int | None = None) -> None:
        """Send a session's requests, by the clock, so that a slow server gets no less load."""
        start, attempt = time.perf_counter(), session.attempt
        for (at, are_files), requests in groupby(session.requests[:until], _turn_of):
            await asyncio.sleep(start + at / speed - time.perf_counter())
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if are_files:
                    await self.fetch_files(requests)
                    continue
                for request in requests:
                    reply = await self.send(request, request.path.replace(session.attempt, attempt))
                    if request.path.endswith("/attempts/"):
                        attempt = reply.json()["id"]
                    elif request.path.endswith("/submit/"):
                        _check_verdict(reply.json(), session)

    async def _connection(self) -> Connection:
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        loop, address = asyncio.get_running_loop(), self._address
        _, connection = await loop.create_connection(Connection, address.hostname, address.port)
        self._opened.append(connection)
        return connection

    def _message(self, request: Request, path: str) -> bytes:
        own = {"host": self._address.netloc, "cookie": self.cookie_header}
        if request.method != "GET":
            own["x-csrftoken"] = self.cookies.get("csrftoken", "")
            own["content-length"] = str(len(request.body))
        if "x-player-id" in request.headers:
            own["x-player-id"] = self._player_id
        lines = [f"{n}: {v}\r\n" for n, v in request.headers.items() if n not in PERSONAL_HEADERS]
        lines += [f"{name}: {value}\r\n" for name, value in own.items() if value]
        return f"{request.method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode() + request.body

    def _remember(self, reply: Reply) -> None:
        for name, value in reply.headers:
            if name == b"set-cookie":
                cookie, _, text = value.decode().partition(";")[0].partition("=")
                self.cookies[cookie] = text
            elif name == b"x-player-id":
                self._player_id = value.decode()


def _turn_of(request: Request) -> tuple[float, bool]:
    return request.at, request.is_file


def _check_verdict(verdict: dict[str, Any], session: Session) -> None:
    if not verdict["solved"] or verdict["attempt"]["seq"] < session.moves:
        raise RequestError("a move or a solve was lost")
