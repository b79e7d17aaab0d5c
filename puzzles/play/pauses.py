"""Stopping and restarting the clock of a casual game."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException

from accounts.models import User
from puzzles.play.attempts import get_attempt, lock_boards, open_if_spare
from puzzles.play.errors import BoardClosedError, NotCasualError
from puzzles.play.fairness import is_casual
from puzzles.play.models import Attempt, milliseconds

IDS_REMEMBERED = 20
# A request is dated on arrival, so two from one device can seem this far out of order.
JITTER = timedelta(seconds=5)


@dataclass(frozen=True, slots=True)
class ClockRequest:
    """A pause or a resume as a client sends it. An `automatic` one never overrules the player."""

    id: UUID | None = None
    age_ms: int = 0
    automatic: bool = False


def can_pause(attempt: Attempt) -> bool:
    return _refusal(attempt) is None


@transaction.atomic
def pause(player: User | None, attempt_id: UUID, request: ClockRequest) -> Attempt:
    attempt = _locked(player, attempt_id)
    if refusal := _refusal(attempt):
        raise refusal
    if moment := _admit(attempt, request):
        attempt.auto_paused = request.automatic and not attempt.paused_by_player
        attempt.board.paused_at = attempt.board.paused_at or moment
    return _saved(attempt)


@transaction.atomic
def resume(player: User | None, attempt_id: UUID, request: ClockRequest) -> Attempt:
    """A game can always leave a pause, even if its puzzle has become secret meanwhile."""
    attempt = _locked(player, attempt_id)
    if not attempt.paused and (refusal := _refusal(attempt)):
        raise refusal
    open_if_spare(attempt, request.age_ms)
    moment = _admit(attempt, request)
    if moment and not (request.automatic and attempt.paused_by_player):
        attempt.board.end_pause(moment)
    return _saved(attempt)


def discount_wait(attempt: Attempt, now: datetime) -> None:
    """Count the time since a casual game's last move as a pause. It is not saved.

    That is how long a board that was finished offline has waited to be judged.
    """
    board = attempt.board
    last = None if attempt.on_the_day else board.moves.filter(seq=board.seq).first()
    if last and now - last.made_at > JITTER and can_pause(attempt):
        board.paused_ms = last.paused_ms + milliseconds(last.made_at, now)


def _refusal(attempt: Attempt) -> APIException | None:
    if attempt.closed:
        return BoardClosedError()
    if attempt.on_the_day:
        return NotCasualError(_("The clock of a daily that you began on its day never stops."))
    return None if is_casual(attempt) else NotCasualError()


def _locked(player: User | None, attempt_id: UUID) -> Attempt:
    lock_boards([get_attempt(player, attempt_id).board_id])
    return get_attempt(player, attempt_id)


def _admit(attempt: Attempt, request: ClockRequest) -> datetime | None:
    """Note a request's id, and date it. Return None for a repeat, or if play has gone past it."""
    if request.id:
        if str(request.id) in attempt.clock_request_ids:
            return None
        attempt.clock_request_ids = [*attempt.clock_request_ids, str(request.id)][-IDS_REMEMBERED:]
    latest = attempt.board.paused_at or attempt.board.moved_at
    moment = timezone.now() - timedelta(milliseconds=request.age_ms)
    return max(moment, latest) if moment >= latest - JITTER else None


def _saved(attempt: Attempt) -> Attempt:
    attempt.save(update_fields=["auto_paused", "clock_request_ids"])
    attempt.board.save(update_fields=["paused_at", "paused_ms", "moved_at"])
    return attempt
