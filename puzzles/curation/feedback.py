"""Players' votes and reports. Both go through an attempt, so only those who played have a say."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from puzzles.curation.errors import NotCountedError
from puzzles.curation.models import Report, Vote
from puzzles.play.errors import NotSolvedError
from puzzles.play.models import Attempt


@dataclass(frozen=True)
class Feedback:
    liked: bool | None
    reported: bool


def feedback_on(attempt: Attempt) -> Feedback:
    liked = Vote.objects.filter(**_about(attempt)).values_list("liked", flat=True).first()
    return Feedback(liked, open_reports().filter(**_about(attempt)).exists())


def vote(attempt: Attempt, liked: bool | None) -> None:
    """A player has one vote on a puzzle, however often they solve it. None takes it back."""
    if not attempt.solved:
        raise NotSolvedError
    if not attempt.counted:
        raise NotCountedError
    if liked is None:
        Vote.objects.filter(**_about(attempt)).delete()
    else:
        Vote.objects.update_or_create(**_about(attempt), defaults={"liked": liked})


@transaction.atomic
def report(attempt: Attempt, reason: str, note: str) -> None:
    """A second report for the same reason replaces the first, so one player cannot flood."""
    User.objects.select_for_update(no_key=True).get(pk=attempt.player_id)
    earlier = open_reports().filter(**_about(attempt), reason=reason)
    if not earlier.update(note=note, created_at=timezone.now()):
        Report.objects.create(**_about(attempt), reason=reason, note=note)


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def close_reports(reports: QuerySet[Report]) -> int:
    return reports.filter(closed_at=None).update(closed_at=timezone.now())


def _about(attempt: Attempt) -> dict[str, Any]:
    return {"player_id": attempt.player_id, "puzzle_id": attempt.puzzle_id}
