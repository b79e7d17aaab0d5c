from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from puzzles.catalog.models import DIFFICULTY_CHOICES, Puzzle
from puzzles.engine.board import Grid, as_grid
from puzzles.engine.genre import Genre
from puzzles.engine.reasoning import Hint
from puzzles.genres import get_genre
from puzzles.play.stored_hints import load_hint


class Drill(models.Model):
    """A position whose next hint shows one pattern. All players share it.

    It is cut from a `puzzle`, or else is the pattern's illustration in one `orientation`.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    genre = models.CharField(max_length=32)
    pattern = models.CharField(max_length=32)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, null=True, related_name="drills")
    orientation = models.PositiveSmallIntegerField(null=True)

    grid = models.JSONField()
    marks = models.JSONField()
    # An older genre's illustration need not have just one solution.
    solution = models.JSONField(null=True)
    difficulty = models.CharField(max_length=8, choices=DIFFICULTY_CHOICES)
    explanation = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["genre", "pattern"], name="drill_pattern")]
        constraints = [
            models.UniqueConstraint(fields=["puzzle", "pattern"], name="one_drill_per_puzzle"),
            models.UniqueConstraint(
                fields=["genre", "pattern", "orientation"], name="one_drill_per_orientation"
            ),
            models.CheckConstraint(
                condition=Q(puzzle=None) ^ Q(orientation=None), name="drill_has_one_source"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rules.title} drill of {self.pattern}"

    @property
    def rules(self) -> Genre:
        return get_genre(self.genre)

    @property
    def clues(self) -> Grid:
        return as_grid(self.grid)

    @property
    def hint(self) -> Hint:
        return load_hint(self.rules, self.explanation)


class Answer(models.Model):
    """The marks with which a player ended a drill. The client makes its id."""

    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="answers")
    drill = models.ForeignKey(Drill, models.CASCADE, related_name="answers")
    cells = models.JSONField()
    right = models.BooleanField()
    answered_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Answer of player {self.player_id} to drill {self.drill_id}"


class TutorialResult(models.Model):
    """A player has finished a genre's tutorial, or has skipped it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="tutorials", db_index=False
    )
    genre = models.CharField(max_length=32)
    finished = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "genre"], name="one_result_per_tutorial")
        ]

    def __str__(self) -> str:
        return f"{self.genre} tutorial of player {self.player_id}"
