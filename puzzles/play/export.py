from collections.abc import Iterator
from typing import Any

from accounts.models import User
from puzzles.play.models import Attempt
from puzzles.play.moves import MOVES_PER_PAGE, moves_after
from shakaserver.lib.downloads import paged


def export_attempts(player: User) -> Iterator[dict[str, Any]]:
    return map(_export, paged(player.attempts.begun().in_full(), "started_at"))


def _export(attempt: Attempt) -> dict[str, Any]:
    return {
        "id": attempt.pk,
        "genre": attempt.puzzle.genre,
        "mode": attempt.mode,
        "level": attempt.level,
        "date": attempt.daily.date if attempt.daily else None,
        "series": attempt.daily.series if attempt.daily else None,
        "difficulty": attempt.puzzle.difficulty,
        "grid": attempt.puzzle.grid,
        "marks": attempt.board.marks,
        "started_at": attempt.started_at,
        "solved_at": attempt.solved_at,
        "solve_ms": attempt.solve_ms,
        "paused_ms": attempt.board.paused_ms,
        "hints_used": attempt.hints_used,
        "nudged_at": attempt.nudged_at,
        "given_up_at": attempt.given_up_at,
        "moves": _export_moves(attempt),
    }


def _export_moves(attempt: Attempt) -> Iterator[Any]:
    for seq in range(0, attempt.board.seq, MOVES_PER_PAGE):
        page = moves_after(attempt.board, seq).filter(seq__lte=seq + MOVES_PER_PAGE)
        yield from page.filter(seat=attempt.seat).values("seq", "kind", "cells", "made_at")
