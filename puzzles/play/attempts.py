"""Making, finding and locking attempts, whatever their mode."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.engine.validation import blank_marks
from puzzles.play.errors import NotStartedError
from puzzles.play.fairness import exclusion_at_start
from puzzles.play.models import Attempt, Board, Mode
from puzzles.play.signals import attempt_opened
from puzzles.play.sql import select_for_move, select_in_full


def create_board(puzzle: Puzzle, paused: bool = False) -> Board:
    marks, now = blank_marks(puzzle.rules, puzzle.clues), timezone.now()
    return Board.objects.create(marks=list(marks), moved_at=now, paused_at=now if paused else None)


@transaction.atomic
def create_attempt(
    player: User, puzzle: Puzzle, mode: Mode, board: Board | None = None, **terms: Any
) -> Attempt:
    """`terms` are further fields, such as a race's `closes_at` and `hint_allowance`."""
    terms.setdefault("hint_allowance", puzzle.rules.lineup.hint_allowance)
    terms.setdefault("exclusion", exclusion_at_start(player, puzzle))
    return Attempt.objects.create(
        player=player, puzzle=puzzle, mode=mode, board=board or create_board(puzzle), **terms
    )


def get_attempt(player: User | None, attempt_id: UUID) -> Attempt:
    return _open(select_in_full(player.pk, attempt_id) if player else None)


def lock_attempt(player: User | None, attempt_id: UUID) -> Attempt:
    """Fetch what a move needs of an attempt, and hold its board until the transaction ends.

    Every writer queues on the board alone, since co-op players who also locked their own
    attempts could deadlock. So only the board is sure to be fresh after a wait.
    """
    return _open(select_for_move(player.pk, attempt_id) if player else None)


def lock_boards(ids: Iterable[int]) -> None:
    """Hold these boards until the transaction ends. Attempts read after this are fresh."""
    list(
        Board.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk").values("pk")
    )


def open_if_spare(attempt: Attempt, age_ms: int = 0) -> None:
    """Turn a spare board into free play that began `age_ms` ago. The caller holds its lock."""
    if attempt.mode != Mode.OFFLINE:
        return
    start = max(timezone.now() - timedelta(milliseconds=age_ms), attempt.started_at)
    unopened = Attempt.objects.filter(pk=attempt.pk, mode=Mode.OFFLINE)
    if unopened.update(mode=Mode.FREE, counted=True, started_at=start):
        attempt.mode, attempt.counted, attempt.started_at = Mode.FREE, True, start
        attempt.board.paused_at, attempt.board.moved_at = None, start
        attempt.board.save(update_fields=["paused_at", "moved_at"])


def _open(attempt: Attempt | None) -> Attempt:
    if attempt is None:
        raise NotFound(_("You have no attempt with this id."))
    if attempt.started_at > timezone.now():
        raise NotStartedError
    attempt_opened.send(Attempt, attempt=attempt)
    return attempt
