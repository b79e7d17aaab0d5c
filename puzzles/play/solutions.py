"""Giving up, and the hints that then lead to the solution."""

from dataclasses import dataclass
from uuid import UUID

from django.core import signing
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound

from accounts.models import User
from puzzles.engine.board import Change, Marks
from puzzles.engine.reasoning import Hint
from puzzles.play.attempts import get_attempt, lock_boards, open_if_spare
from puzzles.play.errors import BoardClosedError, NotCasualError, NotGivenUpError, PuzzleHeldError
from puzzles.play.fairness import competes_elsewhere, exclude_after_giving_up, is_casual, is_secret
from puzzles.play.hints import last_cell, problem_of
from puzzles.play.jobs import page_of_hints
from puzzles.play.models import Attempt
from shakaserver.lib import engine_pool


@dataclass(frozen=True)
class SolutionPage:
    """Hints in order from `marks`, each with the marks that it places. The last has no cursor."""

    marks: Marks
    hints: list[tuple[Hint, list[Change]]]
    cursor: str | None


def can_give_up(attempt: Attempt) -> bool:
    return not attempt.closed and _refusal(attempt) is None


@transaction.atomic
def give_up(player: User | None, attempt_id: UUID) -> Attempt:
    """Close a casual game unsolved. A repeat changes nothing."""
    lock_boards([get_attempt(player, attempt_id).board_id])
    attempt = get_attempt(player, attempt_id)
    if attempt.given_up:
        return attempt
    if refusal := _refusal(attempt):
        raise refusal
    if attempt.closed:
        raise BoardClosedError
    open_if_spare(attempt)
    attempt.given_up_at = attempt.closes_at = timezone.now()
    attempt.save(update_fields=["given_up_at", "closes_at"])
    exclude_after_giving_up(attempt.player_id)
    return attempt


def solution_page(attempt: Attempt, cursor: str | None = None) -> SolutionPage:
    """The cursor carries its position, so a late page costs no more than the first."""
    if not attempt.given_up:
        raise NotGivenUpError
    puzzle, salt = attempt.puzzle, f"solution:{attempt.pk}"
    if is_secret(puzzle) or competes_elsewhere(attempt):
        raise PuzzleHeldError
    try:
        position = signing.loads(cursor, salt=salt) if cursor else None
    except signing.BadSignature:
        raise NotFound(_("This solution has no such page.")) from None
    marks = tuple(position["marks"] if position else attempt.board.marks)
    near = tuple(position["near"]) if position else last_cell(attempt)
    hints, after = engine_pool.run(
        attempt.player_id, page_of_hints, problem_of(puzzle), marks, near
    )
    if after is None:
        return SolutionPage(marks, hints, None)
    cursor = signing.dumps({"marks": after, "near": hints[-1][0].cell}, salt=salt, compress=True)
    return SolutionPage(marks, hints, cursor)


def _refusal(attempt: Attempt) -> APIException | None:
    if not is_casual(attempt):
        return NotCasualError()
    if competes_elsewhere(attempt):
        return NotCasualError(_("Finish your race, contest or daily of this puzzle first."))
    return None
