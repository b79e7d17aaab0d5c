"""The ordinary means that the prepared SQL and the WSGI bridge stand in for."""

import os
from collections.abc import Sequence
from typing import Any
from unittest.mock import patch
from uuid import UUID

from a2wsgi import WSGIMiddleware
from django.apps import AppConfig, apps
from django.contrib.sessions.backends import db


def select_for_move(player_id: int, attempt_id: UUID) -> Any:
    attempts = apps.get_model("play.Attempt").objects.filter(player=player_id, pk=attempt_id)
    locked = attempts.select_for_update(of=["board"], no_key=True)
    return locked.select_related("board", "puzzle").first()


def write_moves(board: Any, moves: Sequence[Any]) -> None:
    apps.get_model("play.Move").objects.bulk_create(moves)
    board.save(update_fields=["marks", "seq", "cells_logged", "moved_at", "solved"])


def active_user(user_id: int) -> Any:
    return apps.get_model("accounts.User").objects.filter(pk=user_id, is_active=True).first()


def a2wsgi_bridge(handler: Any, threads: int, shares: object) -> WSGIMiddleware:
    return WSGIMiddleware(handler, threads)


MOVES = {
    "puzzles.play.attempts.select_for_move": select_for_move,
    "puzzles.play.moves.write_moves": write_moves,
}
PLAYER = {
    "accounts.guests.active_user": active_user,
    "accounts.sessions.SessionStore.load": db.SessionStore.load,
}
SUBSTITUTES: dict[str, dict[str, Any]] = {
    "The ORM for the attempt and the move": MOVES,
    "The ORM for the session and the player too": MOVES | PLAYER,
    "a2wsgi for the bridge": {"shakaserver.http.wsgi_bridge.WSGIBridge": a2wsgi_bridge},
}


class SubstitutesConfig(AppConfig):
    name = "benchmarks.service"

    def ready(self) -> None:
        for target, substitute in SUBSTITUTES[os.environ["BENCHMARK_SUBSTITUTE"]].items():
            patch(target, substitute).start()
