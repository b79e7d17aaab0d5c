"""A player who uses a running server through its API."""

from uuid import uuid4

import httpx

from puzzles.engine.analysis import analyse
from puzzles.engine.board import as_grid, changes_between
from puzzles.genres import get_genre
from tests.support.waiting import wait_until

PASSWORD = "four corners make a diamond"


class Player:
    def __init__(self, url, jar=None):
        """Players who share a `jar` of cookies are one browser."""
        self.http = httpx.Client(base_url=url, cookies=jar, timeout=30)
        self.http.get("/").raise_for_status()

    def get(self, path):
        return self.http.get(f"/api/v1/{path}")

    def post(self, path, body=None):
        return self.http.post(f"/api/v1/{path}", json=body, headers=self._csrf())

    def send_form(self, path, **fields):
        return self.http.post(path, data=fields, headers=self._csrf())

    def start(self, genre="shakashaka", mode="daily", **terms):
        """A new attempt, once its pool has a puzzle."""

        def started():
            response = self.post("attempts/", {"genre": genre, "mode": mode, **terms})
            return response.status_code != 503 and response.raise_for_status().json()

        return wait_until(started)

    def send_moves(self, attempt, *moves):
        return self.post(f"attempts/{attempt['id']}/moves/", {"moves": moves})

    def submit(self, attempt, marks):
        return self.post(f"attempts/{attempt['id']}/submit/", {"marks": marks})

    def log_of(self, attempt):
        return self.get(f"attempts/{attempt['id']}/moves/").raise_for_status().json()

    def _csrf(self):
        return {"X-CSRFToken": self.http.cookies["csrftoken"]}


def new_move(*cells):
    return {"id": str(uuid4()), "cells": [list(cell) for cell in cells]}


def solution_of(attempt):
    """The server never tells, so it is worked out from the clues."""
    return list(analyse(get_genre(attempt["genre"]), as_grid(attempt["grid"])).solutions[0])


def solving_moves(attempt):
    return [new_move(cell) for cell in changes_between(attempt["marks"], solution_of(attempt))]
