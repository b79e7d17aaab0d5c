from typing import Any

from django.db.models import Prefetch

from accounts.models import User
from puzzles.play.models import Attempt, Move


def export_attempts(player: User) -> list[dict[str, Any]]:
    log = Prefetch("board__moves", Move.objects.order_by("seq"))
    attempts = player.attempts.begun().in_full().prefetch_related(log).order_by("started_at")
    return [_export(attempt) for attempt in attempts.iterator(chunk_size=200)]


def _export(attempt: Attempt) -> dict[str, Any]:
    return {
        "id": attempt.pk,
        "genre": attempt.puzzle.genre,
        "mode": attempt.mode,
        "level": attempt.level,
        "date": attempt.daily.date if attempt.daily else None,
        "difficulty": attempt.puzzle.difficulty,
        "grid": attempt.puzzle.grid,
        "marks": attempt.board.marks,
        "started_at": attempt.started_at,
        "solved_at": attempt.solved_at,
        "solve_ms": attempt.solve_ms,
        "hints_used": attempt.hints_used,
        "nudged_at": attempt.nudged_at,
        "given_up_at": attempt.given_up_at,
        "moves": [
            {"seq": move.seq, "kind": move.kind, "cells": move.cells, "made_at": move.made_at}
            for move in attempt.board.moves.all()
            if move.seat == attempt.seat
        ],
    }
