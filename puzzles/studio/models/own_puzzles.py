from uuid import uuid4

from django.db import models
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.models import Puzzle, ShareLink
from puzzles.engine.board import Grid, as_grid
from puzzles.engine.genre import Genre
from puzzles.genres import get_genre


class Outcome(models.TextChoices):
    WAITING = "waiting", "waiting"
    ADDED = "added", "added"
    DUPLICATE = "duplicate", "duplicate"
    GATHERED = "gathered", "gathered"
    UNSOLVABLE = "unsolvable", "unsolvable"
    NOT_UNIQUE = "not_unique", "not unique"
    UNDECIDED = "undecided", "undecided"
    UNREADABLE = "unreadable", "unreadable"
    HELD = "held", "held"


class OutsideGrid(models.Model):
    """A grid from outside, and what a worker made of it."""

    genre = models.CharField(max_length=32, blank=True)
    grid = models.JSONField(default=list)
    title = models.CharField(max_length=200, blank=True)
    credit = models.CharField(max_length=500, blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.WAITING)
    detail = models.TextField(blank=True)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def rules(self) -> Genre:
        return get_genre(self.genre)

    @property
    def clues(self) -> Grid:
        return as_grid(self.grid)


class OwnPuzzle(OutsideGrid):
    """A player's request to play or publish a puzzle of their own. It is deleted after a day."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(User, models.CASCADE, related_name="own_puzzles")
    link = models.ForeignKey(ShareLink, models.SET_NULL, null=True, related_name="+")
    draft_id = models.UUIDField(null=True, help_text="The draft that it publishes, if any.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "curation_ownpuzzle"

    def __str__(self) -> str:
        return f"Own puzzle {self.pk}"
