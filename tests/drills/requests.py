"""Asking for drills and answering them, as the page does."""

from uuid import uuid4

from puzzles.drills.models import Drill


def ask(client, genre="tapa", pattern="ring"):
    response = client.post("/api/v1/drills/", {"genre": genre, "pattern": pattern})
    assert response.status_code == 200, response.content
    return Drill.objects.get(pk=response.json()["id"])


def send(client, drill, cells, answer_id=None):
    body = {"id": str(answer_id or uuid4()), "cells": cells}
    return client.post(f"/api/v1/drills/{drill.pk}/answer/", body)


def right_mark(drill):
    return [*drill.hint.cell, drill.hint.mark]


def work_through(client, count, genre="tapa", pattern="ring"):
    """Answer the next drills rightly, and return them."""
    drills = []
    for _ in range(count):
        drills.append(drill := ask(client, genre, pattern))
        assert send(client, drill, [right_mark(drill)]).json()["verdict"] == "right"
    return drills
