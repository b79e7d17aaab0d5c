"""The API's requests, as a client sends them."""

from uuid import uuid4

ATTEMPTS = "/api/v1/attempts/"


def start(api, mode="daily", genre="shakashaka", **fields):
    return api.post(ATTEMPTS, {"genre": genre, "mode": mode, **fields})


def move(*cells, **fields):
    return {"id": str(uuid4()), "cells": [list(cell) for cell in cells], **fields}


def read(api, attempt, part=""):
    return api.get(f"{ATTEMPTS}{attempt.pk}/{part}")


def send(api, attempt, *moves):
    return api.post(f"{ATTEMPTS}{attempt.pk}/moves/", {"moves": list(moves)})


def hint(api, attempt, **body):
    return api.post(f"{ATTEMPTS}{attempt.pk}/hint/", body or None)


def nudge(api, attempt):
    return api.post(f"{ATTEMPTS}{attempt.pk}/nudge/")


def give_up(api, attempt):
    return api.post(f"{ATTEMPTS}{attempt.pk}/give-up/")


def submit(api, attempt, marks=None):
    marks = attempt.puzzle.solution if marks is None else marks
    return api.post(f"{ATTEMPTS}{attempt.pk}/submit/", {"marks": marks})


def refusal(response):
    return response.status_code, response.json()["code"]
