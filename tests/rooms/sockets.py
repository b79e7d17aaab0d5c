"""Clients of a running server, which speak to it as the pages do."""

import json
from itertools import count

import httpx
from django.conf import settings
from websockets.sync.client import connect

from puzzles.engine.board import apply_changes
from tests.factories import client_for

TIMEOUT = 30
CSRF_TOKEN = "t" * 32


def cookie_of(player):
    if player is None:
        return ""
    return f"sessionid={client_for(player).cookies[settings.SESSION_COOKIE_NAME].value}"


class Socket:
    """An open socket, which has been sent its first `room` frame."""

    def __init__(self, url, code, cookie, origin=None):
        self.connection = connect(
            f"{url.replace('http', 'ws', 1)}/ws/rooms/{code}/",
            origin=origin or url,
            additional_headers={"Cookie": cookie},
            proxy=None,
            open_timeout=TIMEOUT,
            max_queue=None,
        ).__enter__()
        self.heard = []
        self._refs = count(1)
        self.wait_for("room")

    def close(self):
        self.connection.close()

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def read(self, timeout=TIMEOUT):
        frame = json.loads(self.connection.recv(timeout))
        self.heard.append(frame)
        if frame["type"] == "room":
            self.room = frame["room"]
        return frame

    def wait_for(self, *kinds):
        while (frame := self.read())["type"] not in kinds:
            pass
        return frame

    def wait_for_room(self, condition):
        while not condition(self.room):
            self.wait_for("room")
        return self.room

    def send_moves(self, *moves):
        self.send("moves", ref=next(self._refs), attempt=self.room["attempt"], moves=moves)

    def store(self, *moves):
        self.send_moves(*moves)
        return self.wait_for("stored", "error")

    def drain(self):
        """Read all that was published before now, and return it."""
        start = len(self.heard)
        self.send("ping")
        self.wait_for("pong")
        return self.heard[start:]


class Replica:
    """A copy of a co-op board that keeps to the protocol: a queue, a last number, catching up."""

    def __init__(self, url, code, player):
        self.url, self.code, self.cookie = url, code, cookie_of(player)
        headers = {"Cookie": f"{self.cookie}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
        self.http = httpx.Client(base_url=f"{url}/api/v1/", headers=headers, timeout=TIMEOUT)
        self.socket = Socket(url, code, self.cookie)
        own = next(entry for entry in self.socket.room["game"]["entries"] if entry["is_you"])
        self.seq, self.marks = own["seq"], tuple(own["marks"])
        self.path = f"attempts/{self.socket.room['attempt']}/moves/"
        self.queue = []

    def connect(self):
        self.socket = Socket(self.url, self.code, self.cookie)
        self.catch_up()

    def disconnect(self):
        if self.socket:
            self.socket.close()
        self.socket = None

    def send_queue(self):
        """Over the socket it does not wait, so the moves stay queued until they come back."""
        if self.socket:
            self.socket.send_moves(*self.queue)
        else:
            self.http.post(self.path, json={"moves": self.queue}).raise_for_status()
            self.queue = []

    def take(self, frames):
        for frame in frames:
            if frame["type"] == "moves":
                self._apply(frame["moves"])

    def catch_up(self):
        log = self.http.get(self.path, params={"after": self.seq}).raise_for_status().json()
        self._apply(log["moves"])

    def _apply(self, moves):
        for move in moves:
            if move["seq"] > self.seq + 1:
                self.catch_up()
            if move["seq"] == self.seq + 1:
                self.seq, self.marks = move["seq"], apply_changes(self.marks, move["cells"])
            self.queue = [queued for queued in self.queue if queued["id"] != move["id"]]
