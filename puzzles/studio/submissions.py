"""Submitting a published puzzle to the curators. Their side is `curation.submissions`."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.catalog.models import PuzzleSource
from puzzles.studio.errors import NotSubmittableError
from puzzles.studio.models import Publication, Review
from puzzles.studio.publications import lock_publication

MOST_WAITING = 5


@transaction.atomic
def submit(setter: User, code: str) -> Publication:
    publication = lock_publication(setter, code)
    if not publication.review:
        if reason := obstacle(publication):
            raise NotSubmittableError(reason)
        publication.review = Review.WAITING
        publication.save(update_fields=["review"])
    return publication


def obstacle(publication: Publication) -> str | None:
    """Why a puzzle that has not been submitted cannot be."""
    puzzle, setter = publication.puzzle, publication.setter
    published = Publication.objects.filter(puzzle=puzzle, brought=False).order_by("pk")
    if publication.withdrawn or publication.retired:
        return _("A puzzle that has been withdrawn cannot be submitted.")
    if puzzle.source != PuzzleSource.PLAYER:
        return _("This site has this puzzle already, so it cannot be submitted.")
    if publication.brought:
        return _("This puzzle was pasted in. If you set it, edit a copy and publish that.")
    # Anyone with a puzzle's link can copy its clues.
    if published.values_list("setter", flat=True).first() != setter.pk:
        return _("Someone else published these clues first, so only they can submit them.")
    if published.filter(setter=setter).exclude(review="").exists():
        return _("You have submitted these clues before.")
    if setter.is_guest:
        return _("Submitting takes an account. Your puzzles come with you when you sign up.")
    if Publication.objects.waiting().filter(setter=setter).count() >= MOST_WAITING:
        # Translators: the number is a fixed limit, of five or so.
        message = _("You have %(most)d puzzles with the curators, which is the most at one time.")
        return message % {"most": MOST_WAITING}
    return None
