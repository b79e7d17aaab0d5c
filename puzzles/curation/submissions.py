"""A curator's answer to a setter. The setter's side is `studio.submissions`."""

from django.db import transaction

from puzzles.catalog.models import Puzzle, PuzzleSource
from puzzles.curation.errors import RefusedError
from puzzles.curation.models import Soundness, Verification
from puzzles.studio.models import Publication, Review

NO_LONGER_WAITING = "That submission has been withdrawn or decided, so nothing was done."


def submission_of(puzzle: Puzzle) -> Publication | None:
    return puzzle.publications.waiting().select_related("setter", "link").first()


@transaction.atomic
def accept(submission: Publication, title: str, credit: str, reply: str) -> None:
    """Take a puzzle into the catalog, under words that anyone may now be shown."""
    itself = Puzzle.objects.filter(pk=submission.puzzle_id)
    puzzle = itself.select_for_update(no_key=True).get()
    if Verification.objects.filter(puzzle=puzzle, state=Soundness.BROKEN).exists():
        raise RefusedError(f"Puzzle {puzzle.pk} has failed verification.")
    _answer(submission, Review.ACCEPTED, reply)
    itself.update(source=PuzzleSource.SETTER, title=title, credit=credit)


def decline(submission: Publication, reply: str) -> None:
    """The puzzle stays its setter's own, and its link still opens."""
    _answer(submission, Review.DECLINED, reply)


def _answer(submission: Publication, review: Review, reply: str) -> None:
    waiting = Publication.objects.waiting().filter(pk=submission.pk)
    if not waiting.update(review=review, reply=reply):
        raise RefusedError(NO_LONGER_WAITING)
