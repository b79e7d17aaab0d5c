"""Giving up, and the hints that then lead to the solution."""

from dataclasses import dataclass
from uuid import UUID

from django.core import signing
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound

from accounts.models import User
from puzzles.engine.board import Change, Marks, apply_changes
from puzzles.engine.budget import Budget
from puzzles.engine.hints import HINT_BUDGET
from puzzles.engine.reasoning import Hint
from puzzles.play.attempts import get_attempt, lock_boards
from puzzles.play.errors import BoardClosedError, NotCasualError, NotGivenUpError, PuzzleHeldError
from puzzles.play.fairness import competes_elsewhere, exclude_after_giving_up, is_casual, is_secret
from puzzles.play.hints import hint_on, last_cell, whole_of
from puzzles.play.models import Attempt

HINTS_PER_PAGE = 25
# Every hint reads the whole board, so a large board has shorter pages.
CELLS_READ_PER_PAGE = 20_000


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
    first = marks = tuple(position["marks"] if position else attempt.board.marks)
    near = tuple(position["near"]) if position else last_cell(attempt)

    hints: list[tuple[Hint, list[Change]]] = []
    most, spent = min(HINTS_PER_PAGE, CELLS_READ_PER_PAGE // puzzle.size.area), 0
    while len(hints) < most and spent < HINT_BUDGET:
        budget = Budget(HINT_BUDGET)
        if (hint := hint_on(puzzle, marks, near, budget)) is None:
            return SolutionPage(first, hints, None)
        placed = whole_of(hint, marks)
        hints.append((hint, placed))
        marks, near = apply_changes(marks, placed), hint.cell
        spent += HINT_BUDGET - budget.left
    cursor = signing.dumps({"marks": marks, "near": near}, salt=salt, compress=True)
    return SolutionPage(first, hints, cursor)


def _refusal(attempt: Attempt) -> APIException | None:
    if not is_casual(attempt):
        return NotCasualError()
    if competes_elsewhere(attempt):
        return NotCasualError(_("Finish your race or daily of this puzzle first."))
    return None
