from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from puzzles.engine.hints import next_hint
from puzzles.engine.reasoning import Hint
from puzzles.play.attempts import get_attempt, lock_attempt
from puzzles.play.errors import BoardClosedError, NoHintsLeftError, NothingToHintError
from puzzles.play.models import Attempt, Mode, Move, MoveKind
from puzzles.play.moves import Gesture, append_moves, ensure_room_for


@dataclass(frozen=True)
class TakenHint:
    hint: Hint
    move: Move
    attempt: Attempt


def take_hint(player: User | None, attempt_id: UUID) -> TakenHint:
    """Count a hint and place its mark before anyone sees it."""
    while True:
        # The thinking is done outside the lock, which on SQLite stops every other writer.
        glimpse = get_attempt(player, attempt_id)
        _ensure_allowed(glimpse)
        _ensure_not_competing(glimpse)
        if taken := _place(player, glimpse, _hint_for(glimpse)):
            return taken


@transaction.atomic
def _place(player: User | None, glimpse: Attempt, hint: Hint) -> TakenHint | None:
    """Return None if the hint's cell has been marked since the glimpse."""
    lock_attempt(player, glimpse.pk)
    attempt, (row, col) = get_attempt(player, glimpse.pk), hint.cell
    _ensure_allowed(attempt)
    if attempt.board.marks[row][col] != glimpse.board.marks[row][col]:
        return None
    gestures = [Gesture(uuid4(), [(row, col, hint.mark)])]
    ensure_room_for(attempt.board, gestures)
    # The allowance is the board's, so everyone on it has used this hint.
    attempt.hints_used += 1
    attempt.board.attempts.update(hints_used=attempt.hints_used)
    [move] = append_moves(attempt, gestures, MoveKind.HINT)
    return TakenHint(hint, move, attempt)


def _ensure_allowed(attempt: Attempt) -> None:
    if attempt.hints_left == 0:
        raise NoHintsLeftError(None if attempt.hint_allowance else "This game has no hints.")
    if attempt.closed:
        raise BoardClosedError


def _ensure_not_competing(attempt: Attempt) -> None:
    """A second board must not serve as the crib for a race or a ranked daily."""
    competing = Attempt.objects.still_open().filter(
        Q(mode=Mode.RACE) | Q(on_the_day=True, exclusion=""),
        player=attempt.player_id,
        puzzle__solution_fingerprint=attempt.puzzle.solution_fingerprint,
    )
    if competing.exclude(pk=attempt.pk).exists():
        raise NoHintsLeftError("Finish your race or daily of this puzzle first.")


def _hint_for(attempt: Attempt) -> Hint:
    puzzle = attempt.puzzle
    hint = next_hint(puzzle.rules, puzzle.clues, puzzle.answer, tuple(attempt.board.marks))
    if hint is None:
        raise NothingToHintError
    return hint
