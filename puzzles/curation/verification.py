"""Checking stored puzzles again, as after a change to a solver."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from puzzles.catalog import patterns
from puzzles.catalog.crashes import SetAsideError, counting_crashes
from puzzles.catalog.models import Puzzle
from puzzles.curation import jobs
from puzzles.curation.models import Soundness, Verification
from puzzles.studio.solving import UndecidedError, run_job


def request_verification(puzzles: Iterable[Puzzle]) -> None:
    Verification.objects.bulk_create(
        [Verification(puzzle=puzzle) for puzzle in puzzles],
        update_conflicts=True,
        unique_fields=["puzzle"],
        update_fields=["state", "finding", "changed_at"],
    )


def waiting_verifications() -> QuerySet[Verification]:
    return Verification.objects.filter(state=Soundness.WAITING)


def verify_next() -> bool:
    """Return False when none is waiting."""
    verification = waiting_verifications().select_related("puzzle").first()
    if verification is None:
        return False
    try:
        with counting_crashes(str(verification)):
            verification.state, verification.finding = _verify(verification.puzzle)
    except SetAsideError as error:
        verification.state, verification.finding = _no_verdict(error)
    verification.changed_at = timezone.now()
    verification.save()
    return True


def _verify(puzzle: Puzzle) -> tuple[Soundness, str]:
    try:
        if fault := run_job(jobs.find_fault, puzzle.genre, puzzle.clues, puzzle.answer):
            return Soundness.BROKEN, fault
        grade = run_job(jobs.regrade, puzzle.genre, puzzle.clues)
    except UndecidedError as error:
        return _no_verdict(error)
    patterns.refresh(puzzle)
    remark = "" if grade == puzzle.difficulty else f" It would now be graded {grade}."
    return Soundness.SOUND, f"It has one solution, which is the stored one.{remark}"


def _no_verdict(cause: Exception) -> tuple[Soundness, str]:
    return Soundness.UNDECIDED, f"There is no verdict, because {cause}."
