from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.models import Caption, Puzzle, ShareLink

LONGEST_CREDIT = 80
LONGEST_REPLY = 1000


class Review(models.TextChoices):
    """What has become of a puzzle that its setter submitted to the curators."""

    WAITING = "waiting"
    ACCEPTED = "accepted"
    DECLINED = "declined"


class PublicationQuerySet(models.QuerySet["Publication"]):
    def standing(self) -> Self:
        """Those that were published from a draft, and have not been withdrawn."""
        return self.filter(brought=False, link__withdrawn=False)

    def waiting(self) -> Self:
        return self.filter(review=Review.WAITING)

    def with_code(self, code: str) -> Self:
        return self.filter(Q(link__code=code) | Q(link=None, puzzle__code=code))


class Publication(models.Model):
    """One of a player's puzzles. All who publish a grid share its `Puzzle`, but not their links."""

    setter = models.ForeignKey(User, models.CASCADE, related_name="publications")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="publications")
    link = models.ForeignKey(ShareLink, models.CASCADE, null=True, related_name="publications")
    brought = models.BooleanField(
        default=False,
        help_text="It was pasted in to be played. Others who pasted it may have the same link.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    review = models.CharField(max_length=16, choices=Review, blank=True, db_index=True)
    reply = models.TextField(blank=True, help_text="What the curator told the setter.")

    objects = PublicationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Publication of puzzle {self.puzzle_id}"

    @property
    def caption(self) -> Caption:
        return self.puzzle.caption(self.link)

    @property
    def withdrawn(self) -> bool:
        return self.link is not None and self.link.withdrawn

    @property
    def retired(self) -> bool:
        """Whether the curators have closed every link to its puzzle."""
        return not self.puzzle.opens_by_link
