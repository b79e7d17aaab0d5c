"""Taking a hint, and reading the last one again."""

from dataclasses import asdict, dataclass
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from accounts.models import User
from puzzles.engine.hints import next_hint
from puzzles.engine.reasoning import Hint
from puzzles.play.attempts import get_attempt, lock_boards
from puzzles.play.errors import BoardClosedError, NoHintsLeftError, NothingToHintError
from puzzles.play.models import Attempt, GivenHint, MoveKind
from puzzles.play.moves import Gesture, append_moves, ensure_log_fits, moves_after


@dataclass(frozen=True)
class TakenHint:
    given: GivenHint
    attempt: Attempt


def take_hint(player: User | None, attempt_id: UUID, hint_id: UUID | None = None) -> TakenHint:
    """Count a hint and place its mark before anyone sees it. A repeated id spends nothing."""
    hint_id = hint_id or uuid4()
    while True:
        # The hint is worked out outside the lock, which on SQLite stops every other writer.
        glimpse = get_attempt(player, attempt_id)
        if given := _given_before(glimpse, hint_id):
            return TakenHint(given, glimpse)
        _ensure_allowed(glimpse)
        _ensure_not_competing(glimpse)
        if taken := _place(player, glimpse, _hint_for(glimpse), hint_id):
            return taken


def last_hint(attempt: Attempt) -> TakenHint:
    given = _hints_of(attempt).order_by("move__seq").last()
    if given is None:
        raise NotFound(_("This board has no hint to read again."))
    return TakenHint(given, attempt)


@transaction.atomic
def _place(player: User | None, glimpse: Attempt, hint: Hint, hint_id: UUID) -> TakenHint | None:
    """Return None if the hint's cell has been marked since the glimpse."""
    lock_boards([glimpse.board_id])
    attempt, (row, col) = get_attempt(player, glimpse.pk), hint.cell
    if given := _given_before(attempt, hint_id):
        return TakenHint(given, attempt)
    _ensure_allowed(attempt)
    if attempt.board.marks[row][col] != glimpse.board.marks[row][col]:
        return None
    gestures = [Gesture(hint_id, [(row, col, hint.mark)])]
    ensure_log_fits(attempt.board, gestures)
    # The allowance is the board's, so everyone on it has used this hint.
    attempt.hints_used += 1
    attempt.board.attempts.update(hints_used=attempt.hints_used)
    append_moves(attempt, gestures, MoveKind.HINT)
    move = attempt.board.moves.get(client_id=hint_id)
    given = GivenHint.objects.create(move=move, explanation=asdict(hint), marks=attempt.board.marks)
    return TakenHint(given, attempt)


def _given_before(attempt: Attempt, hint_id: UUID) -> GivenHint | None:
    """The hint with this id, if the board had it when `attempt` was read."""
    if not moves_after(attempt.board).filter(client_id=hint_id).exists():
        return None
    given = _hints_of(attempt).filter(move__client_id=hint_id).first()
    if given is None:
        raise ValidationError({"id": _("A move already has this id. Give the hint a new one.")})
    return given


def _hints_of(attempt: Attempt) -> QuerySet[GivenHint]:
    return GivenHint.objects.filter(move__board=attempt.board_id).select_related("move")


def _ensure_allowed(attempt: Attempt) -> None:
    if attempt.hints_left == 0:
        raise NoHintsLeftError(None if attempt.hint_allowance else _("This game has no hints."))
    if attempt.closed:
        raise BoardClosedError


def _ensure_not_competing(attempt: Attempt) -> None:
    """A second board must not serve as the crib for a race or a ranked daily."""
    competing = Attempt.objects.still_open().filter(
        Q(contested=True) | Q(on_the_day=True, exclusion=""),
        player=attempt.player_id,
        puzzle__solution_fingerprint=attempt.puzzle.solution_fingerprint,
    )
    if competing.exclude(pk=attempt.pk).exists():
        raise NoHintsLeftError(_("Finish your race or daily of this puzzle first."))


def _hint_for(attempt: Attempt) -> Hint:
    puzzle = attempt.puzzle
    hint = next_hint(puzzle.rules, puzzle.clues, puzzle.answer, tuple(attempt.board.marks))
    if hint is None:
        raise NothingToHintError
    return hint
