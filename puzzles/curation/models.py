from django.contrib.admin.models import LogEntry
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.play.models import Attempt
from puzzles.studio.models import Outcome as Outcome
from puzzles.studio.models import OutsideGrid
from puzzles.studio.models import OwnPuzzle as OwnPuzzle  # Programs import these two from here.

MAX_NOTE = 1000


class Vote(models.Model):
    player = models.ForeignKey(User, models.CASCADE, related_name="votes", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="votes")
    liked = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"Thumbs {'up' if self.liked else 'down'} for puzzle {self.puzzle_id}"


class Reason(models.TextChoices):
    BROKEN = "broken", _("It seems broken")
    HINT = "hint", _("A hint is wrong or unclear")
    GRADE = "grade", _("It is not the difficulty it claims")
    CREDIT = "credit", _("Its credit is wrong or missing")
    OTHER = "other", _("Something else")


class Report(models.Model):
    """A player's complaint about a puzzle. It is open until a curator decides on it."""

    player = models.ForeignKey(User, models.CASCADE, related_name="reports")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.TextField(blank=True, max_length=MAX_NOTE)
    created_at = models.DateTimeField("reported", default=timezone.now)
    closed_at = models.DateTimeField("closed", null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["puzzle"], condition=Q(closed_at=None), name="report_open")]

    def __str__(self) -> str:
        return f"Report on puzzle {self.puzzle_id}"


class Import(models.Model):
    """One paste or file. Its text is kept only until it has been read into items."""

    name = models.CharField(max_length=100)
    text = models.BinaryField(null=True)
    genre = models.CharField(max_length=32, blank=True)
    credit = models.CharField(max_length=500, blank=True)
    collection_name = models.CharField(max_length=100, blank=True)
    keep_together = models.BooleanField(default=False)

    curator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField("started", default=timezone.now)
    advanced_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class ImportItem(OutsideGrid):
    batch = models.ForeignKey(Import, models.CASCADE, related_name="items", db_index=False)
    number = models.PositiveIntegerField()
    line = models.PositiveIntegerField(null=True)
    record = models.TextField(blank=True, help_text="What an export said of its place, as JSON.")
    solutions = models.JSONField(default=list, help_text="Two of them, if it is not unique.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["batch", "number"], name="one_item_per_number")
        ]
        indexes = [models.Index(fields=["batch", "outcome", "number"], name="item_by_outcome")]

    def __str__(self) -> str:
        return f"Entry {self.number} of import {self.batch_id}"


class Soundness(models.TextChoices):
    WAITING = "waiting", "being verified"
    SOUND = "sound", "sound"
    UNDECIDED = "undecided", "undecided"
    BROKEN = "broken", "broken"


class Verification(models.Model):
    """The latest check of a stored puzzle against today's solver."""

    puzzle = models.OneToOneField(
        Puzzle, models.CASCADE, primary_key=True, related_name="verification"
    )
    state = models.CharField(
        max_length=16, choices=Soundness, default=Soundness.WAITING, db_index=True
    )
    finding = models.TextField(blank=True)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Verification of puzzle {self.puzzle_id}"


class Outlier(models.Model):
    """A puzzle that takes players far more or less time than the others of its pool."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, primary_key=True, related_name="outlier")
    solves = models.PositiveIntegerField()
    median_ms = models.PositiveBigIntegerField()
    usual_ms = models.PositiveBigIntegerField()
    factor = models.FloatField(help_text="How many times slower or quicker than usual it is.")

    def __str__(self) -> str:
        return f"Times of puzzle {self.puzzle_id}"


class DayTotal(models.Model):
    """How many players began a game on one day, and how many of them had played before it."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField()
    returning = models.PositiveIntegerField()
    counted_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Players of {self.date}"


class SeriesTotal(models.Model):
    """The games of one series that were begun on one day."""

    day = models.ForeignKey(DayTotal, models.CASCADE, related_name="+", db_index=False)
    genre = models.CharField(max_length=32)
    series = models.CharField(max_length=16)
    starts = models.PositiveIntegerField()
    completions = models.PositiveIntegerField()
    median_ms = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "genre", "series"], name="one_total_a_series")
        ]

    def __str__(self) -> str:
        return f"Games of the {self.genre} {self.series} on {self.day_id}"


class Receipt(models.Model):
    """A desk form that has been carried out, and the page that it led to."""

    digest = models.CharField(primary_key=True, max_length=64)
    location = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"


# Result and Action are proxies: registering Attempt or LogEntry would block deleting their users.


class Result(Attempt):
    class Meta:
        proxy = True
        verbose_name = "daily result"

    def __str__(self) -> str:
        return f"{self.player} in the {self.daily}"


class Action(LogEntry):
    class Meta:
        proxy = True
