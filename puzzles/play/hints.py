"""Taking a hint or a nudge, and reading the last hint again."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.engine.board import Cell
from puzzles.engine.hints import hint_title, nudge_for
from puzzles.engine.reasoning import Hint, Nudge
from puzzles.play.attempts import get_attempt, lock_boards
from puzzles.play.errors import BoardClosedError, NoHintsLeftError, NothingToHintError, SealedError
from puzzles.play.fairness import competes_elsewhere, seal_of
from puzzles.play.jobs import Problem, find_hint, whole_of
from puzzles.play.models import Attempt, GivenHint, MoveKind
from puzzles.play.moves import Gesture, append_moves, ensure_log_fits, moves_after
from puzzles.play.stored_hints import dump_hint, load_hint
from shakaserver.lib import engine_pool


@dataclass(frozen=True)
class TakenHint:
    given: GivenHint
    attempt: Attempt

    @property
    def hint(self) -> Hint:
        return load_hint(self.attempt.puzzle.rules, self.given.explanation)


@dataclass(frozen=True)
class TakenNudge:
    nudge: Nudge
    title: str


def take_hint(
    player: User | None, attempt_id: UUID, hint_id: UUID | None = None, *, whole: bool = False
) -> TakenHint:
    """Count a hint and place its mark before anyone sees it. A repeated id spends nothing.

    Where hints are unlimited, a `whole` one places every mark that its reason gives.
    """
    hint_id = hint_id or uuid4()
    while True:
        # The hint is worked out outside the lock, which on SQLite stops every other writer.
        glimpse = get_attempt(player, attempt_id)
        if given := _given_before(glimpse, hint_id):
            return TakenHint(given, glimpse)
        _ensure_hint_left(glimpse)
        if taken := _place(player, glimpse, _hint_for(glimpse), hint_id, whole):
            return taken


def take_nudge(player: User | None, attempt_id: UUID) -> TakenNudge:
    """Point at the next hint's reason. It spends no hint, but the solve is no longer unhelped."""
    glimpse = get_attempt(player, attempt_id)
    _ensure_help_offered(glimpse)
    hint, puzzle = _hint_for(glimpse), glimpse.puzzle
    with transaction.atomic():
        lock_boards([glimpse.board_id])
        _ensure_help_offered(get_attempt(player, attempt_id))
        glimpse.board.attempts.filter(nudged_at=None).update(nudged_at=timezone.now())
    nudge = nudge_for(puzzle.rules, puzzle.clues, hint, tuple(glimpse.board.marks))
    return TakenNudge(nudge, hint_title(puzzle.rules, hint))


def last_hint(attempt: Attempt) -> TakenHint:
    given = _hints_of(attempt).order_by("move__seq").last()
    if given is None:
        raise NotFound(_("This board has no hint to read again."))
    return TakenHint(given, attempt)


def problem_of(puzzle: Puzzle) -> Problem:
    return Problem(puzzle.genre, puzzle.clues, puzzle.answer, puzzle.kind.difficulty)


def last_cell(attempt: Attempt) -> Cell | None:
    """Where this player's last move ended. For a hint, that is the cell that it was about."""
    move = moves_after(attempt.board).filter(seat=attempt.seat).exclude(cells=[]).last()
    if move is None:
        return None
    row, col, _mark = move.cells[0 if move.kind == MoveKind.HINT else -1]
    return row, col


@transaction.atomic
def _place(
    player: User | None, glimpse: Attempt, hint: Hint, hint_id: UUID, whole: bool
) -> TakenHint | None:
    """Return None if the hint's cell has been marked since the glimpse."""
    lock_boards([glimpse.board_id])
    attempt, (row, col) = get_attempt(player, glimpse.pk), hint.cell
    if given := _given_before(attempt, hint_id):
        return TakenHint(given, attempt)
    _ensure_hint_left(attempt)
    if attempt.board.marks[row][col] != glimpse.board.marks[row][col]:
        return None
    changes = whole_of(hint, tuple(attempt.board.marks))
    gestures = [Gesture(hint_id, changes if whole and attempt.hints_left is None else changes[:1])]
    ensure_log_fits(attempt.board, gestures)
    # The allowance is the board's, so everyone on it has used this hint.
    attempt.hints_used += 1
    attempt.board.attempts.update(hints_used=attempt.hints_used)
    append_moves(attempt, gestures, MoveKind.HINT)
    move = attempt.board.moves.get(client_id=hint_id)
    given = GivenHint.objects.create(
        move=move, explanation=dump_hint(hint), marks=attempt.board.marks
    )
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


def _ensure_hint_left(attempt: Attempt) -> None:
    if attempt.hint_allowance and not (attempt.hints_left or attempt.sealed):
        raise NoHintsLeftError
    _ensure_help_offered(attempt)


def _ensure_help_offered(attempt: Attempt) -> None:
    if attempt.sealed:
        raise SealedError
    if attempt.hint_allowance == 0:
        raise NoHintsLeftError(_("This game has no hints."))
    if attempt.closed:
        raise BoardClosedError


def _hint_for(attempt: Attempt) -> Hint:
    # A curator may have pinned the puzzle since this attempt began.
    if seal_of(attempt.puzzle):
        raise SealedError
    if competes_elsewhere(attempt):
        raise NoHintsLeftError(_("Finish your race, contest or daily of this puzzle first."))
    position = problem_of(attempt.puzzle), tuple(attempt.board.marks), last_cell(attempt)
    hint = engine_pool.run(attempt.player_id, find_hint, *position)
    if hint is None:
        raise NothingToHintError
    return hint
