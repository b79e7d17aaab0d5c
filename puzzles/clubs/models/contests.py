from datetime import datetime, timedelta
from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from puzzles.catalog.models import Caption, Puzzle, ShareLink
from puzzles.clubs.models.clubs import Club
from puzzles.play.models import Attempt

LONGEST_TITLE = 80


class ContestState(models.TextChoices):
    UPCOMING = "upcoming", pgettext_lazy("contest", "Upcoming")
    OPEN = "open", pgettext_lazy("contest", "Open")
    CLOSED = "closed", pgettext_lazy("contest", "Closed")
    CANCELLED = "cancelled", pgettext_lazy("contest", "Cancelled")


class ContestQuerySet(models.QuerySet["Contest"]):
    def not_over(self) -> Self:
        return self.filter(ends_at__gt=timezone.now())

    def closed(self) -> Self:
        """Those that ran to their end. Their puzzles may be shown to whoever can see them."""
        return self.filter(ends_at__lte=timezone.now(), cancelled=False)

    def seen_by(self, player: User | None) -> Self:
        clubs = Club.objects.filter(memberships__user=player) if player else Club.objects.none()
        return self.filter(Q(club=None) | Q(club__in=clubs))


class Contest(models.Model):
    """A set of puzzles against the clock. Its state is never stored: it follows from its times."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    club = models.ForeignKey(
        Club,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="contests",
        help_text="Empty for a contest that staff hold for the whole site.",
    )
    creator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="created_contests")
    title = models.CharField(max_length=LONGEST_TITLE)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    minutes = models.PositiveIntegerField(help_text="Each player's time limit.")
    hide_standings = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(
        db_index=True, help_text="`closes_at`, the end of the last extension, or the cancellation."
    )
    cancelled = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(
        default=0, help_text="Goes up when anything but a start or a solve changes the standings."
    )

    objects = ContestQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def state(self) -> ContestState:
        now = timezone.now()
        if self.cancelled:
            return ContestState.CANCELLED
        if now >= self.ends_at:
            return ContestState.CLOSED
        return ContestState.OPEN if now >= self.opens_at else ContestState.UPCOMING

    @property
    def is_over(self) -> bool:
        return self.state in (ContestState.CLOSED, ContestState.CANCELLED)

    @property
    def in_extra_time(self) -> bool:
        """Whether only an extension is keeping it open."""
        return self.state == ContestState.OPEN and timezone.now() >= self.closes_at

    @property
    def limit(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def starts_together(self) -> bool:
        return self.limit >= self.closes_at - self.opens_at

    @property
    def standings_hidden(self) -> bool:
        return self.hide_standings and not self.is_over


class ContestPuzzle(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="puzzles", db_index=False)
    number = models.PositiveSmallIntegerField()
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="+")
    link = models.ForeignKey(
        ShareLink, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    points = models.PositiveSmallIntegerField(default=1)
    is_fresh = models.BooleanField(help_text="It came from stock, and is secret until the end.")
    void = models.BooleanField(default=False, help_text="It gives no points and no time.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["contest", "number"], name="one_puzzle_a_number")
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.number} of {self.contest}"

    @property
    def caption(self) -> Caption:
        return self.puzzle.caption(self.link)


class Entrant(models.Model):
    """One player's part in a contest. It outlives the player, and is listed once it has started."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="entrants")
    started_at = models.DateTimeField(null=True, blank=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    unofficial = models.BooleanField(default=False, help_text="They saw the puzzles beforehand.")
    left_at = models.DateTimeField(null=True, blank=True, help_text="When they left the club.")
    given_name = models.CharField(
        max_length=40, blank=True, help_text="What the club called them when they left it."
    )
    is_spare = models.BooleanField(
        default=False, help_text="A merge brought the player two entries, and they use the other."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["contest", "player"], condition=Q(is_spare=False), name="one_contest_entry"
            )
        ]

    def __str__(self) -> str:
        return f"Entrant {self.pk} of {self.contest}"

    @property
    def deadline(self) -> datetime:
        """When their time is up. Before their start, it is the latest that it could be."""
        contest = self.contest
        usual = contest.closes_at
        if self.started_at:
            usual = min(usual, self.started_at + contest.limit)
        extended = usual + timedelta(minutes=self.extra_minutes)
        return min(extended, self.left_at or extended)


class Answer(models.Model):
    """An entrant's board of one puzzle, and its result, which outlives the board."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="answers")
    puzzle = models.ForeignKey(ContestPuzzle, models.CASCADE, related_name="answers")
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="answer")
    solved_at = models.DateTimeField(null=True, blank=True, help_text="Only if it came in time.")

    def __str__(self) -> str:
        return f"Answer to {self.puzzle}"
