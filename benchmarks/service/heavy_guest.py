"""One guest who does the worst that the limits allow, on every route and socket message."""

import json
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import cycle
from typing import Any
from uuid import uuid4

import httpx
import psycopg
from django.conf import settings
from django.urls import URLResolver, get_resolver
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from puzzles.engine.board import MAX_SIDE, Difficulty, Size, open_cells
from puzzles.engine.generation import generate
from puzzles.engine.hints import patterns_of
from puzzles.engine.recipe import Recipe
from puzzles.formats.links import write_url
from puzzles.genres import get_genre
from tests.support.players import Player, new_move
from tests.support.waiting import wait_until

GENRE = get_genre("shakashaka")
FULL_BOARDS = 10
REQUESTS_PER_SECOND = 50
CONNECTIONS = 12
SOCKETS = 12
FRAMES_PER_SECOND = 30
VOLLEY = Counter({"api/v1/me/export/": 6, "api/v1/attempts/<uuid:id>/review/": 20})
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>|\(\?P<(\w+)>[^)]*\)")
# A guest reaches no other page of the desk. Any other write to an account would end the guest.
FORMS = ("admin/login/", "admin/curation/import/add/", "accounts/login/")
DRAFT = str(uuid4())
LAST_ACT = "api/v1/me/delete/"
# Sending every move would take minutes, so a board's first batch is copied until its log is full.
# The copies are a minute apart, which gives the review stalls to explain.
FILL_LOG = """
WITH board AS (
    UPDATE play_board SET seq = 100 * seq, cells_logged = 100 * cells_logged
    WHERE id = (SELECT board_id FROM play_attempt WHERE id = %s) RETURNING id
)
INSERT INTO play_move (board_id, seq, client_id, cells, seat, kind, made_at, paused_ms)
SELECT board_id, seq + 200 * copy, gen_random_uuid(), cells, seat, kind,
    made_at + copy * interval '1 minute', paused_ms
FROM play_move JOIN board ON board.id = board_id, generate_series(1, 99) AS copy
"""


@dataclass(frozen=True)
class Call:
    method: str
    route: str
    path: str
    body: Callable[[], Any]

    def __str__(self) -> str:
        return f"{self.method} /{self.route}"


def routes(resolver: URLResolver, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each method and route in the URL conf."""
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).strip("^$")
        if isinstance(entry, URLResolver):
            yield from routes(entry, route)
        elif view := getattr(entry.callback, "cls", None):
            methods = ("get", "post", "put", "patch", "delete")
            yield from ((name.upper(), route) for name in methods if hasattr(view, name))
        elif route in FORMS:
            yield "POST", route
        elif not route.startswith("admin/"):
            yield "GET", route


def tiled(rows: Any) -> list[list[str]]:
    """Copies of a 9×9 board, walled off from each other, which fill the largest board."""
    walled = [[*row, "#"] for row in rows] + [["#"] * 10]
    return [row * (MAX_SIDE // 10) for row in walled] * (MAX_SIDE // 10)


class HeavyGuest(Player):
    def __init__(self, url: str, database_url: str) -> None:
        super().__init__(url)
        self.url, self.answers = url, Counter[tuple[str, int]]()
        tile = generate(GENRE, Recipe(Size(9, 9), Difficulty.HARD), "heavy guest")
        self.grid: Any = tiled(tile.grid)
        self.solution = ["".join(row) for row in tiled(tile.solution)]
        self.cells = [(row, col, ".") for row, col in open_cells(self.grid)]
        self.check = self.post("own-puzzles/", {"text": write_url(GENRE, self.grid)}).json()["id"]
        verdict = f"own-puzzles/{self.check}/"
        self.code = wait_until(lambda: self.get(verdict).json()["code"], timeout=120)
        self.solved = [self._full_board(database_url) for _ in range(FULL_BOARDS)]
        self.given_up = self._board()
        self.post(f"attempts/{self.given_up}/give-up/").raise_for_status()
        self.open = self._board()
        self.room, self.spare_room = self._room(), self._room()
        self.pattern = patterns_of(GENRE)[-1].name
        self.drill = self.post("drills/", {"genre": GENRE.name, "pattern": self.pattern}).json()
        offered = dict.fromkeys(routes(get_resolver()))
        self.calls = [self._call(method, route) for method, route in offered if route != LAST_ACT]
        self._reviews = cycle(self.solved)

    def send(self, call: Call) -> float:
        """Return the seconds that the whole answer took. It is not unpacked."""
        body, headers = call.body(), self._csrf()
        path = call.path.replace("{review}", next(self._reviews))
        content: dict[str, Any] = {"data" if call.route in FORMS else "json": body}
        if isinstance(body, bytes):
            content, headers["Content-Type"] = {"content": body}, "application/json"
        start, status = time.perf_counter(), 0
        with (
            suppress(httpx.TransportError),
            self.http.stream(call.method, path, headers=headers, **content) as response,
        ):
            status = response.status_code
            for _ in response.iter_raw():
                pass
        self.answers[str(call), status] += 1
        return time.perf_counter() - start

    def flood(self, calls: list[Call], *, sockets: bool = True) -> None:
        """Start threads that go on until the process ends."""
        line = cycle(calls)

        def request() -> None:
            while True:
                time.sleep(max(CONNECTIONS / REQUESTS_PER_SECOND - self.send(next(line)), 0))

        volley = [partial(self.send, call) for call in calls for _ in range(VOLLEY[call.route])]
        requests = [request] * CONNECTIONS if calls else []
        for work in volley + requests + ([self._talk] * SOCKETS if sockets else []):
            threading.Thread(target=work, daemon=True).start()

    def _talk(self) -> None:
        url = f"{self.url.replace('http', 'ws')}/ws/rooms/{self.room['code']}/"
        cookie = {"Cookie": "; ".join(f"{k}={v}" for k, v in self.http.cookies.items())}
        small = [{"type": "cursor", "cell": [0, 0]}, {"type": "react", "reaction": "wave"}]
        moves = {"type": "moves", "attempt": self.room["attempt"]}
        origin: Any = self.url
        while True:
            with (
                suppress(WebSocketException, OSError),
                connect(url, origin=origin, additional_headers=cookie, max_queue=None) as socket,
            ):
                while True:
                    for frame in (moves | self._batch(), *small, {"type": "ping"}):
                        socket.send(json.dumps(frame))
                        self.answers[f"socket {frame['type']}", 101] += 1
                        time.sleep(1 / FRAMES_PER_SECOND)
            time.sleep(1)

    def _batch(self, cells: int = 5) -> dict[str, Any]:
        return {"moves": [new_move(*self.cells[:cells]) for _ in range(200)]}

    def _board(self) -> str:
        return str(self.start(mode="puzzle", puzzle=self.code)["id"])

    def _full_board(self, database_url: str) -> str:
        attempt = {"id": self._board()}
        self.send_moves(attempt, *self._batch()["moves"]).raise_for_status()
        with psycopg.connect(database_url) as database:
            database.execute(FILL_LOG, [attempt["id"]])
        self.submit(attempt, self.solution).raise_for_status()
        return attempt["id"]

    def _room(self) -> Any:
        code = self.post("rooms/", {"kind": "coop", "puzzle": self.code}).json()["code"]
        Player(self.url).post(f"rooms/{code}/join/").raise_for_status()
        return self.post(f"rooms/{code}/start/").raise_for_status().json()

    def _call(self, method: str, route: str) -> Call:
        """A route that has no body of its own here gets the longest that will be parsed."""
        # These import models, so they wait until Django is set up.
        from puzzles.studio.starting_boards import MOST_READ
        from puzzles.worksheets.supply import MOST_FRESH

        words = re.findall(r"[a-z][\w-]*", PARAMETER.sub("", route)) or [""]
        boards = {"review": "{review}", "solution": self.given_up, "give-up": self.given_up}
        boards |= dict.fromkeys(("result", "vote"), self.solved[0])
        boards |= {"own-puzzles": self.check, "answer": self.drill["id"]}
        board = boards.get(words[-1], self.open)
        if (method, words[-1]) == ("GET", "moves"):
            board = self.solved[0]
        room = self.spare_room if words[-1] in ("leave", "resign", "end") else self.room
        today = datetime.now(UTC).date()
        values = {"id": board, "attempt_id": board, "genre": GENRE.name, "name": self.pattern}
        values |= {"code": self.code if words == ["p"] else room["code"], "language": "en-gb"}
        values |= dict.fromkeys(("date", "day"), str(today)) | {"draft_id": DRAFT}
        path = PARAMETER.sub(lambda match: values.get(match[1] or match[2], "1"), route)
        if words == ["worksheet"]:
            path += f"?puzzle={self.code}&answers=true"
        filler = b"[" + b"[]," * (settings.MAX_BODY_BYTES // 3 - 2) + b"[]]"
        wrong = [re.sub("[^#]", "1", row) for row in self.solution]
        empty = [["."] * MAX_SIDE] * MAX_SIDE
        draft = {"genre": GENRE.name, "grid": self.grid}
        kind = {"genre": GENRE.name, "size": "10x10", "difficulty": "medium"}
        bodies: dict[str, Callable[[], Any]] = {
            "attempts": lambda: {"mode": "puzzle", "puzzle": self.code},
            "moves": partial(self._batch, cells=300),
            "hint": dict,
            "submit": lambda: {"marks": wrong},
            "rooms": lambda: {"kind": "coop", "puzzle": self.code},
            "own-puzzles": lambda: {"text": json.dumps({"genre": GENRE.name, "grid": empty})},
            "analysis": lambda: draft,
            "thin": lambda: draft,
            "finish": lambda: draft | {"grid": empty, "difficulty": "hard"},
            "drafts": lambda: draft,
            "read": lambda: {"text": "\n".join([write_url(GENRE, self.grid)] * MOST_READ)},
            "generated": lambda: kind,
            "puzzles": lambda: kind | {"count": MOST_FRESH},
            "drills": lambda: {"genre": GENRE.name, "pattern": self.pattern},
            "answer": lambda: {"id": str(uuid4()), "cells": []},
            "report": lambda: {"reason": "other", "note": "x" * 1000},
            "login": lambda: dict.fromkeys(("login", "username", "password"), uuid4().hex),
            "add": lambda: {"text": "x" * 10_000_000},
        }
        body = bodies.get(words[-1], lambda: filler) if method != "GET" else lambda: None
        return Call(method, route, f"/{path}", body)
