from dataclasses import dataclass, fields
from uuid import UUID, uuid4

from django.db import transaction

from accounts.models import User
from puzzles.engine.hints import next_hint
from puzzles.engine.reasoning import Hint
from puzzles.play.attempts import get_attempt, lock_attempt
from puzzles.play.errors import BoardClosedError, NoHintsLeftError, NothingToHintError
from puzzles.play.models import Attempt, MoveKind
from puzzles.play.moves import Gesture, append_moves, ensure_room_for


@dataclass(frozen=True, kw_only=True)
class TakenHint(Hint):
    """A hint, and the board once its mark is placed."""

    move_id: UUID
    seq: int
    marks: list[str]
    hints_used: int
    hints_left: int | None


def take_hint(player: User | None, attempt_id: UUID) -> tuple[Attempt, TakenHint]:
    """Count a hint and place its mark before anyone sees it."""
    # The thinking is done before the lock, which on SQLite stops every other writer.
    glimpse = get_attempt(player, attempt_id)
    _ensure_allowed(glimpse)
    hint = _hint_for(glimpse)
    with transaction.atomic():
        lock_attempt(player, attempt_id)
        attempt = get_attempt(player, attempt_id)
        _ensure_allowed(attempt)
        if attempt.board.seq != glimpse.board.seq:
            hint = _hint_for(attempt)
        # The allowance is the board's, so everyone on it has used this hint.
        attempt.hints_used += 1
        attempt.board.attempts.update(hints_used=attempt.hints_used)
        gesture = Gesture(uuid4(), [(*hint.cell, hint.mark)])
        [move] = append_moves(attempt, [gesture], MoveKind.HINT)
    return attempt, TakenHint(
        *(getattr(hint, field.name) for field in fields(hint)),
        move_id=move.client_id,
        seq=move.seq,
        marks=attempt.board.marks,
        hints_used=attempt.hints_used,
        hints_left=attempt.hints_left,
    )


def _ensure_allowed(attempt: Attempt) -> None:
    if attempt.hints_left == 0:
        raise NoHintsLeftError(None if attempt.hint_allowance else "This game has no hints.")
    if attempt.closed:
        raise BoardClosedError
    ensure_room_for(attempt.board, 1)


def _hint_for(attempt: Attempt) -> Hint:
    puzzle = attempt.puzzle
    hint = next_hint(puzzle.rules, puzzle.clues, puzzle.answer, tuple(attempt.board.marks))
    if hint is None:
        raise NothingToHintError
    return hint
