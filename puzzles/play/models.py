from datetime import datetime, timedelta
from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import pgettext_lazy

from accounts.models import User
from puzzles.catalog.models import Caption, Daily, Puzzle, ShareLink


def milliseconds(start: datetime, end: datetime) -> int:
    return max((end - start) // timedelta(milliseconds=1), 0)


class Board(models.Model):
    """The current marks of one game, kept beside its log so that reads never replay it."""

    marks = models.JSONField()
    seq = models.PositiveIntegerField(default=0)
    cells_logged = models.PositiveIntegerField(default=0)
    moved_at = models.DateTimeField()
    solved = models.BooleanField(default=False)
    # A pause is kept here because a move ends it, and a move locks and writes only the board.
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_ms = models.PositiveBigIntegerField(default=0, help_text="All pauses that have ended.")

    def __str__(self) -> str:
        return f"Board {self.pk}"

    def end_pause(self, moment: datetime) -> None:
        """Restart the clock, unless the pause began after `moment`. It is not saved."""
        if self.paused_at is not None and self.paused_at <= moment:
            self.paused_ms += milliseconds(self.paused_at, moment)
            # No later move may be dated inside the pause.
            self.paused_at, self.moved_at = None, moment


class MoveKind(models.TextChoices):
    MOVE = "move"
    HINT = "hint"
    SUBMIT = "submit"


class Move(models.Model):
    """One gesture. The client makes its id, and the server its number."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    client_id = models.UUIDField()
    cells = models.JSONField()
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=MoveKind)
    made_at = models.DateTimeField()
    paused_ms = models.PositiveBigIntegerField(default=0, help_text="All pauses before it.")

    at_ms: int  # Time into the game. It is not stored: `moves.timed` sets it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "seq"], name="one_move_per_number"),
            models.UniqueConstraint(fields=["board", "client_id"], name="one_move_per_id"),
        ]

    def __str__(self) -> str:
        return f"Move {self.seq} on board {self.board_id}"


class GivenHint(models.Model):
    """What a hint said, and the marks that it left, so that it can be read again."""

    move = models.OneToOneField(Move, models.CASCADE, primary_key=True, related_name="+")
    explanation = models.JSONField()
    marks = models.JSONField()

    def __str__(self) -> str:
        return f"Hint {self.pk}"


class Mode(models.TextChoices):
    DAILY = "daily", pgettext_lazy("game mode", "Daily")
    FREE = "free", pgettext_lazy("game mode", "Free play")
    LEVEL = "level", pgettext_lazy("game mode", "Level")
    PRACTICE = "practice", pgettext_lazy("game mode", "Practice")
    PUZZLE = "puzzle", pgettext_lazy("game mode", "Puzzle")
    RACE = "race", pgettext_lazy("game mode", "Race")
    COOP = "coop", pgettext_lazy("game mode", "Co-op")
    CONTEST = "contest", pgettext_lazy("game mode", "Contest")
    # A spare board that a device keeps for offline play, until it is opened.
    OFFLINE = "offline", pgettext_lazy("game mode", "Free play")


class Exclusion(models.TextChoices):
    """Why a result is kept off its leaderboard, whatever else is true of it."""

    SAW_SOLUTION = "saw_solution", "saw the solution as staff"
    GAVE_UP = "gave_up", "gave up on another board of the puzzle"
    TOO_FAST = "too_fast", "flagged as too fast"
    STRUCK = "struck", "struck by staff"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, player: User | None) -> Self:
        return self.none() if player is None else self.filter(player=player)

    def begun(self) -> Self:
        """A race's attempts exist during its countdown, when nothing of them may be shown.

        A spare board for offline play is not a game until it is opened.
        """
        return self.filter(started_at__lte=timezone.now()).exclude(mode=Mode.OFFLINE)

    def solved(self) -> Self:
        return self.filter(solved_at__isnull=False)

    def unhelped(self) -> Self:
        return self.filter(hints_used=0, nudged_at=None)

    def unspoiled(self) -> Self:
        """Those that can give a streak day or a record time."""
        return self.exclude(exclusion=Exclusion.GAVE_UP)

    def still_open(self) -> Self:
        now = timezone.now()
        reopened = Q(reopens_at__lte=now, closes_at__lte=F("reopens_at"))
        return self.filter(~Q(closes_at__lte=now) | reopened, solved_at=None)

    def unfinished(self) -> Self:
        """Games to go back to.

        A second board is one if it has moves, until its daily is solved. So is a reopened board.
        """
        solved = Attempt.objects.solved().filter(
            player=OuterRef("player"), daily=OuterRef("spare_of")
        )
        spare = Q(~Exists(solved), spare_of__isnull=False, board__seq__gt=0)
        games = self.begun().still_open().filter(Q(counted=True) | spare)
        untouched = Q(reopens_at__lte=timezone.now(), board__seq=0)
        return games.exclude(untouched).order_by("-board__moved_at")

    def in_full(self) -> Self:
        return self.select_related("board", "puzzle", "daily", "link")


class Attempt(models.Model):
    """One player's go at a puzzle. Players in a co-op game have one each, on the same board."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    link = models.ForeignKey(
        ShareLink, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    board = models.ForeignKey(Board, models.CASCADE, related_name="attempts")
    seat = models.PositiveSmallIntegerField(default=0)

    mode = models.CharField(max_length=16, choices=Mode)
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    technique = models.CharField(max_length=32, blank=True)
    daily = models.ForeignKey(
        Daily, models.PROTECT, null=True, blank=True, related_name="attempts", db_index=False
    )
    on_the_day = models.BooleanField(
        default=False, help_text="A daily begun on its own date, which counts for streaks."
    )
    streak_day = models.DateField(
        null=True, blank=True, help_text="The day that a giant counts for, in place of its date."
    )
    spare_of = models.ForeignKey(
        Daily,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Signing in brought a second board of this daily, and the other one counts.",
    )

    started_at = models.DateTimeField(default=timezone.now)
    borrowed_ms = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="How far a merge moved the start back."
    )
    closes_at = models.DateTimeField(null=True, blank=True)
    reopens_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="From this time it is no longer contested, and an earlier `closes_at` is lifted.",
    )
    solved_at = models.DateTimeField(null=True, blank=True)
    solve_ms = models.PositiveBigIntegerField(null=True, blank=True)
    time_to_beat_ms = models.PositiveIntegerField(
        null=True, blank=True, help_text="A friend's time, from the link that they shared."
    )
    given_up_at = models.DateTimeField(null=True, blank=True)
    auto_paused = models.BooleanField(
        default=False, editable=False, help_text="The board's last pause was not asked for."
    )
    clock_request_ids = models.JSONField(
        default=list, editable=False, help_text="Of the latest pauses and resumes."
    )

    hints_used = models.PositiveIntegerField(default=0)
    hint_allowance = models.PositiveSmallIntegerField(null=True, blank=True)
    sealed_until = models.DateTimeField(
        null=True, blank=True, help_text="No hint or nudge is given before this time."
    )
    nudged_at = models.DateTimeField(null=True, blank=True, help_text="The first nudge.")

    shared_board = models.BooleanField(default=False, help_text="Others play on the same board.")
    contested = models.BooleanField(default=False, help_text="Others race on the same puzzle.")
    counted = models.BooleanField(
        default=True, help_text="Off for staff's trial runs and copies left by a merge."
    )
    exclusion = models.CharField(max_length=16, choices=Exclusion, blank=True)
    stalls_pending = models.BooleanField(default=False, editable=False)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"],
                condition=Q(daily__isnull=False),
                name="one_attempt_per_daily",
            )
        ]
        indexes = [
            models.Index(fields=["player", "puzzle"], name="attempt_seen"),
            models.Index(fields=["daily", "solve_ms"], name="attempt_ranking"),
            models.Index(fields=["started_at"], name="attempt_recent"),
            models.Index(fields=["exclusion"], condition=~Q(exclusion=""), name="attempt_excluded"),
            models.Index(
                fields=["solved_at"], condition=Q(stalls_pending=True), name="attempt_to_tally"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_mode_display()} attempt {self.pk}"

    @property
    def solved(self) -> bool:
        return self.solved_at is not None

    @property
    def given_up(self) -> bool:
        return self.given_up_at is not None

    @property
    def nudged(self) -> bool:
        return self.nudged_at is not None

    @property
    def helped(self) -> bool:
        return self.hints_used > 0 or self.nudged

    @property
    def counts_for_streak(self) -> bool:
        return self.on_the_day and self.exclusion != Exclusion.GAVE_UP

    @property
    def reopened(self) -> bool:
        return self.reopens_at is not None and self.reopens_at <= timezone.now()

    @property
    def deadline(self) -> datetime | None:
        """`closes_at`, unless reopening has lifted it."""
        closes, reopens = self.closes_at, self.reopens_at
        return None if closes and reopens and closes <= reopens <= timezone.now() else closes

    @property
    def closed(self) -> bool:
        deadline = self.deadline
        return self.board.solved or (deadline is not None and deadline <= timezone.now())

    @property
    def elapsed_ms(self) -> int:
        if self.solve_ms is not None:
            return self.solve_ms
        now = timezone.now()
        return self.clock_at(min(now, self.board.paused_at or now, self.deadline or now))

    def clock_at(self, moment: datetime) -> int:
        """The time played up to a moment that follows every pause that has ended."""
        return max(milliseconds(self.started_at, moment) - self.board.paused_ms, 0)

    @property
    def paused(self) -> bool:
        """A pause may be set ahead, to stop the clock of a board that will reopen."""
        paused_at = self.board.paused_at
        return paused_at is not None and paused_at <= timezone.now() and not self.closed

    @property
    def paused_by_player(self) -> bool:
        return self.paused and not self.auto_paused

    @property
    def sealed(self) -> bool:
        return self.sealed_until is not None and self.sealed_until > timezone.now()

    @property
    def hints_left(self) -> int | None:
        if self.sealed:
            return 0
        if self.hint_allowance is None:
            return None
        return max(self.hint_allowance - self.hints_used, 0)

    @cached_property
    def spare_board(self) -> "Attempt | None":
        """The player's other unfinished board of this daily, if signing in left one."""
        spares = Attempt.objects.filter(player=self.player_id, spare_of=self.daily_id)
        return spares.unfinished().first() if self.daily_id else None

    @property
    def caption(self) -> Caption:
        return self.puzzle.caption(self.link)

    @property
    def shareable(self) -> bool:
        """False while others are competing on the puzzle."""
        held = self.puzzle.held_until is not None and self.puzzle.held_until > timezone.now()
        daily = self.daily or self.spare_of
        return not (held or self.sealed) and (daily is None or daily.is_over)


class Stall(models.Model):
    """A long pause in a solve, and the technique and pattern that would have ended it."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="stalls")
    technique = models.CharField(max_length=32)
    pattern = models.CharField(max_length=32, blank=True)
    duration_ms = models.PositiveIntegerField()
    cell = models.JSONField(null=True, help_text="The cell that it marks. Null if unknown.")

    def __str__(self) -> str:
        return f"{self.duration_ms} ms on {self.technique}"


class SolutionSighting(models.Model):
    """A member of staff has been shown a puzzle's solution, or a setter has published it."""

    viewer = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField(null=True, default=timezone.now, help_text="Null if unknown.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["viewer", "puzzle"], name="one_sighting")]

    def __str__(self) -> str:
        return f"{self.viewer} saw {self.puzzle}"
