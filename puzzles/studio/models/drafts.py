import uuid

from django.db import models
from django.utils import timezone

from accounts.models import User
from puzzles.engine.board import Grid, Size, as_grid
from puzzles.engine.genre import Genre
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.genres import get_genre

LONGEST_TITLE = 80
MOST_DRAFTS = 200

SYMMETRY_CHOICES = [(symmetry.value, symmetry.value) for symmetry in Symmetry]


class Draft(models.Model):
    """A puzzle that its owner is still writing. It may have any number of solutions."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    genre = models.CharField(max_length=32)
    grid = models.JSONField()
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    symmetry = models.CharField(
        max_length=16, choices=SYMMETRY_CHOICES, default=Symmetry.NONE.value
    )
    version = models.PositiveIntegerField(
        default=1, help_text="Each save raises it. A save made from an older one is refused."
    )
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title or f"{self.rules.title} {self.size.label}"

    @property
    def rules(self) -> Genre:
        return get_genre(self.genre)

    @property
    def clues(self) -> Grid:
        return as_grid(self.grid)

    @property
    def size(self) -> Size:
        return Size.of(self.grid)
