"""Judging a submitted board, and recording its solve."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from puzzles.engine.board import Marks, changes_between
from puzzles.engine.reasoning import Violation
from puzzles.engine.validation import validate_marks
from puzzles.play.attempts import get_attempt, lock_boards, open_if_spare
from puzzles.play.errors import BoardClosedError
from puzzles.play.fairness import flag_if_too_fast
from puzzles.play.jobs import find_violations
from puzzles.play.models import Attempt, MoveKind
from puzzles.play.moves import Gesture, append_moves
from puzzles.play.pauses import discount_wait
from puzzles.play.signals import board_solved
from shakaserver.lib import engine_pool

# Every size that is raced or ranked is within this, so no clock runs on while a submit queues.
MOST_CELLS_CHECKED_AT_ONCE = 400


@dataclass(frozen=True)
class Verdict:
    attempt: Attempt
    violations: list[Violation]

    @property
    def solved(self) -> bool:
        return not self.violations


def submit(
    player: User | None, attempt_id: UUID, rows: Sequence[str], *, at_last_move: bool = False
) -> Verdict:
    """Judge a board by the rules, never by the stored solution. Only a right one is kept."""
    attempt = get_attempt(player, attempt_id)
    genre, grid = attempt.puzzle.rules, attempt.puzzle.clues
    marks = validate_marks(genre, grid, rows)
    if attempt.puzzle.size.area > MOST_CELLS_CHECKED_AT_ONCE:
        violations = engine_pool.run(attempt.player_id, find_violations, genre.name, grid, marks)
    else:
        violations = genre.check(grid, marks)
    if not violations and not attempt.solved:
        with transaction.atomic():
            lock_boards([attempt.board_id])
            attempt = get_attempt(player, attempt_id)
            if not attempt.board.solved:
                _record_solve(attempt, marks, at_last_move=at_last_move)
    return Verdict(attempt, violations)


def _record_solve(attempt: Attempt, marks: Marks, *, at_last_move: bool) -> None:
    if attempt.closed:
        raise BoardClosedError
    open_if_spare(attempt)
    board, now = attempt.board, timezone.now()
    changes = changes_between(board.marks, marks)
    board.end_pause(now)
    if at_last_move and not changes:
        discount_wait(attempt, now)
    board.solved = True
    append_moves(attempt, [Gesture(uuid4(), changes)], MoveKind.SUBMIT)
    # Someone who has left a co-op game is not credited with its solve.
    partners = board.attempts.exclude(pk=attempt.pk).exclude(closes_at__lte=now)
    for solver in [attempt, *(partners if attempt.shared_board else ())]:
        solver.solved_at, solver.solve_ms = now, solver.clock_at(now)
        solver.stalls_pending = solver.counted and not solver.shared_board
        flag_if_too_fast(solver, attempt.puzzle)
        solver.save(update_fields=["solved_at", "solve_ms", "stalls_pending", "exclusion"])
    board_solved.send(Attempt, attempt=attempt)
